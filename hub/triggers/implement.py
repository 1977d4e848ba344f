from dataclasses import dataclass
from typing import Annotated

from hub.changeset.changeset import Changeset
from hub.changeset.event import Event, Features, Key
from hub.reconcile import feature_status
from hub.reconcile.archive import take_in
from hub.reconcile.changes import Changes
from hub.store.snapshot import Snapshot


@dataclass(frozen=True, kw_only=True)
class Implement(Event):
    """Record that a change is being built: on its features, with its source files.

    CHANGE is an OpenSpec change. Without OpenSpec it is a branch or a commit range.
    """

    example = "hub implement add-csv-export"

    change: Annotated[str, Key("The change's id or folder.", argument=True)]
    milestone: Annotated[str, Key("The milestone in progress, where that is unclear.")] = ""
    features: Features = ()


def write(snapshot: Snapshot, event: Implement) -> Changeset:
    changes, project = Changeset(snapshot), Changes(snapshot)
    change = project.find(event.change)
    milestone = feature_status.chosen_milestone(snapshot, event.milestone)
    for part in take_in(changes, project, change, event.features):
        if changes.page(part.path).status != "deprecated":
            feature_status.start(changes, part.path, milestone)
    if change.archived and not project.is_reconciled(change):
        changes.notes.append(f"{change.id} is already archived: run `hub archive {change.name}`.")
    changes.notes += project.caveats()
    return changes
