"""Writes handoffs: a record in `raw/`, and the page, which is the newest record cut to 80 lines."""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta

from hub.changeset.changeset import Changeset
from hub.changeset.event import PageEvent
from hub.changeset.new_page import common_values, make_page, update_page
from hub.changeset.templates import render_body
from hub.common.phrases import counted
from hub.gitmerge.handoff import OWN_KEYS
from hub.markdown.document import Document
from hub.markdown.escape import code_span, literal, prose
from hub.markdown.frontmatter_edits import render_block
from hub.markdown.structure import reads_the_same
from hub.memory.handoff_records import (
    HEADINGS,
    Session,
    is_missing,
    read_session,
    record_path,
    record_paths,
    time_of,
)
from hub.schema.page import Page, text_of
from hub.schema.parse_page import parse_document
from hub.schema.seals import raw_seal
from hub.store.pending import BranchHandoff
from hub.store.snapshot import Snapshot

TITLE = "Where we left off"
PAGE_LINES = 80

# Frontmatter, a title, and a heading between blank lines for each part.
_FRAME_LINES, _HEADING_LINES = 14, 3
_TICK = timedelta(milliseconds=1)


def page_of(snapshot: Snapshot) -> Page | None:
    return next(iter(snapshot.pages("handoff")), None)


def render_record(event: PageEvent, parts: dict[str, str], branch: str) -> bytes:
    """Returns a record's bytes. `read_session` reads them back, so no template is used."""
    values = {"branch": branch, "date": event.date, "status": event.status, **common_values(event)}
    block = render_block({key: value for key, value in values.items() if value})
    sections = "".join(f"\n## {HEADINGS[key]}\n\n{text}\n" for key, text in parts.items())
    return f"{block}\n# {literal(event.title or f'Handoff of {event.date}')}\n{sections}".encode()


def new_record_path(changes: Changeset, day: date, *, is_now: bool = False) -> str:
    """Returns a free path. Only the newest record sorts after the current one, in any zone."""
    snapshot, now = changes.snapshot, datetime.now(UTC)
    moment = now if day == date.today() else datetime.combine(day, now.timetz())
    page = page_of(snapshot)
    latest = time_of(text_of(page, "raw")) if page else None
    if page and latest:
        is_newest = is_now or text_of(page, "last_updated") <= str(day)
        # An older record leaves room for others of its day.
        later, earlier = latest + _TICK, latest - 60_000 * _TICK
        if snapshot.is_off_trunk:
            # Other branches start from the same page, and must not take the same name.
            spread = secrets.randbelow(30_000) * _TICK
            later, earlier = later + spread, earlier - spread
        moment = (
            (moment if moment >= latest + _TICK else later) if is_newest else min(moment, earlier)
        )
    return _free_path(changes, moment)


def keep_edits(changes: Changeset, page: Page) -> None:
    """Saves the page as a record if someone wrote or edited it by hand."""
    snapshot, document = changes.snapshot, changes.document(page.path)
    if _is_as_recorded(snapshot, document, page):
        return
    written = read_session(page.path, document.to_bytes()).date
    day = min(date.fromisoformat(written), snapshot.today) if written else snapshot.today
    path = new_record_path(changes, day, is_now=True)
    changes.files[path] = document.to_bytes()
    changes.notes.append(f"The page had been edited by hand, so it is kept as {path}.")


def keep_replaced(
    changes: Changeset, path: str, stored: bytes | None, pending: Sequence[BranchHandoff]
) -> None:
    """When the branches' handoffs are folded in, keeps what only the other versions say.

    That is the text of a page that was edited, and the keys that the team added on the trunk.
    """
    snapshot = changes.snapshot
    if not snapshot.read(path):
        return
    latest: dict[tuple[str | None, str], tuple[Document, Page]] = {}
    for branch, data in [*([(None, stored)] if stored else []), *pending]:
        document = Document.read(data, path)
        page = parse_document(document, snapshot.schema).page
        latest[branch, text_of(page, "raw")] = document, page
    current = changes.document(path)
    for (branch, raw), (document, page) in latest.items():
        if branch is None and not (document.frontmatter.error or current.frontmatter.error):
            added = {k: v for k, v in document.values.items() if k not in (*OWN_KEYS, "date")}
            changes.set(path, {k: added[k] for k in added if k not in current.values}, touch=False)
        if document.body == current.body or _is_as_recorded(snapshot, document, page):
            continue
        data = document.to_bytes()
        kept = (
            changes.files.get(p) or snapshot.peek(p)
            for p in {*record_paths(snapshot), *changes.files}
        )
        if not any(Document.read(each, path).body == document.body for each in kept if each):
            record = _free_path(changes, time_of(raw) or datetime.now(UTC))
            changes.files[record] = data
            changes.notes.append(f"An earlier handoff had been edited, so it is kept as {record}.")


