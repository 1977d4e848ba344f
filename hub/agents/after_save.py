"""Refreshes the views after a page is edited directly. For the after-edit hook and the watcher."""

from collections.abc import Collection, Iterator
from pathlib import Path

from hub.changeset.changeset import Changeset
from hub.dispatch.dispatcher import Task
from hub.schema.page import Page
from hub.store.layout import LISTS
from hub.store.snapshot import Snapshot
from hub.store.walk import walk
from hub.views.derive import reach_of, whole_hub
from hub.views.page_views import all_views

# If more pages than this were saved, every view is refreshed.
_MAX_PAGES = 50
# The file or folder in `.git` that shows that an operation is in progress.
_GIT_OPERATIONS = {
    "rebase-merge": "a rebase",
    "rebase-apply": "a rebase",
    "MERGE_HEAD": "a merge",
    "CHERRY_PICK_HEAD": "a cherry-pick",
    "REVERT_HEAD": "a revert",
    "index.lock": "a git command",
}


def refresh_task(paths: Collection[str]) -> Task:
    """A task that refreshes the views that list, or listed, these files. No paths: all views."""

    def write(snapshot: Snapshot) -> Changeset:
        changes = Changeset(snapshot)
        pages = [page for path in paths if (page := snapshot.at(path))]
        if pages and len(pages) == len(paths) <= _MAX_PAGES:
            changes.reach = reach_of(snapshot, pages)
            changes.reach.hosts.update(host.path for host in _pages_with_views_of(snapshot, pages))
        else:
            changes.reach = whole_hub(snapshot)
        return changes

    return Task("refresh", write)


def git_operation(project: Path) -> str:
    """The git operation in progress, such as "a merge", or "". hub must not write during one."""
    folder = _git_folder(project)
    if folder is None:
        return ""
    return next((name for file, name in _GIT_OPERATIONS.items() if (folder / file).exists()), "")


def _pages_with_views_of(snapshot: Snapshot, pages: list[Page]) -> Iterator[Page]:
    """The pages whose views link to any of `pages`.

    The views' text is searched, because an edit may have removed the key that put a page there.
    """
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
