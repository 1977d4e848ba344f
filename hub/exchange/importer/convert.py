"""Turns a source into one changeset: copies in `raw/`, a page per entry, and log entries."""

import hashlib
import posixpath
from collections import Counter
from collections.abc import Iterator
from datetime import date

from hub.changeset.changeset import Changeset
from hub.changeset.decision_status import seal_of
from hub.changeset.templates import render_body
from hub.common.dates import is_far_ahead
from hub.common.phrases import counted, joined, some_of
from hub.exchange.importer.destinations import (
    Destination,
    RawCopy,
    aliases_of,
    copies_of,
    destinations_of,
)
from hub.exchange.importer.entry import Entry
from hub.exchange.importer.load_source import Source
from hub.exchange.importer.relink import Relinker
from hub.exchange.importer.single_pages import add_handoffs, add_to_page
from hub.markdown.document import Document
from hub.markdown.escape import literal, prose, shorten
from hub.markdown.frontmatter_edits import render_block
from hub.markdown.links import wikilink
from hub.markdown.structure import words_of
from hub.markdown.values import Value
from hub.schema.fields import REFRESHED_TYPES
from hub.schema.page import SEALED
from hub.schema.seals import raw_seal
from hub.store import logs
from hub.store.snapshot import Snapshot

_LONGEST_TITLE = 300
_MOST_NAMED = 12


def convert(snapshot: Snapshot, source: Source) -> Changeset:
    changes = Changeset(snapshot, log_title=source.label.strip(".") or source.found.format.label)
    _add_doubts(snapshot, source)
    _fit_schema(snapshot, source)
    copies = copies_of(changes, source)
    destinations = destinations_of(changes, source, copies)
    fresh = [dest for dest in destinations if copies[dest.entry.source].is_new and not dest.earlier]
    aliases = aliases_of(changes, destinations)
    links = Relinker(snapshot.location, source, copies, destinations)
    _link_lineage(changes, destinations, links)
    changes.files |= {copy.path: copy.file.data for copy in copies.values() if copy.is_new}
    for dest in fresh:
        _relink(dest, links)
        dest.entry.values["aliases"] = list[Value](aliases[dest.path])
        dest.entry.values |= _provenance(snapshot, source, copies[dest.entry.source])
        if dest.entry.type != "handoff":
            is_there = dest.path in changes.files or snapshot.at(dest.path)
            (add_to_page if is_there else _add_page)(changes, dest)
    add_handoffs(changes, [dest.entry for dest in fresh if dest.entry.type == "handoff"])
    _add_log_entries(changes, copies)
    changes.subject = ""
    revisited = (dest for dest in destinations if dest.earlier and copies[dest.entry.source].is_new)
    _report(changes, source, fresh, [p for p in revisited if _has_changed(changes, p, links)])
    return changes


def _relink(dest: Destination, links: Relinker) -> None:
    entry = dest.entry
    entry.body = prose(links.text(entry.body, dest), top_level=2)
    entry.values = {key: links.value(value, dest) for key, value in entry.values.items()}


def _provenance(snapshot: Snapshot, source: Source, copy: RawCopy) -> dict[str, Value]:
    return {
        "imported_from": source.origin(copy.file.path),
        "raw": copy.path,
        "raw_seal": raw_seal(snapshot.peek(copy.path) or copy.file.data),
    }


def _has_changed(changes: Changeset, dest: Destination, links: Relinker) -> bool:
    """Whether an entry differs from the page that an earlier import made of it."""
    words, page = words_of(links.text(dest.entry.body, dest)), changes.document(dest.path)
    return words not in words_of(page.body) or dest.entry.status != changes.page(dest.path).status


def _add_doubts(snapshot: Snapshot, source: Source) -> None:
    for entry in source.entries:
        theirs = entry.values.get("original_status")
        # A note is current unless its status says otherwise, so any other word is expected.
        if theirs and not (entry.status or entry.superseded_by) and entry.type != "note":
            entry.doubts.append(f"has the status '{shorten(str(theirs), 60)}', unknown to hub")
        if is_far_ahead(entry.created, snapshot.today):
            entry.doubts.append(f"is dated {entry.created}, more than a year from now")


def _fit_schema(snapshot: Snapshot, source: Source) -> None:
    """Replace types and statuses that the team has removed from its SCHEMA.md."""
    for entry in source.entries:
        if entry.type not in snapshot.schema.types:
            entry.add("tags", entry.type)
            entry.type, entry.is_leftover = "note", True
        statuses = snapshot.schema.type(entry.type).statuses
        if entry.status and entry.status not in statuses:
            entry.values.setdefault("original_status", entry.status)
        entry.status = entry.status if entry.status in statuses else statuses[0]


def _link_lineage(changes: Changeset, destinations: list[Destination], links: Relinker) -> None:
    """Record each replacement on both decisions. A source may state it on only one."""
    pairs = []
    for dest in destinations:
        entry = dest.entry
        pairs += [(links.destination_of(older, entry.source), dest) for older in entry.supersedes]
        if entry.superseded_by and (
            successor := links.destination_of(entry.superseded_by, entry.source)
        ):
            pairs.append((dest, successor))
    for older, newer in pairs:
        if older and older is not newer and older.entry.type == newer.entry.type == "decision":
            _supersede(changes, older, newer)


