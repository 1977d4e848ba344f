from dataclasses import dataclass
from typing import Annotated

from hub.changeset.changeset import Changeset
from hub.changeset.event import Event, Features, Key
from hub.reconcile.implement import implement
from hub.store.snapshot import Snapshot


@dataclass(frozen=True, kw_only=True)
class Implement(Event):
    """Record a change in progress, and its source files, on its features.

    CHANGE is an OpenSpec change. Without OpenSpec it is a branch or a commit range.
    """

    example = "hub implement add-csv-export"

    change: Annotated[str, Key("The change's id or folder.", argument=True)]
    milestone: Annotated[str, Key("The milestone to update, if several are in progress.")] = ""
    features: Features = ()


def write(snapshot: Snapshot, event: Implement) -> Changeset:
    return implement(snapshot, event.change, event.milestone, event.features)
