"""Decide which of the files that a change touched or named count as its source files."""

import functools
import posixpath
import re
from collections import Counter
from collections.abc import Collection, Iterable

from hub.codebase import file_kinds
from hub.codebase.commits import Commit
from hub.codebase.manifests import is_manifest
from hub.codebase.repository import Repository
from hub.common.names import is_within

_GENERATED_HEADER = re.compile(
    r"(?im)^\W{1,8}(?:@generated|(?:this (?:file|code) (?:is|was) |code )?(?:auto-?)?generated\b"
    r".{0,120}\bdo not (?:edit|modify))"
)
_BOOKKEEPING = re.compile(
    r"(?:changelog|changes|history|news|readme|licen[cs]e|contributing|agents|claude|authors)"
    r"(?:[._-][\w.-]*)?\.(?:md|rst|txt)|changelog|licen[cs]e|_*version_*(?:\.\w+)?",
    re.IGNORECASE,
)
_PROSE_AND_PICTURES = (".md", ".mdx", ".rst", ".txt", ".png", ".jpg", ".gif", ".svg", ".webp")
_FEWEST_TO_JUDGE = 5  # With fewer changes than this, no file counts as being in nearly all.
_NEARLY_ALL = 0.7
_FOCUSED = 8  # In a change with up to this many files, each file has full weight.
_SECONDARY = 0.4  # The weight of a test, or of a file that is not code.
_SWEEP = 200  # A commit with more code files than this imports, reformats or moves a whole tree.


class Sources:
    """Selects and weighs source files. `left_out` names the folders of plans and pages."""

    def __init__(self, repository: Repository, left_out: Collection[str]) -> None:
        self._repository = repository
        self._left_out = left_out
        self.is_source = functools.cache(self._is_source)

    def touched(self, commits: Iterable[Commit]) -> set[str]:
        """Today's names for the files that the commits wrote."""
        history = self._repository.history
        return {
            history.last_name(edit.path, after=commit) if commit.id in history else edit.path
            for commit in commits
            if not self._is_sweep(commit)
            for edit in commit.edits
            if not edit.deleted and not edit.only_moved
        }

    def weigh(
        self, touched: set[str], named: set[str], common: Collection[str]
    ) -> dict[str, float]:
        """Weigh each source file. A file that is both touched and named weighs most.

        The `common` files, which nearly every change touches, are left out unless they are named
        code files or there are no others.
        """
        files = set(filter(self.is_source, touched | named))
        code = {
            p for p in files if not (p.endswith(_PROSE_AND_PICTURES) or file_kinds.is_settings(p))
        }
        if code:
            files = code | {path for path in files & named if not _is_manual(path)}
        specific = {p for p in files if p not in common or (p in named and file_kinds.language(p))}
        # The more files a change touches, the less it says about each.
        each = min(1.0, _FOCUSED / max(1, len(files & touched)))

        def weight(path: str) -> float:
            evidence = (each if path in touched else 0) + (1 if path in named else 0)
            return evidence * _SECONDARY if _is_secondary(path) else evidence

        return {path: weight(path) for path in specific or files}

    def in_nearly_all(self, works: Iterable[Collection[Commit]]) -> set[str]:
        """The files that nearly every one of these groups of commits touched."""
        sources = (set(filter(self.is_source, self.touched(work))) for work in works)
        touched = [files for files in sources if files]
        if len(touched) < _FEWEST_TO_JUDGE:
            return set()
        counts = Counter(path for files in touched for path in files)
        return {path for path, count in counts.items() if count >= _NEARLY_ALL * len(touched)}

    def _is_sweep(self, commit: Commit) -> bool:
        """Whether the commit is huge, or has no parent and so seems to add every file."""
        code = sum(bool(file_kinds.language(edit.path)) for edit in commit.edits)
        return not commit.parents or code > _SWEEP

    def _is_source(self, path: str) -> bool:
        folder, name = posixpath.split(path)
        if any(is_within(path, other) for other in self._left_out):
            return False
        if file_kinds.is_foreign_folder(folder) and folder != ".github/workflows":
            return False
        if name.startswith(".") or is_manifest(name) or _BOOKKEEPING.fullmatch(name):
            return False
        if file_kinds.is_generated(path) or not self._repository.has_file(path):
            return False
        return not _GENERATED_HEADER.search(self._repository.read(path)[:500])


def _is_manual(path: str) -> bool:
    return "/" not in path or path.startswith(("doc", "website/"))


def _is_secondary(path: str) -> bool:
    return file_kinds.is_test(path) or not file_kinds.language(path)
