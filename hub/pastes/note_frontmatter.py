"""Reads a note with frontmatter as a table of one row, so that a key means what a column does."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import replace

from hub.common.phrases import some_of
from hub.errors import InputError
from hub.markdown.document import Document
from hub.markdown.escape import shorten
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
    cells = {key: cell for key, value in values.items() if (cell := _cell(value))}
    # In a table, `name` is the author's. In a note it is the note's own.
    header = ["" if key == "name" else key for key in cells]
    columns = find_columns(header, Layout(columns=(("features", ""),)))
    keys = {field: [header[place] for place in places] for field, places in columns.items()}
    words = [cells.pop(key) for key in keys.pop("text", [])]
    facts = {key: cells.pop(key) for named in keys.values() for key in named}
    notes = [
        f"{_NAME}'s `{key}: {shorten(cell, 80)}` is not understood, and is kept only in raw/."
        for key, cell in facts.items()
        if (found := _read({key: cell})) is None or found.notes
    ]
    if cells:
        notes.append(f"{_NAME} has keys that are kept only in raw/: {some_of(list(cells), 10)}.")
    found = _read({key: cell for key, cell in facts.items() if _read({key: cell})})
    record = found.records[0] if found else Record("", "", b"")
    title = record.title if record.title != Document(body).title else ""
    said = "\n\n".join(filter(None, [title, *words, body.strip()]))
    return Input([replace(record, text=said)], notes)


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


def _read(facts: dict[str, str]) -> Input | None:
    """Read the keys as a row. None if a table would be refused for one of their values."""
    row = Row("its keys", ["(the body)", *facts.values()])
    try:
        return read_table(Table(_NAME, ["text", *facts], [row], is_an_export=False), Layout())
    except InputError:
        return None


def _cell(value: object) -> str:
    if isinstance(value, dict):
        return _cell(value.get("name", ""))
    return ", ".join(map(_cell, value)) if isinstance(value, list) else str(value or "")
