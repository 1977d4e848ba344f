"""What history shows of a name that the code has lost."""

from typing import NamedTuple

from hub.codebase.commits import Commit

UNCOMMITTED = "in the working tree"


class Removal(NamedTuple):
    commit: Commit  # The working tree is a commit with no id.
    file: str  # The file that last had the name, or the whole path that is gone.
    successor: str = ""
    is_move: bool = False  # Of a path. It may have no successor, if its files were scattered.
    is_own: bool = True  # False for a name that may as well be a library's or another project's.


def when(commit: Commit) -> str:
    """A phrase to follow "was removed"."""
    return f"in {commit.id[:7]} on {commit.date}" if commit.id else UNCOMMITTED
