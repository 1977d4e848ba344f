"""A source becomes one changeset: copies in `raw/`, and a page for each entry.

A wiki's log entries join ours. Their ids come from their words, so none comes twice.
"""

import hashlib
import posixpath
from collections import Counter
from collections.abc import Iterator
from datetime import date

from hub.changeset.changeset import Changeset
from hub.changeset.decision_status import seal_of
from hub.changeset.templates import render_body
from hub.common.phrases import counted, joined, some_of
from hub.exchange.importer.destinations import Copy, Place, aliases_of, copies_of, places_of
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
    changes = Changeset(snapshot, log_title=source.label.strip(".") or source.find.format.label)
    _fit_schema(snapshot, source)
    copies = copies_of(changes, source)
    places = places_of(changes, source, copies)
    fresh = [place for place in places if copies[place.entry.source].is_new and not place.earlier]
    aliases = aliases_of(changes, places)
    links = Relinker(snapshot.location, source, copies, places)
    _link_lineage(changes, places, links)
    changes.files |= {copy.path: copy.file.data for copy in copies.values() if copy.is_new}
    for place in fresh:
        _relink(place, links)
        place.entry.values["aliases"] = list[Value](aliases[place.path])
        place.entry.values |= _provenance(snapshot, source, copies[place.entry.source])
        if place.entry.type != "handoff":
            is_there = place.path in changes.files or snapshot.at(place.path)
            (add_to_page if is_there else _add_page)(changes, place)
    add_handoffs(changes, [place.entry for place in fresh if place.entry.type == "handoff"])
    add_history(changes, copies)
    changes.subject = ""
    revisited = (place for place in places if place.earlier and copies[place.entry.source].is_new)
    _report(changes, source, fresh, [p for p in revisited if _says_more(changes, p, links)])
    return changes


def _relink(place: Place, links: Relinker) -> None:
    entry = place.entry
    entry.body = prose(links.text(entry.body, place), top_level=2)
    entry.values = {key: links.value(value, place) for key, value in entry.values.items()}


def _provenance(snapshot: Snapshot, source: Source, copy: Copy) -> dict[str, Value]:
    return {
        "imported_from": source.origin(copy.file.path),
        "raw": copy.path,
        "raw_seal": raw_seal(snapshot.peek(copy.path) or copy.file.data),
    }


def _says_more(changes: Changeset, place: Place, links: Relinker) -> bool:
    """Whether an entry now differs from the page that an earlier import made of it."""
    said, page = words_of(links.text(place.entry.body, place)), changes.document(place.path)
    return said not in words_of(page.body) or place.entry.status != changes.page(place.path).status


def _fit_schema(snapshot: Snapshot, source: Source) -> None:
    """A team may have taken a type or a status out of its SCHEMA.md."""
    for entry in source.entries:
        if entry.type not in snapshot.schema.types:
            entry.add("tags", entry.type)
            entry.type, entry.is_leftover = "note", True
        statuses = snapshot.schema.type(entry.type).statuses
        if entry.status and entry.status not in statuses:
            entry.values.setdefault("original_status", entry.status)
        entry.status = entry.status if entry.status in statuses else statuses[0]


def _link_lineage(changes: Changeset, places: list[Place], links: Relinker) -> None:
    """A source may say it on either of the two decisions. Here both say it."""
    pairs = []
    for place in places:
        entry = place.entry
        pairs += [(links.place_of(older, entry.source), place) for older in entry.supersedes]
        if entry.superseded_by and (successor := links.place_of(entry.superseded_by, entry.source)):
            pairs.append((place, successor))
    for older, newer in pairs:
        if older and older is not newer and older.entry.type == newer.entry.type == "decision":
            _supersede(changes, older, newer)


def _supersede(changes: Changeset, older: Place, newer: Place) -> None:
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


def _add_page(changes: Changeset, place: Place) -> None:
    snapshot, entry = changes.snapshot, place.entry
    title = shorten(entry.title, _LONGEST_TITLE) or place.name
    body = entry.body if title == entry.title else f"{literal(entry.title)}\n\n{entry.body}"
    if entry.type == "decision":
        text = render_body(snapshot, "decision", {"title": literal(title), "text": body})
    else:
        text = f"# {literal(title)}\n\n{body}".rstrip() + "\n"
    values = {"type": entry.type, "status": entry.status, **_dates(snapshot, entry), **entry.values}
    block = render_block({key: value for key, value in values.items() if value})
    changes.files[place.path] = f"{block}\n{text}".encode()
    if entry.type == "decision" and entry.status in SEALED:
        seal = seal_of(changes.document(place.path), changes.page(place.path))
        changes.set(place.path, {"seal": seal}, touch=False)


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


def _report(changes: Changeset, source: Source, fresh: list[Place], changed: list[Place]) -> None:
    label = source.find.folder.root.name if source.label == "." else source.label
    counts = Counter(place.entry.type for place in fresh)
    amounts = [counted(number, type) for type, number in counts.most_common()]
    made = joined(amounts).replace("persons", "people")
    leftovers = [place for place in fresh if place.entry.is_leftover]
    notes = [f"{label} is {source.find.format.label}: {made or 'nothing new'}.", *source.notes]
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
        "format": source.find.format.name,
        "imported": [
            {"path": p.path, "type": p.entry.type, "from": source.origin(p.entry.source)}
            for p in fresh
        ],
        "unplaced": [place.name for place in leftovers],
        "outdated": [place.name for place in changed],
        "withheld": source.withheld,
    }


def _names(places: list[Place]) -> str:
    return some_of([wikilink(place.name) for place in places], _MOST_NAMED)


def add_history(changes: Changeset, copies: dict[str, Copy]) -> None:
    fresh = (copy.file for copy in copies.values() if copy.is_new)
    theirs = (file for file in fresh if posixpath.basename(file.path).lower() == "log.md")
    lines = {id: line for file in theirs for id, line in _lines(file.document)}
    path = logs.log_path("wiki")
    ours = changes.snapshot.read(path) if lines else None
    if unseen := sorted(line for id, line in lines.items() if id.encode() not in (ours or b"")):
        changes.files[path] = logs.appended(ours, "wiki", unseen)


def _lines(log: Document) -> Iterator[tuple[str, str]]:
    """Each entry's id, and its line in our form."""
    for heading in log.structure.headings:
        written = log.text[heading.start : heading.end].strip()
        if entry := logs.read_entry(written, "wiki"):
            operation = literal(entry.operation).replace("|", "") or "note"
            id = hashlib.sha256(written.encode()).hexdigest()[:12]
            day = date.fromisoformat(entry.date)
            yield id, logs.entry_line(day, operation, entry.title, [], id)
