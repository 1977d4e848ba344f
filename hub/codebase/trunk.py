"""Which branch is checked out, and which one is the trunk that the others are merged into."""

from collections.abc import Iterable
from pathlib import Path

from hub.codebase.git import git, is_in_clone

_USUAL = ("main", "master", "trunk", "develop")
_DEFAULT = "refs/remotes/origin/HEAD"


def current_branch(project: Path) -> str:
    """The name of the checked-out branch. Empty for a detached head, and without git."""
    return (git(project, "symbolic-ref", "-q", "HEAD") or "").strip().removeprefix("refs/heads/")


def trunk_name(project: Path, setting: str = "") -> str:
    """The trunk's name, without a remote's. Empty if nothing tells it.

    It is the setting, the remote's default branch, a usual name, or the branch of the first commit.
    """
    if setting:
        return setting
    asked = ("for-each-ref", "--format=%(refname) %(symref)", "refs/heads", "refs/remotes")
    refs = dict(line.partition(" ")[::2] for line in (git(project, *asked) or "").splitlines())
    defaults = [ref for ref in refs if ref.startswith("refs/remotes/") and refs[ref]]
    if defaults:
        return _name(refs.get(_DEFAULT) or refs[defaults[0]])
    names = list(map(_name, refs))
    if usual := next((name for name in _USUAL if name in names), ""):
        return usual
    if len(refs) <= 1 and not git(project, "remote"):
        return names[0] if names else current_branch(project)
    first = ("--walk-reflogs", "--branches", "--grep-reflog=^commit (initial)", "--format=%gD")
    return (git(project, "log", *first) or "").partition("@{")[0].removeprefix("refs/heads/")


def trunk_refs(project: Path, refs: Iterable[str], setting: str = "") -> list[str]:
    """Those of the branches, local or remote, that work may start from.

    Unless the setting names one, the usual names count too: work may start from `develop` though
    the default branch is `main`.
    """
    names = {setting} if setting else {trunk_name(project), *_USUAL}
    return [ref for ref in refs if _name(ref) in names or (ref == _DEFAULT and not setting)]


def is_on_trunk(project: Path, setting: str = "") -> bool:
    """Whether the trunk is checked out. A project outside git has no other branch.

    A detached head is not the trunk, even at its tip: that is how agents' worktrees begin.
    """
    if not is_in_clone(project):
        return True
    branch = current_branch(project)
    return bool(branch) and branch == trunk_name(project, setting)


def _name(ref: str) -> str:
    return ref.split("/", 2 if ref.startswith("refs/heads/") else 3)[-1]
