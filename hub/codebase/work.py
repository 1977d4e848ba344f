"""The work since a base commit: what a branch and the working tree have changed."""

import functools
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from hub.codebase.commits import Commit, read_difference
from hub.codebase.git import each_blob, git
from hub.codebase.repository import Repository
from hub.errors import InputError, NotFoundError

_DEEPEN = "This clone is shallow: `git fetch --unshallow` gets the rest of its history."


class Work(Repository):
    """A repository whose history begins at `since`, or at the first commit if that is empty."""

    def __init__(self, project: Path, since: str, only: Collection[str] | None = None) -> None:
        """With `only`, the edits of all other files are left out."""
        super().__init__(project, since)
        self._only = only

    @functools.cached_property
    def commits(self) -> list[Commit]:
        commits = super().commits
        if self.since and self.is_shallow and not all(commit.parents for commit in commits):
            # Where a shallow clone ends, a commit seems to add every file and to remove none.
            edits = read_difference(self.project, self.since, "HEAD")
            commits = [replace(commits[0], parents=(self.since,), edits=edits)]
        return [*map(self._narrowed, commits)]

    @functools.cached_property
    def uncommitted(self) -> Commit:
        return self._narrowed(super().uncommitted)

    @functools.cached_property
    def changed(self) -> list[str]:
        """The files that differ from the base, sorted. A moved file counts under both its paths."""
        asked = ("diff", "-z", "--name-only", "--no-renames", "--relative", self.since, "HEAD")
        paths = set(self._listing(*asked, "--").split("\0")) if self.since else set()
        paths.update(p for edit in self.uncommitted.edits for p in (edit.path, edit.old_path or ""))
        if self._only is not None:
            paths &= {*self._only, *map(self.history.last_name, self._only)}
        return sorted(paths - {""})

    @functools.cached_property
    def origins(self) -> dict[str, str]:
        """The path that each moved file had at the base, by its path now."""
        gone = (path for path in self.changed if not self.has_file(path))
        return {now: path for path in gone if self.has_file(now := self.history.last_name(path))}

    @property
    def caveat(self) -> str | None:
        """History before the base does not matter here, but the files as they were do."""
        if self.head not in ("", self.since) and not self.commits:
            return (
                "git cannot read the commits of this work, so removed names and files may be "
                "missed. If this clone is partial, clone without `--filter`."
            )
        before = (edit.blobs[0] for commit in self.commits for edit in commit.edits)
        if self.is_partial and None in each_blob(self.project, [b for b in before if b.strip("0")]):
            return (
                "This clone is partial and lacks old contents of the changed files, so removed "
                "names may be missed and old lines taken as new. Clone without `--filter`."
            )
        return None

    def _narrowed(self, commit: Commit) -> Commit:
        if (only := self._only) is None:
            return commit
        edits = (edit for edit in commit.edits if edit.path in only or edit.old_path in only)
        return replace(commit, edits=tuple(edits))


def find_base(repository: Repository, given: str) -> tuple[str, str]:
    """The commit where the work left `given` or the trunk, and a note if that cannot be known.

    On the trunk itself, the work is what has not been pushed.
    """
    project = repository.project
    if not repository.has_git:
        reason = repository.refusal or "A review compares with a commit, so run it in a clone."
        raise NotFoundError(f"git finds no repository to read in {project}. {reason}")
    if given:
        return _named_base(repository, given)
    if not repository.head:
        return "", ""
    if repository.is_trunk(repository.branch_name):
        return repository.merge_base("HEAD", "@{upstream}") or repository.head, ""
    if base := repository.merge_base("HEAD", *repository.trunks):
        return base, ""
    lack = "shares no commit with the trunk" if repository.trunks else "has no trunk to start from"
    way_out = _DEEPEN if repository.is_shallow else "Say where the work began with --base."
    return repository.head, f"This branch {lack}, so only uncommitted work was reviewed. {way_out}"


def _named_base(repository: Repository, given: str) -> tuple[str, str]:
    asked = ("rev-parse", "--verify", "--end-of-options", f"{given}^{{commit}}")
    commit = (git(repository.project, *asked) or "").strip()
    if not commit.isalnum() or not repository.head:
        way_out = _DEEPEN if repository.is_shallow else "Give a branch, a tag or a commit."
        raise InputError(f"git knows no commit {given!r} to start from. {way_out}")
    if base := repository.merge_base("HEAD", commit):
        return base, ""
    if not repository.is_shallow:
        raise InputError(f"{given!r} and HEAD share no commit. Name the branch that this one left.")
    return commit, f"No merge base was found, so the base's own later work counts too. {_DEEPEN}"
