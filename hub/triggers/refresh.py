from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Annotated

from hub.changeset.changeset import Changeset
from hub.changeset.event import Event, Key
from hub.codebase.repository import Repository
from hub.codebase.trunk import trunk_name
from hub.common.phrases import counted
from hub.gitmerge.conflicts import resolve_conflicts
from hub.memory.handoff_page import rebuild_handoff
from hub.memory.reminders import list_reviews, list_vision_news
from hub.reconcile.architecture import refresh_architecture
from hub.reconcile.stack import refresh_stack
from hub.schema.model import LAYERS
from hub.store import logs
from hub.store.snapshot import Snapshot
from hub.views.derive import reach_of, whole_hub

_REVIEWED = {"risks": "risk", "questions": "open-question"}
# What refreshing a page of each type does, beyond its views.
_REFRESH_BY_TYPE: dict[str, Callable[[Changeset, str], None]] = {
    "architecture": refresh_architecture,
    "vision": list_vision_news,
}


@dataclass(frozen=True, kw_only=True)
class Refresh(Event):
    """Regenerate the views and the index, or list the risks or questions due for review.

    WHAT is `risks`, `questions`, `stack`, `architecture` or any page. Without WHAT, every view is
    regenerated. During a git merge, that also resolves conflicts in views, logs, dates and lists.
    With `views: trunk`, only the trunk regenerates views, and it folds in what is pending.
    """

    example = "hub refresh risks"

    what: Annotated[str, Key("A page, stack, risks or questions.", argument=True)] = ""
    as_trunk: Annotated[bool, Key("Fold in what is pending, on any branch or a detached head.")] = (
        False
    )


def write(snapshot: Snapshot, event: Refresh) -> Iterator[Changeset]:
    changes = Changeset(snapshot, as_trunk=event.as_trunk)
    if not event.what:
        yield resolve_conflicts(snapshot)
        if snapshot.is_off_trunk and not event.as_trunk:
            changes.notes.append(_why_not_here(snapshot))
        else:
            yield Changeset(snapshot, files=logs.without_redacted_text(snapshot), is_logged=False)
            changes.reach = whole_hub(snapshot)
            _rotate_logs(changes)
        rebuild_handoff(changes)
    elif event.what.lower() == "stack":
        refresh_stack(changes)
    elif type := _REVIEWED.get(event.what.lower()):
        changes.reach = reach_of(snapshot, snapshot.pages(type))
        list_reviews(changes, type)
    else:
        page = snapshot.find(event.what)
        changes.subject, changes.reach = page.path, reach_of(snapshot, [page])
        if refresh := _REFRESH_BY_TYPE.get(page.type):
            refresh(changes, page.path)
    yield changes


def _why_not_here(snapshot: Snapshot) -> str:
    trunk = trunk_name(snapshot.location.project, snapshot.schema.settings.trunk)
    if not trunk:
        reason = Repository(snapshot.location.project).refusal or "set `trunk: NAME` in SCHEMA.md"
        return f"The shared files are left alone, as hub cannot tell which is the trunk: {reason}."
    return (
        f"The shared files are refreshed on {trunk} alone, and hub derives what is pending as it "
        "reads. `--as-trunk` refreshes them here, as for a pull request to a protected trunk."
    )


def _rotate_logs(changes: Changeset) -> None:
    for layer in LAYERS:
        path = logs.log_path(layer)
        log = changes.snapshot.read(path) or b""
        if len(log) > logs.ROTATE_BYTES:
            older = f"{layer}/log.{changes.snapshot.today}.{logs.new_id()}.md"
            changes.files |= {older: log, path: logs.empty_log(layer)}
            entries = counted(log.count(b"\n## "), "line")
            changes.notes.append(f"{path} had passed 1 MB, so its {entries} moved to {older}.")
