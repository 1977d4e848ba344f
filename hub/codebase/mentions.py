"""The files that a text names."""

import posixpath
import re
from collections import defaultdict

from hub.codebase import kinds
from hub.codebase.anchors import Anchor
from hub.codebase.locate import files_of
from hub.codebase.repository import Repository

_TOKEN = re.compile(r"(?a)(?:[\w@$.*/\\\[\]+-]|\{[\w.,-]++\})++")
_BACKTICKED = re.compile(r"`([^`\n]{1,300})`")
_LARGEST_FOLDER = 25  # A text that names a larger one is pointing, not listing.


class Mentions:
    def __init__(self, repository: Repository) -> None:
        self._repository = repository
        self._by_name: dict[str, list[str]] = defaultdict(list)
        for path in repository.files:
            self._by_name[posixpath.basename(path)].append(path)

    def files(self, text: str) -> set[str]:
        """Today's files that the text names by path, by a unique ending, or by a small folder."""
        return {path for token in _tokens(text) for path in self._resolve(Anchor.parse(token))}

    def _resolve(self, anchor: Anchor) -> list[str]:
        repository = self._repository
        if repository.has_file(anchor.path):
            return [anchor.path]
        is_specific = "/" in anchor.base or (anchor.base and anchor.is_glob)
        if is_specific and (several := files_of(repository, anchor)):
            return list(several) if len(several) <= _LARGEST_FOLDER else []
        if repository.has_file(moved := repository.history.last_name(anchor.path)):
            return [moved]
        namesakes = self._by_name.get(posixpath.basename(anchor.path), [])
        endings = [path for path in namesakes if path.endswith("/" + anchor.path)]
        # `config.yaml` alone is more likely a file that the product reads than one of its own.
        telling = "/" in anchor.path or kinds.language(anchor.path)
        return endings if telling and len(endings) == 1 else []


def _tokens(text: str) -> set[str]:
    bare = {token.strip("[]").rstrip(".") for token in _TOKEN.findall(text)}
    unstarred = {token.strip("*") for token in bare if token.startswith("*")}
    return {t for t in bare | unstarred | set(_BACKTICKED.findall(text)) if "." in t or "/" in t}
