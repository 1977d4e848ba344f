"""Turns the records of files and folders into events."""

import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from hub.changeset.event import parameters
from hub.errors import NotFoundError
from hub.markdown.escape import shorten
from hub.pastes.event import Paste
from hub.pastes.known_rows import with_known_rows
from hub.pastes.read.records import Input, Record
from hub.pastes.read.rows import listed
from hub.store.access import reading
from hub.store.layout import INBOX
from hub.store.location import Location
from hub.store.snapshot import Snapshot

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
