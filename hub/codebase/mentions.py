"""The files that a text names."""

import posixpath
import re
from collections import defaultdict

from hub.codebase import file_kinds
from hub.codebase.anchors import Anchor
from hub.codebase.locate import files_of
from hub.codebase.repository import Repository

_TOKEN = re.compile(r"(?a)(?:[\w@$.*/\\\[\]+-]|\{[\w.,-]++\})++")
_BACKTICKED = re.compile(r"`([^`\n]{1,300})`")
_LARGEST_FOLDER = 15  # A text that names a larger one is pointing, not listing.


class Mentions:
    def __init__(self, repository: Repository) -> None:
        self._repository = repository
        self._by_name: dict[str, list[str]] = defaultdict(list)
        for path in repository.files:
            self._by_name[posixpath.basename(path)].append(path)

    def files(self, text: str) -> set[str]:
        """Today's files that the text names, by path or by a unique ending."""
        return {path for anchor in _anchors(text) for path in self._resolve(anchor)}

    def folders(self, text: str) -> set[str]:
        """The files of the small folders, and of the globs, that the text names."""
        specific = (a for a in _anchors(text) if "/" in a.path and a.base)
        found = (files_of(self._repository, anchor) for anchor in specific)
        return {path for files in found if len(files) <= _LARGEST_FOLDER for path in files}

    def _resolve(self, anchor: Anchor) -> list[str]:
        repository = self._repository
        if repository.has_file(anchor.path):
            return [anchor.path]
        if "{" in anchor.path and "*" not in anchor.path:
            return list(files_of(repository, anchor)) if anchor.base else []
        if repository.has_file(moved := repository.history.last_name(anchor.path)):
            return [moved]
        namesakes = self._by_name.get(posixpath.basename(anchor.path), [])
        endings = [path for path in namesakes if path.endswith("/" + anchor.path)]
        # `config.yaml` alone is more likely a file that the product reads than one of its own.
        telling = "/" in anchor.path or file_kinds.language(anchor.path)
        return endings if telling and len(endings) == 1 else []


def _anchors(text: str) -> set[Anchor]:
    bare = {token.strip("[]").rstrip(".") for token in _TOKEN.findall(text)}
    unstarred = {token.strip("*") for token in bare if token.startswith("*")}
    tokens = bare | unstarred | set(_BACKTICKED.findall(text))
    return {Anchor.parse(token) for token in tokens if "." in token or "/" in token}
