from dataclasses import dataclass
from typing import Annotated

from hub.changeset.changeset import Changeset
from hub.changeset.decision_status import decide
from hub.changeset.event import EachPage, Event, Key
from hub.store.snapshot import Snapshot


@dataclass(frozen=True, kw_only=True)
class Reject(Event):
    """Reject a proposed decision. Its page stays, so it is not proposed again."""

    example = 'hub reject "Store data in SQLite" --why "We need many writers"'

    page: EachPage
    why: Annotated[str, Key("The reason, kept on the page.")] = ""


def write(snapshot: Snapshot, event: Reject) -> Changeset:
    return decide(snapshot, event.page, "rejected", event.why)
