from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Annotated

from hub.changeset.changeset import Changeset
from hub.changeset.edit_page import make_or_update
from hub.changeset.event import Key, TitledEvent
from hub.changeset.field_values import find_all, with_readiness
from hub.changeset.new_page import Values, pages_titled
from hub.markdown.escape import prose
from hub.reconcile.changes import ProjectChanges
from hub.reconcile.open_items import note_closing, note_verdict
from hub.schema.page import Page, readiness_of
from hub.store.snapshot import Snapshot
from hub.views.verdict import is_worked_on


@dataclass(frozen=True, kw_only=True)
class Milestone(TitledEvent):
    """Declare a milestone or update it, and say whether it is ready.

    A new one is active, unless another already is. `hub bug --milestone` adds a bug to its scope.
    """

    example = "hub milestone v1 --target-date 2027-03-01 --feature csv-export"

    text: Annotated[str, Key("The goal.")] = ""
    target_date: Annotated[str, Key("When it is due.", is_date=True)] = ""
    features: Annotated[Sequence[str], Key("A feature to add to its scope.", flag="feature")] = ()
    changes: Annotated[Sequence[str], Key("A change to add to its scope.", flag="change")] = ()


def write(snapshot: Snapshot, event: Milestone) -> Iterator[Changeset]:
    changes = Changeset(snapshot)
    features = find_all(snapshot, event.features, "feature")
    known = pages_titled(changes, "milestone", event)
    if not event.status and not known:
        event = replace(event, status=_first_status(snapshot))
        if not event.status and snapshot.count("milestone", only_open=True):
            changes.notes.append(
                "Another milestone is active. For this one too, add --status active."
            )
    values: Values = {"target_date": event.target_date}
    if event.changes:
        project = ProjectChanges(snapshot)
        values = {**values, "changes": [*dict.fromkeys(map(project.name_of, event.changes))]}
    path = make_or_update(changes, "milestone", event, values, "Goal", prose(event.text))
    milestone = changes.page(path)
    if "" < event.target_date < str(snapshot.today) and snapshot.is_open(milestone):
        changes.notes.append(f"Its target date, {event.target_date}, has passed.")
    for feature in features:
        if not snapshot.readiness(feature, milestone):
            _add_to_scope(changes, feature, milestone)
    if known:
        note_closing(changes, known[0])
    changes.reach.hosts.add(path)
    yield changes
    if snapshot.is_open(milestone):
        report = Changeset(snapshot)
        note_verdict(report, milestone)
        yield report


def _add_to_scope(changes: Changeset, feature: Page, milestone: Page) -> None:
    state = "not-started"
    is_reworked = feature.status == "shipped" and is_worked_on(changes.snapshot, feature)
    if feature.status == "in-progress" or is_reworked:
        state = "in-progress"
    # A feature that an earlier milestone delivered is added to this one for more work.
    elif feature.status == "shipped" and "ready" not in readiness_of(feature).values():
        state = "ready"
        changes.notes.append(
            f"[[{feature.name}]] is shipped, so it counts as ready. If there is more to do: "
            f"`hub set {feature.name} status=in-progress readiness.{milestone.name}=not-started`."
        )
    changes.save(with_readiness(changes.document(feature.path), milestone, state))


def _first_status(snapshot: Snapshot) -> str:
    under_way = any(m.status == "active" for m in snapshot.pages("milestone", only_open=True))
    can_be_active = "active" in snapshot.schema.type("milestone").statuses
    return "active" if can_be_active and not under_way else ""
