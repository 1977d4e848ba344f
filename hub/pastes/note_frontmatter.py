"""Reads a note with frontmatter as a table of one row, so that a key means what a column does."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import replace

from hub.errors import InputError
from hub.markdown.document import Document
from hub.pastes.read.columns import find_columns
from hub.pastes.read.records import Input, Layout, Record, Row, Table
from hub.pastes.read.rows import read_table

_NAME = "The frontmatter"
_TOML = re.compile(r"(?s)\+\+\+\n(.*?)\n\+\+\+(?:\n|\Z)")


def read_note(text: str) -> Input | None:
    """Return the note's one record. None if the text has no frontmatter."""
    try:
        values, body = _split(text)
    except InputError as error:
        return Input([Record(text, "", b"")], [f"{_NAME} is read as text: {error}"])
    if not values:
        return None
    cells = {key: _cell(value) for key, value in values.items()}
    keys = list(cells)
    columns = find_columns(keys, Layout())
    # A `description` is said as well as the body, and is no reason to leave the body out.
    words = [cells[keys[place]] for place in columns.pop("text", [])]
    columns.pop("features", None)
    facts, notes = {}, []
    for key in (keys[place] for places in columns.values() for place in places):
        try:
            _read({key: cells[key]})
            facts[key] = cells[key]
        except InputError:
            notes.append(f"{_NAME}'s `{key}: {cells[key][:80]}` is not understood, so not used.")
    found = _read(facts)
    (record,) = found.records
    title = record.title if record.title and record.title != Document(body).title else ""
    said = "\n\n".join(filter(None, [title, *words, body.strip()]))
    return Input([replace(record, text=said)], notes + found.notes)


def _split(text: str) -> tuple[Mapping[str, object], str]:
    """Return the keys and the body. Hugo and Zola write TOML between lines of `+++`."""
    if toml := _TOML.match(text):
        try:
            return tomllib.loads(toml[1]), text[toml.end() :]
        except tomllib.TOMLDecodeError:
            raise InputError("it is not valid TOML.") from None
    note = Document(text)
    if note.body_start and note.frontmatter.error:
        raise InputError("it is not valid YAML.")
    return note.values, note.body


def _read(facts: dict[str, str]) -> Input:
    row = Row("its keys", ["(the body)", *facts.values()])
    return read_table(Table(_NAME, ["text", *facts], [row], is_an_export=False), Layout())


def _cell(value: object) -> str:
    if isinstance(value, dict):
        return _cell(value.get("name", ""))
    return ", ".join(map(_cell, value)) if isinstance(value, list) else str(value or "")
