"""What follows a page that was saved by hand, for the after-edit hook and the watcher alike."""

from collections.abc import Collection, Iterator
from pathlib import Path

from hub.changeset.changeset import Changeset
from hub.dispatch.dispatcher import Task
from hub.schema.page import Page
from hub.store.layout import LISTS
from hub.store.scan import walk
from hub.store.snapshot import Snapshot
from hub.views.derive import reach_of, whole_hub
from hub.views.view import all_views

_MOST_FOLLOWED = 50
_SIGNS_OF_WORK = {
    "rebase-merge": "a rebase",
    "rebase-apply": "a rebase",
    "MERGE_HEAD": "a merge",
    "CHERRY_PICK_HEAD": "a cherry-pick",
    "REVERT_HEAD": "a revert",
    "index.lock": "a git command",
}


def refreshing(paths: Collection[str]) -> Task:
    """Re-derives what shows these files, or used to. With no paths, everything."""

    def write(snapshot: Snapshot) -> Changeset:
        changes = Changeset(snapshot)
        pages = [page for path in paths if (page := snapshot.at(path))]
        if pages and len(pages) == len(paths) <= _MOST_FOLLOWED:
            changes.reach = reach_of(snapshot, pages)
            changes.reach.hosts.update(host.path for host in _showing(snapshot, pages))
        else:
            changes.reach = whole_hub(snapshot)
        return changes

    return Task("refresh", write)


def git_at_work(project: Path) -> str:
    """What git is in the middle of, such as "a merge". Its files are then not ours to change."""
    folder = _git_folder(project)
    if folder is None:
        return ""
    return next((work for sign, work in _SIGNS_OF_WORK.items() if (folder / sign).exists()), "")


def _showing(snapshot: Snapshot, pages: list[Page]) -> Iterator[Page]:
    """The pages whose views name one of these. A saved page no longer says what it linked to."""
    names = [f"[[{page.name}".encode() for page in pages]
    lists = [path for path, _ in walk(snapshot.location, LISTS)]
    for type in {view.host for view in all_views()}:
        for host in snapshot.pages(type):
            own = [host.path, *(path for path in lists if path.startswith(f"{LISTS}/{host.name}."))]
            shown = b"".join(_views_in(snapshot.peek(path) or b"") for path in own)
            if any(name in shown for name in names):
                yield host


def _views_in(data: bytes) -> bytes:
    return data.partition(b"<!-- hub:")[2]


def _git_folder(project: Path) -> Path | None:
    for top in (project, *project.parents):
        entry = top / ".git"
        if entry.is_file():  # as in a worktree or a submodule
            return top / entry.read_text("utf-8", "replace").removeprefix("gitdir:").strip()
        if entry.is_dir():
            return entry
    return None
