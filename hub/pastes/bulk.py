"""Turns the records of files, folders and pipes into pastes that are ready to be written."""

import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from hub.changeset.changeset import Changeset
from hub.changeset.event import parameters
from hub.errors import InputError, NotFoundError
from hub.pastes.event import Paste
from hub.pastes.inbox_day import committed_day
from hub.pastes.known_rows import known_rows
from hub.pastes.new_words import keep_new_words
from hub.pastes.pipeline import finish, prepare
from hub.pastes.prepared import Arrival, Prepared
from hub.pastes.read.records import Input, Record
from hub.pastes.read.remarks import listed
from hub.store.access import reading
from hub.store.layout import INBOX
from hub.store.location import Location
from hub.store.snapshot import Snapshot


def prepare_records(
    location: Location, event: type[Paste], keys: Mapping[str, Any], inputs: Sequence[Input]
) -> tuple[list[Prepared], list[str]]:
    """Return a paste for each record, and notes on the reading. `keys` override the columns."""
    notes = [note for item in inputs for note in item.notes]
    named = {name for item in inputs for record in item.records for name in record.features}
    features = reading(location, lambda snapshot: _existing(snapshot, named)) if named else set()
    if unknown := sorted(named - features):
        notes.append(f"Not linked, since the hub has no such feature: {listed(unknown)}.")
    is_one_of_many = sum(len(item.records) for item in inputs) > 1
    pastes, formers = [], []
    for item in inputs:
        inbox_file = _place_in_inbox(location, item.path) if item.path else ""
        day = committed_day(location, inbox_file)
        secrets: dict[str, str] = {}
        for record in item.records:
            is_last = record is item.records[-1]
            arrival = Arrival(
                original=record.raw,
                suffix=record.suffix,
                state=record.state,
                inbox_file=inbox_file if is_last else "",
                is_one_of_many=is_one_of_many,
                is_a_row=item.is_table,
                day=day,
                secrets=secrets,
            )
            pastes.append(_prepared(_event(event, keys, record, features), arrival))
            formers.append(record.former)
    if any(paste.arrival.is_a_row for paste in pastes):
        known = reading(location, partial(known_rows, pastes=pastes, formers=formers))
        pastes = [_known_as(paste, known.get(paste.raw, "")) for paste in pastes]
    return pastes, notes


def write_record(snapshot: Snapshot, paste: Prepared) -> Changeset:
    """Return the changes for one prepared record."""
    changes = finish(snapshot, paste)
    # A new page is not in the snapshot yet.
    if paste.arrival.is_a_row and (earlier := snapshot.at(changes.subject)):
        keep_new_words(changes, paste, earlier)
    return changes


def _event(event: type[Paste], keys: Mapping[str, Any], record: Record, known: set[str]) -> Paste:
    title = record.title or ""
    accepted = {parameter.name for parameter in parameters(event)}
    merged = {
        **{key: value for key, value in record.facts().items() if key in accepted},
        **{key: value for key, value in keys.items() if value is not None},
        # The title often names a subject that the text does not repeat.
        "text": record.text if title in ("", record.text) else f"{title}\n\n{record.text}",
        "tags": [*keys.get("tags", ()), *record.tags],
        "features": [*keys.get("features", ()), *filter(known.__contains__, record.features)],
    }
    return replace(event.from_keys(merged), origin=record.place)


def _prepared(event: Paste, arrival: Arrival) -> Prepared:
    try:
        return prepare(event.checked(), arrival)
    except InputError as error:
        raise InputError(f"{event.origin}: {error}" if event.origin else str(error)) from None


def _known_as(paste: Prepared, path: str) -> Prepared:
    return replace(paste, arrival=replace(paste.arrival, known_as=path)) if path else paste


def _existing(snapshot: Snapshot, features: set[str]) -> set[str]:
    found = set()
    for name in features:
        with suppress(NotFoundError):
            snapshot.find(name, "feature")
            found.add(name)
    return found


def _place_in_inbox(location: Location, path: Path) -> str:
    """Return a file's path in the hub if it is in `inbox/`, and otherwise an empty string."""
    real = Path(os.path.realpath(path))
    is_inside = real.is_relative_to(location.root / INBOX)
    return real.relative_to(location.root).as_posix() if is_inside else ""
