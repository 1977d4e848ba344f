from dataclasses import dataclass
from typing import Annotated

from hub.changeset.changeset import Changeset
from hub.changeset.event import EachPage, Event, Key
from hub.schema.page import is_retired
from hub.store.snapshot import Snapshot


@dataclass(frozen=True, kw_only=True)
class Retire(Event):
    """Take a page out of the index, the views and the context. Search still finds it."""

    example = 'hub retire old-importer --why "Replaced by the API"'
    group = "Maintain"

    page: EachPage
    why: Annotated[str, Key("The reason, for the log.")] = ""


def write(snapshot: Snapshot, event: Retire) -> Changeset:
    page = snapshot.find(event.page)
    title = f"{page.title}: {event.why}" if event.why else ""
    changes = Changeset(snapshot, page.path, log_title=title)
    if not is_retired(page):
        changes.set(page.path, {"retired": str(snapshot.today)})
        changes.notes.append(f"`hub set {page.name} --unset retired` brings it back.")
    return changes
