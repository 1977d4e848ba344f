from dataclasses import dataclass
from typing import Annotated

from hub.changeset.changeset import Changeset
from hub.changeset.decision_status import seal_of
from hub.changeset.event import Event, Key, PageName
from hub.errors import InputError, NotFoundError
from hub.markdown.escape import shorten
from hub.schema.page import is_sealed, text_of
from hub.schema.seals import raw_seal
from hub.store.snapshot import Snapshot


@dataclass(frozen=True, kw_only=True)
class Reseal(Event):
    """Approve a small edit to an accepted decision or a raw file. The reason is logged."""

    example = 'hub reseal "Stream exports" --why "Fixed a typo"'
    group = "Maintain"

    page: PageName
    why: Annotated[str, Key("What was changed, and why.")]


def write(snapshot: Snapshot, event: Reseal) -> Changeset:
    page = snapshot.find(event.page)
    title = f"{shorten(page.title, 50)}: {event.why}"
    changes = Changeset(snapshot, page.path, log_title=title, unsealed={page.path})
    if is_sealed(page):
        changes.set(page.path, {"seal": seal_of(changes.document(page.path), page)})
    elif raw := text_of(page, "raw"):
        data = snapshot.read(raw)
        if data is None:
            raise NotFoundError(f"{raw} is gone. Restore it from git, or correct the page's `raw`.")
        changes.set(page.path, {"raw_seal": raw_seal(data)})
    else:
        raise InputError(f"{page.name} has no seal: only accepted decisions and pastes do.")
    return changes
