from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Annotated

from hub.changeset.changeset import Changeset
from hub.changeset.event import Event, Features, Key
from hub.reconcile.archive import Options, archive
from hub.store.snapshot import Snapshot


@dataclass(frozen=True, kw_only=True)
class Archive(Event):
    """Update the hub for a finished change, or all that wait.

    This updates features, their source files and their readiness, and drafts the design's lasting
    decisions as proposed. It accepts no decision and closes no page.
    """

    example = "hub archive add-csv-export"

    change: Annotated[str, Key("The change's id or folder.", argument=True)] = ""
    milestone: Annotated[str, Key("The milestone to update, if several are in progress.")] = ""
    features: Features = ()
    shipped: Annotated[bool, Key("Ship its features despite open tasks or other changes.")] = False
    promote: Annotated[Sequence[str], Key("A decision to draft, by number or title.")] = ()
    all: Annotated[bool, Key("Include the changes archived before the hub was made.")] = False
    since: Annotated[str, Key("Include changes archived on or after this day.", is_date=True)] = ""
    # Called after each change, with the number of changes done and the total.
    on_progress: Callable[[int, int], None] | None = field(default=None, compare=False)


def write(snapshot: Snapshot, event: Archive) -> Iterator[Changeset]:
    options = Options(
        change=event.change,
        milestone=event.milestone,
        features=event.features,
        shipped=event.shipped,
        promote=event.promote,
        all=event.all,
        since=event.since,
        on_progress=event.on_progress,
    )
    return archive(snapshot, options)
