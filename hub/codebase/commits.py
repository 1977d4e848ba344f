"""Read a project's commits in one git call, and look up renames, deletions and ancestry in them."""

import functools
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from hub.codebase.git import git

MOST_COMMITS = 20_000
_RAW = ("-z", "--raw", "--no-abbrev", "--relative")
_LOG = (
    *("log", *_RAW, "--date-order"),
    *(f"--max-count={MOST_COMMITS}", "--format=%x00%H %cs %ct %P%x00%B"),
)


class Edit(NamedTuple):
    """One file in one commit."""

    path: str
    old_path: str | None = None  # If it was renamed.
    deleted: bool = False
    blobs: tuple[str, ...] = ()  # The ids of its content before and after.
    only_moved: bool = False


@dataclass(frozen=True, eq=False)
class Commit:
    id: str
    date: str
    parents: tuple[str, ...]
    message: str
    edits: tuple[Edit, ...]  # Empty for a merge: its work shows in the commits that it merges.
    time: int = 0  # In seconds since 1970.

    @property
    def subject(self) -> str:
        return self.message.partition("\n")[0]


def read_commits(project: Path, revisions: str) -> list[Commit] | None:
    """Newest first, and never a parent before its child. None if git doesn't know `revisions`."""
    # To see a rename with an edit, git needs both contents, which a partial clone may lack.
    for renames in ("--find-renames", "--find-renames=100%"):
        output = git(project, *_LOG, renames, "--end-of-options", revisions, "--")
        if output is not None:
            return list(_parse(output))
    return None


def read_difference(project: Path, old: str, new: str) -> tuple[Edit, ...]:
    """The edits that turn one commit into another, whether or not history connects them."""
    output = git(project, "diff", *_RAW, "--find-renames", old, new, "--")
    return tuple(_edits(deque((output or "").split("\0"))))


def _parse(output: str) -> Iterator[Commit]:
    fields = deque(output.split("\0"))
    while fields:
        if header := fields.popleft().strip():
            commit, date, time, *parents = header.split()
            message = fields.popleft()
            yield Commit(commit, date, tuple(parents), message, tuple(_edits(fields)), int(time))


def _edits(fields: deque[str]) -> Iterator[Edit]:
    """Takes the edits off the front of git's raw output."""
    while fields and fields[0].lstrip().startswith(":"):
        *_, old, new, status = fields.popleft().split()
        old_path = fields.popleft() if status.startswith("R") else None
        yield Edit(fields.popleft(), old_path, status == "D", (old, new), status == "R100")


class History:
    """Commits, newest first. The first may be the working tree, as a commit with no id."""

    def __init__(self, commits: Sequence[Commit]) -> None:
        self.commits = commits
        self._position = {commit.id: at for at, commit in enumerate(commits)}

    def __contains__(self, commit: str) -> bool:
        return commit in self._position

    def position(self, commit: Commit) -> int:
        return self._position[commit.id]

    def position_of(self, commit: str) -> int:
        """By the commit's id. One that is older than this history comes after its end."""
        return self._position.get(commit, len(self.commits))

    def last_name(self, path: str, after: Commit | None = None) -> str:
        """The path after every rename, or after the renames that are later than a commit."""
        position = self._position.get(after.id, 0) if after else len(self.commits)
        while later := [move for move in self._moves.get(path, ()) if move[0] < position]:
            # With no commit to start from, follow the last file that had this name.
            position, path = later[0] if position == len(self.commits) else later[-1]
        return path

    def touching(self, path: str) -> list[tuple[Commit, Edit]]:
        """The edits of the file that has this path now, under its earlier names too."""
        return self._edits.get(path, [])

    def deletion(self, path: str) -> Commit | None:
        """The commit that deleted the file, if that was its last edit."""
        match self.touching(self.last_name(path)):
            case [(commit, edit), *_] if edit.deleted:
                return commit
        return None

    def departure(self, path: str) -> Commit | None:
        """The last commit that deleted the file at this path, or moved it away."""
        return self._departures.get(path)

    @functools.cached_property
    def paths(self) -> list[str]:
        """Every path that a file has had, sorted."""
        return sorted({*self._edits, *self._departures})

    def ancestry_of(self, descendants: Iterable[str]) -> "Ancestry":
        """Find the ancestors of all the given commits in one pass."""
        bits = {commit: 1 << at for at, commit in enumerate(dict.fromkeys(descendants))}
        masks: dict[str, int] = defaultdict(int, bits)
        for commit in self.commits:
            for parent in commit.parents:
                masks[parent] |= masks[commit.id]
        return Ancestry(bits, masks)

    def merged_branches(self) -> Iterator[tuple[Commit, list[Commit]]]:
        """Each merge into the main line, with the commits that it brought in."""
        by_id = {commit.id: commit for commit in self.commits}
        main_line = []
        commit = self.commits[0] if self.commits else None
        while commit:
            main_line.append(by_id.pop(commit.id))
            commit = by_id.get(commit.parents[0]) if commit.parents else None
        for merge in reversed(main_line):
            branch, waiting = [], list(merge.parents[1:])
            while waiting:
                if commit := by_id.pop(waiting.pop(), None):
                    branch.append(commit)
                    waiting += commit.parents
            if branch:
                yield merge, branch

    @functools.cached_property
    def _moves(self) -> dict[str, list[tuple[int, str]]]:
        moves = defaultdict(list)
        for position, commit in enumerate(self.commits):
            for edit in commit.edits:
                if edit.old_path:
                    moves[edit.old_path].append((position, edit.path))
        return moves

    @functools.cached_property
    def _departures(self) -> dict[str, Commit]:
        return {
            edit.old_path or edit.path: commit
            for commit in reversed(self.commits)
            for edit in commit.edits
            if edit.deleted or edit.old_path
        }

    @functools.cached_property
    def _edits(self) -> dict[str, list[tuple[Commit, Edit]]]:
        edits = defaultdict(list)
        for commit in self.commits:
            for edit in commit.edits:
                has_moved = edit.path in self._moves
                name = self.last_name(edit.path, after=commit) if has_moved else edit.path
                edits[name].append((commit, edit))
        return edits


@dataclass(frozen=True)
class Ancestry:
    _bits: dict[str, int]
    _masks: dict[str, int]

    def includes(self, descendant: str, commit: Commit) -> bool:
        """Whether the commit is `descendant` or one of its ancestors."""
        return bool(self._masks.get(commit.id, 0) & self._bits[descendant])
