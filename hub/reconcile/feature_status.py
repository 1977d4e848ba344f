"""Updates to a feature's status, and to its readiness for the milestone in progress."""

from datetime import date

from hub.changeset.changeset import Changeset
from hub.changeset.field_values import with_readiness
from hub.common.phrases import joined
from hub.errors import InputError
from hub.schema.page import Page, day_of
from hub.store.snapshot import Snapshot


def chosen_milestone(snapshot: Snapshot, name: str) -> Page | None:
    """The milestone named with --milestone, if any. It must be open."""
    milestone = snapshot.find(name, "milestone") if name else None
    if milestone and not snapshot.is_open(milestone):
        raise InputError(
            f"{milestone.name} is {milestone.status}, so its readiness is a record of the past. "
            "Name the milestone in progress."
        )
    return milestone


def start(changes: Changeset, path: str, milestone: Page | None, *, is_new_work: bool) -> None:
    """Mark a planned feature, and its readiness, as in progress. New work also ends "ready"."""
    if changes.page(path).status == "planned":
        _set_status(changes, path, "in-progress")
    before = ("", "not-started", "ready") if is_new_work else ("", "not-started")
    _set_readiness(changes, path, milestone, "in-progress", before)


def follow_status(changes: Changeset, before: Page) -> None:
    """If this changeset puts a feature in progress, take it out of "ready"."""
    now = changes.page(before.path)
    if now.type == "feature" and now.status == "in-progress" != before.status:
        for milestone in _in_progress(changes.snapshot, now):
            _set_readiness(changes, now.path, milestone, "in-progress", ("ready",))


def ship(changes: Changeset, path: str, milestone: Page | None) -> None:
    """Mark a feature as shipped, and as ready for the milestone in progress."""
    _set_status(changes, path, "shipped")
    _set_readiness(changes, path, milestone, "ready", ("", "not-started", "in-progress", "blocked"))


def _set_status(changes: Changeset, path: str, status: str) -> None:
    """Set the status, unless this hub's SCHEMA.md does not have it."""
    feature = changes.page(path)
    if feature.status != status and status in changes.snapshot.schema.type("feature").statuses:
        changes.set(path, {"status": status})
        changes.notes.append(f"[[{feature.name}]] is now {status}.")


def _set_readiness(
    changes: Changeset, path: str, chosen: Page | None, state: str, before: tuple[str, ...]
) -> None:
    """Set the readiness to `state`, if it is one of the states in `before`."""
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
    """The active milestones, or else the next due, that have the feature in their scope."""
    pending = snapshot.pages("milestone", only_open=True)
    due = {milestone.path: day_of(milestone, "target_date") or date.max for milestone in pending}
    active = [milestone for milestone in pending if milestone.status == "active"]
    current = active or [each for each in pending if due[each.path] == min(due.values())]
    return sorted((m for m in current if snapshot.readiness(feature, m)), key=lambda m: m.name)
