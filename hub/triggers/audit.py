from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from hub.changeset.changeset import Changeset
from hub.changeset.event import Event, Key
from hub.reconcile.audit import audit
from hub.store.snapshot import Snapshot


@dataclass(frozen=True, kw_only=True)
class Audit(Event):
    """Check pages and documents against the code. Fix renamed paths, and list other problems."""

    example = "hub audit csv-export"

    page: Annotated[str, Key("The page's name, title or alias. Default: all.", argument=True)] = ""
    paths: Annotated[Sequence[str], Key("More pages, or markdown files or folders.")] = ()


def write(snapshot: Snapshot, event: Audit) -> Changeset:
    return audit(snapshot, [*filter(None, [event.page]), *event.paths])
