"""Whether a paste, or a row of an export, is in the hub already."""

from hub.intake.heading import fact_in, without_heading
from hub.pages.escaping import one_line
from hub.pages.names import fold
from hub.schema.page import Page, text_of
from hub.search.sources import raw_text
from hub.store.layout import RAW
from hub.store.snapshot import Snapshot
from hub.writing.changeset import Changeset
from hub.writing.pasting.keeping import closing_status, take_from_inbox
from hub.writing.pasting.paste import Paste, identity, readable_text
from hub.writing.pasting.repeats import relapse
from hub.writing.result import Match

# Two people may well write the same few words.
_MOST_WORDS_ALIKE_BY_CHANCE = 4
_NAMESAKES = "WHERE id IN (SELECT page FROM names WHERE key = ? LIMIT 50) AND +type = ?"


def is_repeat(changes: Changeset, type: str, event: Paste) -> bool:
    """Whether this was pasted before. If so, the earlier page becomes the subject."""
    snapshot = changes.snapshot
    earlier = (
        _with_these_bytes(snapshot, type, event)
        or _edited_since(snapshot, type, event)
        or _read_by_other_columns(snapshot, type, event)
    )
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


def _with_these_bytes(snapshot: Snapshot, type: str, event: Paste) -> Page | None:
    clauses = "WHERE fingerprint = ? AND +type = ? ORDER BY path"
    return next(iter(snapshot.select(clauses, identity(event), type)), None)


def _edited_since(snapshot: Snapshot, type: str, event: Paste) -> Page | None:
    """The same item of a tracker. An id alone could be a row's number, which proves nothing."""
    if not (event.source and event.title and event.date):
        return None
    item = (one_line(event.source), event.date)
    namesakes = snapshot.called(one_line(event.title), type=type)
    return next((p for p in namesakes if (text_of(p, "source"), text_of(p, "date")) == item), None)


def _read_by_other_columns(snapshot: Snapshot, type: str, event: Paste) -> Page | None:
    """The same row, of which an earlier import read more columns, or fewer."""
    if not event.is_a_row:
        return None
    from hub.text.gist import headline

    title = one_line(event.title) or headline(readable_text(event))
    said = without_heading((event.original or b"").decode()).split()
    for page in snapshot.select(f"{_NAMESAKES} ORDER BY path", fold(title), type):
        path = text_of(page, "raw")
        if path.startswith(f"{RAW}/") and _facts_agree(page, event, len(said)):
            raw = raw_text(snapshot, path)
            # A row with no date got the day of its import, so only the raw file can tell.
            days = {event.date, fact_in(raw, "Date")} - {""}
            if len(days) < 2 and without_heading(raw).split() == said:
                return page
    return None


def _facts_agree(page: Page, event: Paste, length: int) -> bool:
    """Whether they agree on all that both tell, and that is more than chance."""
    given = {"source": event.source, "author": event.author, "rating": event.rating}
    shared = {key: one_line(fact) for key, fact in given.items() if fact and text_of(page, key)}
    is_telling = length > _MOST_WORDS_ALIKE_BY_CHANCE or "source" in shared or "author" in shared
    return is_telling and all(text_of(page, key) == fact for key, fact in shared.items())
