from dataclasses import dataclass
from typing import Annotated

from hub.changeset.changeset import Changeset
from hub.changeset.decision_status import decide
from hub.changeset.event import EachPage, Event, Key
from hub.store.snapshot import Snapshot


@dataclass(frozen=True, kw_only=True)
class Accept(Event):
    """Accept a proposed decision. This seals it and supersedes what it replaces."""

    example = 'hub accept "Store data in SQLite" --why "Agreed at planning"'

    page: EachPage
    why: Annotated[str, Key("The reason, kept on the page.")] = ""


def write(snapshot: Snapshot, event: Accept) -> Changeset:
    return decide(snapshot, event.page, "accepted", event.why)
