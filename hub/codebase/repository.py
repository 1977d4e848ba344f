"""The project's files, branches and history. Each is read from git once, when first needed."""

import bisect
import functools
import os
import posixpath
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from hub.codebase import file_kinds
from hub.codebase.commits import MOST_COMMITS, Commit, Edit, History, read_commits
from hub.codebase.git import each_blob, git, is_in_clone, refusal, run_git
from hub.codebase.trunk import current_branch, trunk_refs
from hub.common.phrases import counted
from hub.errors import InputError

_STATUS = ("status", "--porcelain", "-z", "--untracked-files=all")
_LARGEST_SOURCE = 2_000_000


class _Clone(NamedTuple):
    is_shallow: bool
    prefix: str  # The project's folder, from the top of the repository.
    head: str  # Empty before the first commit.


class Repository:
    """Paths are relative to the project, which may lie below the top of its git repository."""

    def __init__(self, project: Path, since: str = "", *, trunk: str = "") -> None:
        """With `since`, the history holds only what came after that commit.

        `trunk` is the setting of that name.
        """
        self.project, self.since, self._trunk = project, since, trunk
        self.failure = ""  # Why git could not list the changes that were asked for, in its words.
        self._revisions = f"{since}..HEAD" if since else "HEAD"

    @functools.cached_property
    def _clone(self) -> _Clone | None:
        asked = ("rev-parse", "--is-shallow-repository", "--show-prefix", "--revs-only", "HEAD")
        answer = git(self.project, *asked)
        if not answer:
            return None
        shallow, prefix, head, *_ = answer.split("\n")
        return _Clone(shallow == "true", prefix, head)

    @property
    def has_git(self) -> bool:
        return self._clone is not None

    @property
    def is_shallow(self) -> bool:
        return self._clone is not None and self._clone.is_shallow

    @property
    def is_partial(self) -> bool:
        return bool(git(self.project, "config", "--get-regexp", r"^remote\..*\.promisor$", "true"))

    @property
    def head(self) -> str:
        """The id of the checked-out commit, or nothing. This reads no history."""
        return self._clone.head if self._clone else ""

    @property
    def prefix(self) -> str:
        """The project's folder from the top of the repository, with a slash. Often nothing."""
        return self._clone.prefix if self._clone else ""

    @property
    def version(self) -> str:
        """A key for what is computed from commits alone."""
        return f"{self.head} {self.is_shallow}"

    def working_version(self, left_out: str) -> str:
        """A key that also changes with each edit in the working tree, outside one folder."""
        stamps = []
        # Without git, any file may have been edited.
        outside = (path for path in self._walk() if not path.startswith(f"{left_out}/"))
        for path in self.edits_outside(left_out) if self.has_git else sorted(outside):
            with suppress(OSError):
                found = os.lstat(self.project / path)
                path += f" {found.st_mtime_ns} {found.st_size}"
            stamps.append(path)
        return ascii([self.version, stamps])

    def edits_outside(self, folder: str) -> dict[str, str]:
        """git's two-letter status of each uncommitted file. This reads no history."""
        asked = (*_STATUS, "--no-renames", "--", ".", f":(exclude,literal){folder}")
        listed = git(self.project, "--no-literal-pathspecs", *asked) or ""
        return {line[3:].removeprefix(self.prefix): line[:2] for line in listed.split("\0") if line}

    @property
    def refusal(self) -> str:
        """Why git will not work in a repository that is there, in git's words. Else nothing."""
        is_refused = not self.has_git and is_in_clone(self.project)
        return refusal(self.project, "rev-parse") if is_refused else ""

    @property
    def caveat(self) -> str | None:
        """A sentence on why the history is missing or incomplete, or None if it is whole."""
        unseen = "so renames, removals and later commits cannot be seen"
        if reason := self.refusal:
            return f"git refuses to work here, {unseen}. It says: {reason}"
        if not self.head:
            lack = "are no commits yet" if self.has_git else "is no git history here"
            return f"There {lack}, {unseen}."
        if not self.commits and (reason := refusal(self.project, "log", "--raw", "--no-renames")):
            return f"git cannot read the history, {unseen}. It says: {reason}"
        if self.failure:
            return f"git cannot list uncommitted work, so it is unseen. It says: {self.failure}"
        if self.is_shallow:
            return (
                f"This clone is shallow: it has {counted(len(self.commits), 'commit')}, so older "
                "renames and removals cannot be seen. `git fetch --unshallow` gets them."
            )
        if self.is_partial:
            return (
                "This clone is partial: it may lack the old contents of files, so a removed "
                "symbol or an edited rename may not be seen. Clone without `--filter` to see all."
            )
        if len(self.commits) == MOST_COMMITS:
            return f"Only the latest {MOST_COMMITS:,} commits were read."
        return None

    @functools.cached_property
    def commits(self) -> list[Commit]:
        return (self.has_git and read_commits(self.project, self._revisions)) or []

    @functools.cached_property
    def uncommitted(self) -> Commit:
        """The working tree, as the commit that it would make."""
        listed = self._listing(*_STATUS, "--renames", "--", ".") if self.has_git else ""
        edits = _pair_moves(list(_status(listed, self.prefix)))
        return Commit("", "", (self.head,) if self.head else (), "", edits)

    @functools.cached_property
    def committed(self) -> History:
        return History(self.commits)

    @functools.cached_property
    def history(self) -> History:
        """With the working tree as its newest commit."""
        return History([self.uncommitted, *self.commits])

    @functools.cached_property
    def files(self) -> list[str]:
        """Every file that exists and that git does not ignore, sorted."""
        asked = ("ls-files", "-z", "-t", "--cached", "--others", "--exclude-standard")
        listed = git(self.project, *asked) if self.has_git else None
        if not listed:  # A project that an outer repository ignores lists nothing.
            return sorted(self._walk())
        tags = {line[2:].rstrip("/"): line[0] for line in listed.split("\0") if line}
        # A file with the tag S lies outside a sparse checkout.
        return sorted(
            path
            for path, tag in tags.items()
            if tag == "S" or os.path.lexists(f"{self.project}/{path}")
        )

    def has_file(self, path: str) -> bool:
        at = bisect.bisect_left(self.files, path)
        return self.files[at : at + 1] == [path]

    def under(self, folder: str) -> Sequence[str]:
        return paths_under(self.files, folder)

    def read(self, path: str) -> str:
        """The start of a source file. Links are not followed, and what can't be read is empty."""
        found = dict(self.contents([path])) if self.has_file(path) else {}
        return found.get(path, b"").decode("utf-8-sig", "replace")

    def contents(self, paths: Sequence[str]) -> Iterator[tuple[str, bytes]]:
        """Yield each file with its first bytes. What is not checked out is read from git."""
        elsewhere = []
        for path in paths:
            file = os.path.join(self.project, path)
            try:
                if not os.path.islink(file):
                    with open(file, "rb") as opened:
                        yield path, opened.read(_LARGEST_SOURCE)
            except FileNotFoundError:
                elsewhere.append(path)
            except OSError:
                continue
        blobs = each_blob(self.project, [f":./{path}" for path in elsewhere])
        yield from ((path, data or b"") for path, data in zip(elsewhere, blobs, strict=True))

    def ignored(self, paths: Sequence[str]) -> set[str]:
        """Those of the paths that git is told to ignore, as files or as folders."""
        asked = "".join(f"./{path}\0./{path}/\0" for path in paths)
        if not asked or not self.has_git:
            return set()
        command = ("--no-literal-pathspecs", "check-ignore", "-z", "--stdin", "--no-index")
        listed = run_git(self.project, *command, stdin=asked).stdout.decode("utf-8", "replace")
        return {path.removeprefix("./").rstrip("/") for path in listed.split("\0") if path}

    def committed_name(self, path: str) -> str:
        """The path that a file has in the last commit, if it was moved since."""
        moves = (edit.old_path for edit in self.uncommitted.edits if edit.path == path)
        return next(moves, None) or path

    @functools.cached_property
    def branch_name(self) -> str:
        return current_branch(self.project)

    @functools.cached_property
    def branch(self) -> list[Commit]:
        """The commits that the checked-out branch adds to the trunk. The trunk itself has none."""
        if not self.trunks or self.is_trunk(self.branch_name):
            return []
        listed = git(self.project, "rev-list", "HEAD", "--not", *self.trunks, "--")
        own = set((listed or "").split())
        return [commit for commit in self.commits if commit.id in own]

    @functools.cached_property
    def branches(self) -> dict[str, str]:
        """The full name of each local and remote branch, by its short name."""
        asked = ("for-each-ref", "--format=%(refname)", "refs/heads", "refs/remotes")
        return {name.split("/", 2)[2]: name for name in (git(self.project, *asked) or "").split()}

    @functools.cached_property
    def trunks(self) -> list[str]:
        """The full names of the branches that others are merged into."""
        return trunk_refs(self.project, self.branches.values(), self._trunk)

    def is_trunk(self, branch: str) -> bool:
        return self.branches.get(branch) in self.trunks

    def merge_base(self, commit: str, *others: str) -> str:
        """The newest commit that `commit` shares with any of the others. Empty if there is none."""
        return (git(self.project, "merge-base", commit, *others) or "").strip() if others else ""

    def commits_of(self, revisions: str) -> list[Commit]:
        """The commits of a range or of a branch (merged or not), or a single commit."""
        if not self.commits:
            reason = self.caveat if self.head or self.refusal else None
            raise InputError(reason or "There is no commit yet. Commit the work first.")
        ranged = ".." in revisions
        found = read_commits(self.project, revisions if ranged else f"{revisions}^!")
        if found is None:
            raise InputError(
                f"git knows no {revisions!r}. Give a branch, a commit, or a range like main..HEAD."
            )
        return found if ranged or not found else self._work_up_to(found[0])

    def _listing(self, *arguments: str) -> str:
        """What git prints. If it fails, that is nothing, and `failure` says why."""
        output = git(self.project, *arguments)
        if output is None:
            self.failure = self.failure or refusal(self.project, *arguments)
        return output or ""

    def _work_up_to(self, tip: Commit) -> list[Commit]:
        for merge, branch in self.history.merged_branches():
            if tip.id in (merge.id, branch[0].id):
                return branch
        base = self.merge_base(tip.id, *self.trunks)
        return (base and read_commits(self.project, f"{base}..{tip.id}")) or [tip]

    def _walk(self) -> Iterator[str]:
        for folder, subfolders, names in os.walk(self.project):
            here = Path(folder).relative_to(self.project)
            subfolders[:] = [
                name
                for name in subfolders
                if name == ".github" or not file_kinds.is_foreign_folder((here / name).as_posix())
            ]
            yield from ((here / name).as_posix() for name in names)


