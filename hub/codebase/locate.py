"""Find today's files for the paths that a page or a plan names, following renames."""

import os
import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from hub.codebase import file_kinds
from hub.codebase.anchors import Anchor
from hub.codebase.commits import History
from hub.codebase.repository import Repository, paths_under

_TOKEN = re.compile(r"(?a)(?:[\w@$.*/\\\[\]+-]|\{[\w.,-]++\})++")
_BACKTICKED = re.compile(r"`([^`\n]{1,300})`")
_LARGEST_FOLDER = 15  # Files. A text that names a larger folder does not mean all of it.


def files_of(repository: Repository, anchor: Anchor) -> Sequence[str]:
    """The project's files that the anchor covers."""
    if repository.has_file(anchor.path):
        return [anchor.path]
    return _covered(anchor, repository.files)


def files_ever(history: History, anchor: Anchor) -> Sequence[str]:
    """The paths that the anchor covers, of all that a file has had."""
    itself = (
        [anchor.path] if history.touching(anchor.path) or history.departure(anchor.path) else []
    )
    return list(dict.fromkeys([*itself, *_covered(anchor, history.paths)]))


def _covered(anchor: Anchor, paths: Sequence[str]) -> Sequence[str]:
    if not anchor.base.isascii():  # It may be in another Unicode form, and so sort elsewhere.
        return [path for path in paths if not path.isascii() and anchor.covers(path)]
    below = paths_under(paths, anchor.base)
    return [path for path in below if anchor.covers(path)] if anchor.is_glob else below


def exists(repository: Repository, anchor: Anchor) -> bool:
    """Whether the anchor's path exists. Ignored files and files in submodules count too."""
    if ".." in anchor.path.split("/"):
        return False
    path = f"{repository.project}/{anchor.path}"
    return os.path.isfile(path) or _holds_a_file(path) or bool(files_of(repository, anchor))


def has_symbol(repository: Repository, anchor: Anchor) -> bool:
    """Whether one of the anchor's files has each name in `Class.method` as a whole word."""
    names = re.findall(r"[\w$]+", anchor.symbol.partition("(")[0])
    patterns = [re.compile(rf"(?<![\w$]){re.escape(name)}(?![\w$])") for name in names]
    texts = map(repository.read, files_of(repository, anchor))
    return any(all(pattern.search(text) for pattern in patterns) for text in texts)


def moved_entry(repository: Repository, entry: str) -> str | None:
    """The entry with the new path of its file or folder, or None if git shows no move."""
    anchor = Anchor.parse(entry)
    base = _moved_file(repository, anchor.base) or _moved_folder(repository, anchor.base)
    if base is None:
        return None
    moved = Anchor(base + anchor.path.removeprefix(anchor.base), anchor.symbol)
    if not files_of(repository, moved):
        return None
    if moved.symbol:
        return f"{moved.path}::{moved.symbol}"
    return f"{moved.path}/" if entry.endswith("/") else moved.path


def once_existed(repository: Repository, anchor: Anchor) -> bool:
    return bool(files_ever(repository.history, anchor))


def namesake(repository: Repository, anchor: Anchor) -> str | None:
    """The only file with the same name as a missing file. It is a hint where git saw no rename."""
    name = "/" + posixpath.basename(anchor.path)
    found = [path for path in repository.files if f"/{path}".endswith(name)]
    return found[0] if len(found) == 1 else None


class Mentions:
    """Finds the project's files that a text names."""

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
        is_specific = "/" in anchor.path or file_kinds.language(anchor.path)
        return endings if is_specific and len(endings) == 1 else []


def _anchors(text: str) -> set[Anchor]:
    bare = {token.strip("[]").rstrip(".") for token in _TOKEN.findall(text)}
    unstarred = {token.strip("*") for token in bare if token.startswith("*")}
    tokens = bare | unstarred | set(_BACKTICKED.findall(text))
    return {Anchor.parse(token) for token in tokens if "." in token or "/" in token}


def _holds_a_file(folder: str) -> bool:
    """Whether a visible file lies directly in the folder. `__pycache__` alone does not count."""
    try:
        with os.scandir(folder) as entries:
            return any(entry.is_file() and not entry.name.startswith(".") for entry in entries)
    except (OSError, ValueError):
        return False


def _moved_file(repository: Repository, path: str) -> str | None:
    if not path.isascii():
        spellings = files_ever(repository.history, Anchor(path))
        path = next((old for old in spellings if old.count("/") == path.count("/")), path)
    now = repository.history.last_name(path)
    return now if now != path and repository.has_file(now) else None


def _moved_folder(repository: Repository, folder: str) -> str | None:
    """The folder that most of the surviving files went to, each keeping its place inside."""
    if not folder:
        return None
    survivors = {
        path.removeprefix(folder): now
        for path in paths_under(repository.history.paths, folder)
        if (now := _moved_file(repository, path))
    }
    targets = [now.removesuffix(inner) for inner, now in survivors.items() if now.endswith(inner)]
    if not targets:
        return None
    ((target, arrivals),) = Counter(targets).most_common(1)
    # If the files moved into a much larger folder, the page does not cover all of that folder.
    was_there_before = len(repository.under(target)) > 3 * arrivals
    return target if 2 * arrivals > len(survivors) and not was_there_before else None
