from dataclasses import dataclass
from typing import Annotated

from hub.store.snapshot import Snapshot
from hub.writing.changeset import Changeset
from hub.writing.decisions import decide
from hub.writing.event import EachPage, Event, Key


@dataclass(frozen=True, kw_only=True)
class Accept(Event):
    """Accept a proposed decision. That seals it, and supersedes what it replaces."""

    example = 'hub accept "Store data in SQLite" --why "Agreed at planning"'

    page: EachPage
    why: Annotated[str, Key("The reason, kept on the page.")] = ""


def write(snapshot: Snapshot, event: Accept) -> Changeset:
    return decide(snapshot, event.page, "accepted", event.why)
