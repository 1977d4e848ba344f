"""What follows a page that was saved by hand, for the after-edit hook and the watcher alike."""

from collections.abc import Collection
from pathlib import Path

from hub.dispatch.dispatcher import dispatch
from hub.lint.engine import lint_hub
from hub.lint.finding import Finding
from hub.store.location import Location
from hub.triggers.refresh import Refresh
from hub.writing.result import Result

_SIGNS_OF_WORK = {
    "rebase-merge": "a rebase",
    "rebase-apply": "a rebase",
    "MERGE_HEAD": "a merge",
    "CHERRY_PICK_HEAD": "a cherry-pick",
    "REVERT_HEAD": "a revert",
    "index.lock": "a git command",
}


def refresh_views(location: Location, patience: float) -> Result:
    """All of them, because a page no longer says what it used to link to."""
    return dispatch(location, [Refresh()], patience=patience)[0]


def findings_about(location: Location, paths: Collection[str]) -> list[Finding]:
    """An edited raw file is reported on its page, with itself as the target."""
    findings = lint_hub(location).findings
    return [f for f in findings if f.path in paths or (f.target in paths and f.level == "error")]


def git_at_work(project: Path) -> str:
    """What git is in the middle of, such as "a merge". Its files are then not ours to change."""
    folder = _git_folder(project)
    under_way = (
        work for sign, work in _SIGNS_OF_WORK.items() if folder and (folder / sign).exists()
    )
    return next(under_way, "")


def _git_folder(project: Path) -> Path | None:
    for top in (project, *project.parents):
        entry = top / ".git"
        if entry.is_file():  # as in a worktree or a submodule
            return top / entry.read_text("utf-8", "replace").removeprefix("gitdir:").strip()
        if entry.is_dir():
            return entry
    return None
