"""A feature's status, where the code or the changes say otherwise.

A feature's status, and its readiness for the milestone in progress.
"""

from collections.abc import Iterator
from datetime import date

from hub.changeset.changeset import Changeset
from hub.changeset.field_values import with_readiness
from hub.codebase import locate
from hub.codebase.repository import Repository
from hub.common.phrases import joined
from hub.errors import InputError
from hub.openspec.reader import Change, OpenSpec
from hub.reconcile import requirements
from hub.reconcile.missing_code import code_anchors
from hub.schema.page import Page, day_of, list_of
from hub.store.snapshot import Snapshot


def chosen_milestone(snapshot: Snapshot, name: str) -> Page | None:
    milestone = snapshot.find(name, "milestone") if name else None
    if milestone and not snapshot.is_open(milestone):
        raise InputError(
            f"{milestone.name} is {milestone.status}, so its readiness is a record of the past. "
            "Name the milestone in progress."
        )
    return milestone


def start(changes: Changeset, path: str, milestone: Page | None) -> None:
    if changes.page(path).status == "planned":
        set_status(changes, path, "in-progress")
    _set_readiness(changes, path, milestone, "in-progress", ("", "not-started"))


def ship(changes: Changeset, path: str, milestone: Page | None) -> None:
    set_status(changes, path, "shipped")
    _set_readiness(changes, path, milestone, "ready", ("", "not-started", "in-progress", "blocked"))


def set_status(changes: Changeset, path: str, status: str) -> None:
    """A hub may have taken the status out of its SCHEMA.md."""
    feature = changes.page(path)
    if feature.status != status and status in changes.snapshot.schema.type("feature").statuses:
        changes.set(path, {"status": status})
        changes.notes.append(f"[[{feature.name}]] is now {status}.")


def _set_readiness(
    changes: Changeset, path: str, chosen: Page | None, state: str, before: tuple[str, ...]
) -> None:
    snapshot, feature = changes.snapshot, changes.page(path)
    candidates = [chosen] if chosen else _in_progress(snapshot, feature)
    behind = [each for each in candidates if snapshot.readiness(feature, each) in before]
    if behind and len(candidates) > 1:
        names = joined([f"[[{milestone.name}]]" for milestone in candidates])
        changes.notes.append(
            f"[[{feature.name}]] is in {names}, and it is unclear which is in progress, so its "
            "readiness stays. Run this again with --milestone."
        )
    elif behind:
        changes.save(with_readiness(changes.document(path), behind[0], state))
        changes.notes.append(f"[[{feature.name}]] is now {state} for [[{behind[0].name}]].")


def _in_progress(snapshot: Snapshot, feature: Page) -> list[Page]:
    """Of the active milestones, or else the next one due, those that hold the feature."""
    pending = snapshot.pages("milestone", only_open=True)
    due = {milestone.path: day_of(milestone, "target_date") or date.max for milestone in pending}
    active = [milestone for milestone in pending if milestone.status == "active"]
    current = active or [each for each in pending if due[each.path] == min(due.values())]
    return sorted((m for m in current if snapshot.readiness(feature, m)), key=lambda m: m.name)


def contradictions(repository: Repository, openspec: OpenSpec, feature: Page) -> Iterator[str]:
    """Each completes "It is planned, but …"."""
    anchors = code_anchors(feature)
    present = [anchor for anchor in anchors if locate.exists(repository, anchor)]
    capabilities, recorded = list_of(feature, "capabilities"), list_of(feature, "changes")
    has_specs = bool(capabilities and openspec.capabilities)
    specified = any(requirements.today(openspec, name) for name in capabilities)
    active = [c for c in openspec.active() if c.id in recorded or set(capabilities) & {*c.deltas}]
    adding = [change for change in active if _adds(change, capabilities)]
    archived = [openspec.change(f) for f in openspec.folders if f.archived and f.id in recorded]

    if feature.status == "planned":
        if begun := archived or [change for change in active if change.tasks.done]:
            yield f"work has been done in {_ids(begun)}"
        elif present and present == anchors:
            yield "its source files exist"
    elif feature.status == "in-progress":
        if archived and not active and not any(change.tasks.open for change in archived):
            yield "all its changes are archived, with no task open"
    elif feature.status == "shipped":
        if anchors and not present:
            yield "none of its source files exists"
        if active and not archived and not specified and all(c.tasks.open for c in active):
            yield f"{_ids(active)} has open tasks, and nothing of it is archived"
        elif has_specs and not specified and not active:
            yield "today's specs have no requirement for it"
    elif feature.status == "deprecated" and adding:
        yield f"{_ids(adding)} adds requirements to it"


def _adds(change: Change, capabilities: list[str]) -> bool:
    return any(change.deltas[name].added for name in capabilities if name in change.deltas)


def _ids(changes: list[Change]) -> str:
    return joined([change.id for change in changes[-3:]])
