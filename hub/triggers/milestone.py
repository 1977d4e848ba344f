from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated

from hub.pages.escaping import prose
from hub.store.snapshot import Snapshot
from hub.writing.changeset import Changeset
from hub.writing.event import Key, TitledEvent
from hub.writing.making import pages_titled
from hub.writing.revising import make_or_update
from hub.writing.values import find_all, with_readiness

_READINESS_BY_STATUS = {"in-progress": "in-progress", "shipped": "ready"}


@dataclass(frozen=True, kw_only=True)
class Milestone(TitledEvent):
    """Declare a milestone, or update it. A new one is active, unless another already is."""

    example = "hub milestone v1 --target-date 2027-03-01 --feature csv-export"

    text: Annotated[str, Key("The goal.")] = ""
    target_date: Annotated[str, Key("When it is due.", is_date=True)] = ""
    features: Annotated[Sequence[str], Key("A feature to add to its scope.", flag="feature")] = ()


def write(snapshot: Snapshot, event: Milestone) -> Changeset:
    changes = Changeset(snapshot)
    features = find_all(snapshot, event.features, "feature")
    if not event.status and not pages_titled(changes, "milestone", event):
        event = replace(event, status=_first_status(snapshot))
        if not event.status and snapshot.count("milestone", only_open=True):
            changes.notes.append(
                "Another milestone is active. For this one too, add --status active."
            )
    values = {"target_date": event.target_date}
    path = make_or_update(changes, "milestone", event, values, "Goal", prose(event.text))
    milestone = changes.page(path)
    for feature in features:
        if not snapshot.readiness(feature, milestone):
            state = _READINESS_BY_STATUS.get(feature.status, "not-started")
            changes.save(with_readiness(changes.document(feature.path), milestone, state))
    return changes


def _first_status(snapshot: Snapshot) -> str:
    under_way = any(m.status == "active" for m in snapshot.pages("milestone", only_open=True))
    can_be_active = "active" in snapshot.schema.type("milestone").statuses
    return "active" if can_be_active and not under_way else ""
