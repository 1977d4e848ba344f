"""Whether a paste, or a row of an export, is in the hub already."""

from collections.abc import Iterator
from itertools import chain

from hub.changeset.changeset import Changeset
from hub.changeset.result import Match
from hub.markdown.escape import one_line
from hub.pastes.event import Paste, identity
from hub.pastes.notes import relapse
from hub.pastes.save import closing_status, raw_folder, take_from_inbox
from hub.schema.page import Page, text_of
from hub.store.snapshot import Snapshot


def is_repeat(changes: Changeset, type: str, event: Paste) -> bool:
    """Whether this was pasted before. If so, the earlier page becomes the subject."""
    snapshot = changes.snapshot
    earlier = snapshot.at(event.known_as) if event.known_as else earlier_page(snapshot, type, event)
    if earlier:
        changes.subject = earlier.path
        changes.similar.append(Match(earlier.name, 1.0))
        warning = _warning(snapshot, earlier, event)
        changes.notes.append(f"This text is already in the hub, as [[{earlier.name}]].{warning}")
        take_from_inbox(changes, event, text_of(earlier, "raw"))
    return bool(earlier)


def _warning(snapshot: Snapshot, earlier: Page, event: Paste) -> str:
    if (status := closing_status(snapshot, earlier.type, event)) and snapshot.is_open(earlier):
        command = f"hub set {earlier.name} status={status}"
        return f" Warning: it is closed in the export, and open here. `{command}` closes it."
    # An export lists its old rows again as a matter of course.
    return "" if event.state or event.date else relapse(earlier)


def earlier_page(snapshot: Snapshot, type: str, event: Paste) -> Page | None:
    """The page that the same words made, or the same item of a tracker."""
    alike = snapshot.select("WHERE fingerprint = ? ORDER BY path", identity(event))
    pages = chain(alike, _edited_since(snapshot, event))
    return next((page for page in pages if was_filed_as(snapshot, page, type)), None)


def was_filed_as(snapshot: Snapshot, page: Page, type: str) -> bool:
    """A page may have been given another type since, but its raw file stays where it was."""
    if page.type == type:
        return True
    is_a_type = type in snapshot.schema.types
    return is_a_type and text_of(page, "raw").startswith(f"{raw_folder(snapshot, type)}/")


def _edited_since(snapshot: Snapshot, event: Paste) -> Iterator[Page]:
    """An id alone could be a row's number, which proves nothing."""
    if event.source and event.title and event.date:
        item = (one_line(event.source), event.date)
        for page in snapshot.answering_to(one_line(event.title)):
            if (text_of(page, "source"), text_of(page, "date")) == item:
                yield page