def show_record(changes: Changeset, path: str, record: bytes, event: PageEvent) -> None:
    """Rewrites the page from a record. Frontmatter keys that the team added are kept."""
    snapshot, session = changes.snapshot, read_session(path, record)
    event = replace(event, title=event.title or TITLE, name="")
    if page := page_of(snapshot):
        # These described the handoff that is being replaced.
        changes.set(page.path, dict.fromkeys(("tags", "summary", "trust", "review_by", "retired")))
        update_page(changes, replace(page, meta={}), event, {})
    else:
        make_page(changes, "handoff", event, {}, {})
    # The page takes the record's date, even if it is written later.
    dates = {"date": None, "last_updated": session.date or str(snapshot.today)}
    values = {**dates, "raw": path, "raw_seal": raw_seal(record)}
    document = changes.document(changes.subject).with_values(values)
    body = _body(snapshot, session, replace(changes.page(changes.subject), title=event.title))
    document = document.spliced(document.body_start, len(document.text), f"\n{body}")
    changes.save(document, touch=False)
    if _within_budget(session) != session.parts:
        changes.notes.append(f"The page keeps to {PAGE_LINES} lines. All of it is in {path}.")


def rebuild_handoff(changes: Changeset) -> bool:
    """Restores a missing page from the newest record. Returns whether it did."""
    snapshot = changes.snapshot
    if not is_missing(snapshot):
        return False
    path = record_paths(snapshot)[0]
    record = snapshot.read(path) or b""
    status = "paused" if "paused" in snapshot.schema.type("handoff").statuses else ""
    event = PageEvent(status=status, tags=read_session(path, record).tags)
    show_record(changes, path, record, event)
    changes.notes.append(f"The handoff page was missing, so it was rebuilt from {path}.")
    return True


def _free_path(changes: Changeset, moment: datetime) -> str:
    while (path := record_path(moment)) in changes.files or changes.snapshot.read(path) is not None:
        moment += _TICK
    return path


def _is_as_recorded(snapshot: Snapshot, document: Document, page: Page) -> bool:
    """Whether the page says only what its record does."""
    raw = text_of(page, "raw")
    record = snapshot.read(raw) if time_of(raw) else None
    if not record:
        return False
    return reads_the_same(document.body, _body(snapshot, read_session(raw, record), page))


def _body(snapshot: Snapshot, session: Session, page: Page) -> str:
    parts = {"title": literal(page.title), **_within_budget(session)}
    return render_body(snapshot, "handoff", parts)


def _within_budget(session: Session) -> dict[str, str]:
    """Returns the parts, with the longest cut short until the page fits."""
    lines = {key: text.split("\n") for key, text in session.parts.items()}
    room = PAGE_LINES - _FRAME_LINES - _HEADING_LINES * len(lines)

    def height(most: int) -> int:
        # A part that is cut may need its fence closed, and ends with a blank line and a notice.
        return sum(min(len(part), most + 3) for part in lines.values())

    most = next((most for most in range(room, 1, -1) if height(most) <= room), 1)
    return {
        key: session.parts[key] if len(part) <= most + 3 else _cut(part, most, session.path)
        for key, part in lines.items()
    }


def _cut(lines: list[str], most: int, record: str) -> str:
    kept = prose("\n".join(lines[:most]))
    return f"{kept}\n\n_{counted(len(lines) - most, 'more line')} in {code_span(record)}._"
