"""Turns the records of files and folders into events.

Rows that an earlier import read with more columns, or fewer, and so kept in other bytes.

A duplicate is better than a lost row, so a page stands for one row at most, and only if it came
from a row itself.
"""

import os
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from hub.changeset.event import parameters
from hub.errors import NotFoundError
from hub.markdown.escape import one_line, shorten
from hub.pastes.event import Paste, readable_text
from hub.pastes.identify import earlier_page, was_filed_as
from hub.pastes.read.records import Input, Record
from hub.pastes.read.rows import listed
from hub.pastes.triage import PASTED_TYPES
from hub.schema.page import Page, text_of
from hub.search.indexed_text import raw_text
from hub.store.access import reading
from hub.store.layout import INBOX, RAW
from hub.store.location import Location
from hub.store.snapshot import Snapshot
from hub.text.row_header import facts_in, without_heading

# Two people may well write the same few words.
_MOST_WORDS_ALIKE_BY_CHANCE = 4


class _Row(NamedTuple):
    words: list[str]
    facts: dict[str, str]
    source: str


def with_known_rows(snapshot: Snapshot, events: Sequence[Paste]) -> list[Paste]:
    """The events, with `known_as` on each row that only its reading sets apart from a page."""
    trigger = events[0].trigger
    types = [trigger] if trigger in PASTED_TYPES else PASTED_TYPES
    if not any(map(snapshot.count, PASTED_TYPES)):
        return list(events)
    taken: set[str] = set()
    by_title = defaultdict(list)
    for event in events:
        pages = [page for type in types if (page := earlier_page(snapshot, type, event))]
        taken.update(page.path for page in pages)
        if event.is_a_row and not pages:
            by_title[_title(event)].append(event)
    known: dict[bytes | None, str] = {}
    for title, unknown in by_title.items():
        free = {
            page.path: _row_of(snapshot, page)
            for page in snapshot.answering_to(one_line(title))
            if page.path not in taken and any(was_filed_as(snapshot, page, one) for one in types)
        }
        for event in (event for event in unknown if event.original not in known):
            row = _row((event.original or b"").decode(), one_line(event.source))
            if path := next((path for path, kept in free.items() if _is_same(kept, row)), ""):
                known[event.original] = path
                taken.add(path)
                del free[path]
    return [replace(event, known_as=known.get(event.original, "")) for event in events]


def _title(event: Paste) -> str:
    from hub.pastes.understand.gist import headline

    return event.title.strip() or headline(readable_text(event))


def _row_of(snapshot: Snapshot, page: Page) -> _Row:
    path = text_of(page, "raw")
    return _row(
        raw_text(snapshot, path) if path.startswith(f"{RAW}/") else "", text_of(page, "source")
    )


def _row(raw: str, source: str) -> _Row:
    return _Row(without_heading(raw).split(), facts_in(raw), source)


def _is_same(kept: _Row, new: _Row) -> bool:
    """Whether one tells all that the other does and more, and that is beyond chance."""
    if kept.words != new.words or len({kept.source, new.source} - {""}) > 1:
        return False
    has_its_id = bool(kept.source and new.source)
    came_from_a_row = bool(kept.facts) or has_its_id
    has_its_author = "Author" in kept.facts and "Author" in new.facts
    is_telling = has_its_id or has_its_author or len(new.words) > _MOST_WORDS_ALIKE_BY_CHANCE
    is_nested = kept.facts.items() < new.facts.items() or new.facts.items() < kept.facts.items()
    return came_from_a_row and is_telling and is_nested


_LONGEST_TITLE = 200


def events_for(
    location: Location, event: type[Paste], keys: Mapping[str, Any], inputs: Sequence[Input]
) -> tuple[list[Paste], list[str]]:
    """An event for each record, and notes on the reading. The caller's `keys` beat a column."""
    notes = [note for item in inputs for note in item.notes]
    named = {name for item in inputs for record in item.records for name in record.features}
    known = reading(location, lambda snapshot: _existing(snapshot, named)) if named else set()
    if unknown := sorted(named - known):
        notes.append(f"Not linked, since the hub has no such feature: {listed(unknown)}.")
    events: list[Paste] = []
    for item in inputs:
        events += (
            replace(_event(event, keys, record, known), is_a_row=item.is_table)
            for record in item.records
        )
        if item.records and item.path:
            events[-1] = replace(events[-1], inbox_file=_place_in_inbox(location, item.path))
    if any(one.is_a_row for one in events):
        events = reading(location, partial(with_known_rows, events=events))
    return [replace(one, is_one_of_many=len(events) > 1) for one in events], notes


def _event(event: type[Paste], keys: Mapping[str, Any], record: Record, known: set[str]) -> Paste:
    title = record.title or ""
    columns = {
        "title": shorten(title, _LONGEST_TITLE),
        "author": record.author,
        "date": record.date,
        "rating": record.rating,
        "source": record.source,
        "severity": record.severity,
        "sentiment": record.sentiment,
    }
    taken = {parameter.name for parameter in parameters(event)}
    merged = {
        **{key: value for key, value in columns.items() if key in taken},
        **{key: value for key, value in keys.items() if value is not None},
        # The title often says what the text takes for granted.
        "text": record.text if title in ("", record.text) else f"{title}\n\n{record.text}",
        "tags": [*keys.get("tags", ()), *("-".join(tag.split()) for tag in record.tags)],
        "features": [*keys.get("features", ()), *filter(known.__contains__, record.features)],
    }
    return replace(
        event.from_keys(merged),
        original=record.raw,
        suffix=record.suffix,
        state=record.state,
        origin=record.place,
    )


def _existing(snapshot: Snapshot, features: set[str]) -> set[str]:
    found = set()
    for name in features:
        with suppress(NotFoundError):
            snapshot.find(name, "feature")
            found.add(name)
    return found


def _place_in_inbox(location: Location, path: Path) -> str:
    real = Path(os.path.realpath(path))
    is_inside = real.is_relative_to(location.root / INBOX)
    return real.relative_to(location.root).as_posix() if is_inside else ""