def _supersede(changes: Changeset, older: Destination, newer: Destination) -> None:
    newer.entry.add("supersedes", wikilink(older.name))
    is_in_force = newer.entry.status in SEALED or older.entry.superseded_by
    if not is_in_force or "superseded" not in changes.snapshot.schema.type("decision").statuses:
        return
    successor = wikilink(newer.name)
    older.entry.status, older.entry.values["superseded_by"] = "superseded", successor
    if older.entry.superseded_by:
        older.entry.values.pop("original_status", None)
    if older.earlier and not newer.earlier and "superseded_by" not in older.earlier.meta:
        changes.set(older.path, {"status": "superseded", "superseded_by": successor})


def _add_page(changes: Changeset, dest: Destination) -> None:
    snapshot, entry = changes.snapshot, dest.entry
    title = shorten(entry.title, _LONGEST_TITLE) or dest.name
    body = entry.body if title == entry.title else f"{literal(entry.title)}\n\n{entry.body}"
    if entry.type == "decision":
        text = render_body(snapshot, "decision", {"title": literal(title), "text": body})
    else:
        text = f"# {literal(title)}\n\n{body}".rstrip() + "\n"
    values = {"type": entry.type, "status": entry.status, **_dates(snapshot, entry), **entry.values}
    block = render_block({key: value for key, value in values.items() if value})
    changes.files[dest.path] = f"{block}\n{text}".encode()
    if entry.type == "decision" and entry.status in SEALED:
        seal = seal_of(changes.document(dest.path), changes.page(dest.path))
        changes.set(dest.path, {"seal": seal}, touch=False)


def _dates(snapshot: Snapshot, entry: Entry) -> dict[str, str]:
    updated = max(entry.updated, entry.created) or str(snapshot.today)
    is_brain = snapshot.schema.type(entry.type).layer == "brain"
    if is_brain and not entry.created:
        entry.add("inferred", "created")
    return {
        "date": "" if is_brain else entry.created,
        "created": (entry.created or updated) if is_brain else "",
        "last_updated": updated,
        "last_refreshed": updated if entry.type in REFRESHED_TYPES else "",
    }


def _report(
    changes: Changeset, source: Source, fresh: list[Destination], changed: list[Destination]
) -> None:
    label = source.found.folder.root.name if source.label == "." else source.label
    counts = Counter(dest.entry.type for dest in fresh)
    amounts = [counted(number, type) for type, number in counts.most_common()]
    made = joined(amounts).replace("persons", "people")
    leftovers = [dest for dest in fresh if dest.entry.is_leftover]
    notes = [f"{label} is {source.found.format.label}: {made or 'nothing new'}.", *source.notes]
    notes += [f"{wikilink(d.name)} {doubt}." for d in fresh for doubt in d.entry.doubts]
    if leftovers:
        notes.append(f"These had no place of their own, and became notes: {_names(leftovers)}.")
    if changed:
        notes.append(
            f"The source of these has changed since they were imported: {_names(changed)}. "
            "The pages are as they were, and the new text is in raw/imports/."
        )
    changes.notes[:0] = notes
    changes.details["source"] = {
        "path": source.label,
        "format": source.found.format.name,
        "imported": [
            {"path": p.path, "type": p.entry.type, "from": source.origin(p.entry.source)}
            for p in fresh
        ],
        "unplaced": [dest.name for dest in leftovers],
        "outdated": [dest.name for dest in changed],
        "withheld": source.withheld,
    }


def _names(destinations: list[Destination]) -> str:
    return some_of([wikilink(dest.name) for dest in destinations], _MOST_NAMED)


def _add_log_entries(changes: Changeset, copies: dict[str, RawCopy]) -> None:
    """Add the entries of an imported `log.md` to the wiki's log.

    An entry's id is a hash of its heading, so no entry is added twice.
    """
    fresh = (copy.file for copy in copies.values() if copy.is_new)
    their_logs = (file for file in fresh if posixpath.basename(file.path).lower() == "log.md")
    lines = {id: line for file in their_logs for id, line in _log_lines(file.document)}
    path = logs.log_path("wiki")
    ours = changes.snapshot.read(path) if lines else None
    if unseen := sorted(line for id, line in lines.items() if id.encode() not in (ours or b"")):
        changes.files[path] = logs.appended(ours, "wiki", unseen)


def _log_lines(log: Document) -> Iterator[tuple[str, str]]:
    """The id of each entry in an imported log, and its line in hub's format."""
    for heading in log.structure.headings:
        written = log.text[heading.start : heading.end].strip()
        if entry := logs.read_entry(written, "wiki"):
            operation = literal(entry.operation).replace("|", "") or "note"
            id = hashlib.sha256(written.encode()).hexdigest()[:12]
            day = date.fromisoformat(entry.date)
            yield id, logs.entry_line(day, operation, entry.title, [], id)