def paths_under(paths: Sequence[str], folder: str) -> Sequence[str]:
    """Those of the sorted paths that lie in a folder."""
    if not (folder := folder.rstrip("/")):
        return paths
    # "0" is the character after "/".
    return paths[bisect.bisect_left(paths, folder + "/") : bisect.bisect_left(paths, folder + "0")]


def _status(output: str, prefix: str) -> Iterator[tuple[Edit, bool]]:
    """Each edit in the working tree, and whether the file is new."""
    fields = iter(output.split("\0"))
    for field in filter(None, fields):
        state, path = field[:2], field[3:].removeprefix(prefix)
        origin = next(fields).removeprefix(prefix) if "R" in state or "C" in state else None
        renamed = origin if "R" in state else None
        yield Edit(path, renamed, "D" in state, only_moved=state == "R "), state in ("??", "A ")


def _pair_moves(status: list[tuple[Edit, bool]]) -> tuple[Edit, ...]:
    """Treat a deleted and a new file of one name as a move, since git misses a plain `mv`."""
    gone = _by_unique_name([edit.path for edit, _ in status if edit.deleted])
    new = _by_unique_name([edit.path for edit, is_new in status if is_new])
    origins = {new[name]: gone[name] for name in gone.keys() & new.keys()}
    moved = set(origins.values())
    return tuple(
        edit._replace(old_path=origins.get(edit.path, edit.old_path))
        for edit, _ in status
        if edit.path not in moved
    )


def _by_unique_name(paths: list[str]) -> dict[str, str]:
    names = list(map(posixpath.basename, paths))
    uses = Counter(names)
    return {name: path for name, path in zip(names, paths, strict=True) if uses[name] == 1}
