"""What history shows of a name that the code has lost."""

import posixpath
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from hub.codebase import locate
from hub.codebase.anchors import Anchor
from hub.codebase.commits import Commit
from hub.codebase.repository import Repository
from hub.markdown.escape import code_span

UNCOMMITTED = "in the working tree"
ONE_MOVE = 7 * 24 * 3600  # Seconds. A folder is often emptied over several commits.


class Removal(NamedTuple):
    commit: Commit  # The working tree is a commit with no id.
    file: str  # The file that last had the name, or the whole path that is gone.
    successor: str = ""
    is_move: bool = False  # Of a path. It may have no successor, if its files were scattered.
    is_own: bool = True  # False for a name that may as well be a library's or another project's.


def removal_of(repository: Repository, path: str) -> Removal | None:
    """What happened to a file, a folder or a glob that is gone. None if it was never there."""
    history, anchor = repository.history, Anchor(path)
    left = {old: c for old in locate.files_ever(history, anchor) if (c := history.departure(old))}
    if not left:
        return None
    commit = min(left.values(), key=history.position)
    last = [old for old, c in left.items() if c is commit]
    lately = [old for old, c in left.items() if abs(commit.time - c.time) < ONE_MOVE]
    moved = _moved(repository, anchor, last) or _moved(repository, anchor, lately)
    successor = locate.moved_entry(repository, path)
    if not successor and moved and path not in left:
        successor = home_of(list(filter(repository.has_file, moved)))
    # A module that has grown becomes a folder of the same name.
    module = posixpath.splitext(path)[0]
    if not successor and any(edit.path.startswith(f"{module}/") for edit in commit.edits):
        successor = f"{module}/" if repository.under(module) else ""
    return Removal(commit, path, successor or "", bool(moved), is_own=not anchor.is_glob)


def _moved(repository: Repository, anchor: Anchor, files: Sequence[str]) -> list[str]:
    """The new names of the files, if most were moved out and not deleted."""
    ends = set(map(repository.history.last_name, files))
    moved = [end for end in ends if not anchor.covers(end)]
    return moved if 2 * len(moved) > len(ends) else []


def home_of(files: Sequence[str]) -> str:
    """The deepest folder that holds most of the files."""
    counts: Counter[str] = Counter()
    for path in files:
        while path := posixpath.dirname(path):
            counts[path] += 1
    return max((f for f, count in counts.items() if 2 * count > len(files)), key=len, default="")


def fate_of_path(removal: Removal) -> str:
    """A phrase to follow the path."""
    if removal.successor:
        return f"moved to {code_span(removal.successor)} {when(removal.commit)}"
    return f"{'moved away' if removal.is_move else 'was deleted'} {when(removal.commit)}"


def when(commit: Commit) -> str:
    """A phrase to follow "was removed"."""
    return f"in {commit.id[:7]} on {commit.date}" if commit.id else UNCOMMITTED
