"""Masks the credentials in an event's keys and in files, before either is stored in `raw/`.

A file without a credential is left byte for byte. `text/secrets.py` says what a credential is.
"""

import csv
import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from io import BytesIO, TextIOWrapper
from itertools import chain
from typing import Any, NamedTuple, TypeVar

from hub.changeset.changeset import Changeset
from hub.changeset.event import parameters
from hub.common.decode import MAX_IMPORT_BYTES
from hub.errors import InputError
from hub.pastes.event import MaskedEvent, Paste
from hub.pastes.prepared import Arrival, Prepared
from hub.text.escapes import Finder, Found
from hub.text.scrub import Scrubber
from hub.text.secrets import MASKED, plain_secrets

_Event = TypeVar("_Event", bound=MaskedEvent)
_VALUE = re.compile(r"""[^\s"'`,;|<>\\]{5,}[^\s"'`,;|<>\\.)]""")
_PLAIN = re.compile(r"[A-Za-z_:-]+")
_SAMPLE = "q7Zk2Lm9Xw4Rb8Tn"  # a value that would count as a credential under a fitting label


class Masked(NamedTuple):
    data: bytes
    suffix: str
    kinds: list[str]


def mask_paste(event: Paste, arrival: Arrival) -> tuple[Paste, bytes, tuple[str, ...]]:
    """Return the masked event, the masked bytes for its raw file, and the kinds that were found."""
    # A file's text is usually the event's text too, and is then scanned only once.
    find = cache(plain_secrets)
    keys = Scrubber(find, MASKED.format)
    event = _with_masked_keys(event, keys)
    if arrival.original is None:
        return event, event.text.encode(), _kinds(event.masked, keys)
    scrubber = _scrubber(keys.found, find)
    file = _masked_file(arrival.original, arrival.suffix, scrubber)
    arrival.secrets.update(keys.found | scrubber.found)
    return event, file.data, _kinds(event.masked, keys, scrubber)


def mask_event(event: _Event) -> tuple[_Event, tuple[str, ...]]:
    """Return a checked event with each key of free text masked, and the kinds that were found."""
    scrubber = _scrubber({})
    return _with_masked_keys(event, scrubber), _kinds(event.masked, scrubber)


def mask_file(data: bytes, suffix: str) -> Masked:
    """Mask an e-mail, a workbook or a text file."""
    return _masked_file(data, suffix, _scrubber({}))


def mask_inbox_file(changes: Changeset, paste: Prepared, data: bytes, suffix: str) -> Masked:
    """Mask the file in `inbox/` that a paste came from, also in the copy that an undo restores."""
    arrival, file = paste.arrival, Masked(paste.raw, suffix, list(paste.masked))
    if paste.event.keep_secrets:
        return Masked(data, suffix, [])
    if data != arrival.original:
        in_columns = _in_labelled_columns(data) if suffix in (".csv", ".tsv") else {}
        file = _masked_file(data, suffix, _scrubber(arrival.secrets | in_columns))
        note_masking(changes, [kind for kind in file.kinds if kind not in paste.masked])
    if file.kinds:
        path = arrival.inbox_file + (file.suffix if file.suffix != suffix else "")
        changes.restored_as[arrival.inbox_file] = (path, file.data)
    return file


def mask_text(data: bytes, suffix: str) -> Masked:
    """Mask a text file and keep its encoding. A binary file is returned unchanged."""
    return _masked_text(data, suffix, _scrubber({}))


def note_masking(changes: Changeset, kinds: Sequence[str]) -> None:
    if kinds:
        changes.notes.append(
            f"Masked before storing: {', '.join(kinds)}. --keep-secrets stores the text as it is."
        )


def _scrubber(known: Mapping[str, str], find: Finder = plain_secrets) -> Scrubber:
    """Return a scrubber of credentials, and of the values that are known to be credentials.

    In a file, a password may stand far from what shows it to be one, such as its column's name.
    """
    # A plain word may also be one of the file's own, such as a key.
    pieces = ((piece, kind) for value, kind in known.items() for piece in _VALUE.findall(value))
    kinds = {piece: kind for piece, kind in pieces if not _PLAIN.fullmatch(piece)}

    def with_known(text: str) -> Iterator[Found]:
        yield from find(text)
        yield from (Found(kinds[m[0]], *m.span()) for m in _VALUE.finditer(text) if m[0] in kinds)

    return Scrubber(with_known if kinds else find, MASKED.format)


def _in_labelled_columns(data: bytes) -> dict[str, str]:
    """Return the cells of a CSV file that their column's name shows to be credentials."""
    csv.field_size_limit(MAX_IMPORT_BYTES)
    lines = TextIOWrapper(BytesIO(data), json.detect_encoding(data), "replace")
    header = lines.readline()
    rows = csv.reader(chain([header], lines), delimiter=max(",;\t|", key=header.count))
    labels = {at: f"{n}: " for at, n in enumerate(next(rows)) if plain_secrets(f"{n}: {_SAMPLE}")}
    cells = (label + row[at] for row in rows for at, label in labels.items() if at < len(row))
    return {t[a:b]: kind for t in cells for kind, a, b in plain_secrets(t)} if labels else {}


def _kinds(earlier: Sequence[str], *scrubbers: Scrubber) -> tuple[str, ...]:
    return tuple(dict.fromkeys([*earlier, *(k for one in scrubbers for k in one.found.values())]))


def _with_masked_keys(event: _Event, scrubber: Scrubber) -> _Event:
    values: dict[str, Any] = {}
    for parameter in parameters(type(event)):
        value = getattr(event, parameter.name)
        if value and not (parameter.key.choices or parameter.key.is_date):
            if parameter.shape == "text":
                values[parameter.name] = scrubber.text(value)
            elif parameter.shape == "list":
                values[parameter.name] = tuple(map(scrubber.text, value))
    return replace(event, **values)


def _masked_file(data: bytes, suffix: str, scrubber: Scrubber) -> Masked:
    if suffix == ".eml":
        return Masked(scrubber.mail(data), suffix, list(_kinds((), scrubber)))
    if not data.startswith(b"PK\x03\x04"):
        return _masked_text(data, suffix, scrubber)
    from hub.pastes.read.workbook import workbook_text

    # A workbook that holds a credential is kept as masked text.
    as_text = _masked_text(workbook_text(data).encode(), ".txt", scrubber)
    return as_text if as_text.kinds else Masked(data, suffix, [])


def _masked_text(data: bytes, suffix: str, scrubber: Scrubber) -> Masked:
    with suppress(InputError):
        data = scrubber.file(data)
    return Masked(data, suffix, list(_kinds((), scrubber)))
