"""Imports into the pages that exist once per hub: architecture, stack and handoff."""

from collections.abc import Sequence
from datetime import date

from hub.changeset.changeset import Changeset
from hub.changeset.event import PageEvent
from hub.changeset.field_values import with_items
from hub.exchange.importer.destinations import Destination
from hub.exchange.importer.entry import Entry
from hub.markdown.escape import literal, prose
from hub.markdown.frontmatter_edits import render_block
from hub.markdown.structure import words_of
from hub.memory import handoff_page
from hub.memory.handoff_records import current, record_paths
from hub.schema.fields import read_field

_PROVENANCE = ("imported_from", "raw", "raw_seal")


def add_to_page(changes: Changeset, dest: Destination) -> None:
    """Add the entry as a section of the architecture or the stack. No text is replaced."""
    entry, document = dest.entry, changes.document(dest.path)
    if words_of(entry.body) in words_of(document.body):
        return
    heading = f"{entry.title} (imported)"
    if document.heading(heading):
        changes.notes.append(f"[[{dest.name}]] now has an older and a newer '{heading}'.")
        document = document.appended(f"## {literal(heading)}\n\n{prose(entry.body)}")
    else:
        document = document.with_section(literal(heading), prose(entry.body))
    if not any(key in document.values for key in _PROVENANCE):
        document = document.with_values({key: entry.values[key] for key in _PROVENANCE})
    for key in ("aliases", "tags"):
        document = with_items(document, key, read_field(key, entry.values.get(key, [])))
    changes.save(document)


def add_handoffs(changes: Changeset, entries: Sequence[Entry]) -> None:
    """Save each entry as a record. The newest also becomes the page, unless the hub's is newer."""
    if not entries:
        return
    snapshot = changes.snapshot
    known = {snapshot.peek(path) for path in record_paths(snapshot)}
    last, newest = current(snapshot), None
    _settle_dates(entries, str(snapshot.today))
    for entry in sorted(entries, key=lambda e: (e.updated, e.is_whole_file, e.status != "paused")):
        if (record := _record(entry)) not in known:
            path = handoff_page.new_record_path(changes, date.fromisoformat(entry.updated))
            changes.files[path], newest = record, (entry, path, record)
    if newest is None:
        return
    entry, path, record = newest
    if last and last.date > entry.updated:
        changes.notes.append(
            "The hub's own handoff is later, so the imported one is only recorded."
        )
        return
    if page := handoff_page.page_of(snapshot):
        handoff_page.keep_edits(changes, page)
    tags = read_field("tags", entry.values.get("tags", []))
    handoff_page.show_record(changes, path, record, PageEvent(status=entry.status, tags=tags))
    changes.set(changes.subject, {"imported_from": entry.values["imported_from"]}, touch=False)


def _settle_dates(entries: Sequence[Entry], today: str) -> None:
    """Date the source's current state as its latest session, and nothing later than today."""
    latest = max(entry.updated for entry in entries)
    for entry in entries:
        day = latest if entry.is_whole_file else entry.updated
        entry.updated = min(day or today, today)


def _record(entry: Entry) -> bytes:
    own = {key: value for key, value in entry.values.items() if key not in ("raw", "raw_seal")}
    values = {"date": entry.updated, "status": entry.status, **own, "aliases": ""}
    block = render_block({key: value for key, value in values.items() if value})
    return f"{block}\n# {literal(entry.title)}\n\n{entry.body}\n".encode()
