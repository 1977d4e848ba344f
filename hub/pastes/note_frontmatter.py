"""Reads a note with frontmatter as a table of one row, so that a key means what a column does."""

from dataclasses import replace

from hub.errors import InputError
from hub.markdown.document import Document
from hub.markdown.values import Value
from hub.pastes.read.columns import find_columns
from hub.pastes.read.records import Input, Layout, Record, Row, Table
from hub.pastes.read.rows import read_table

_NAME = "The frontmatter"


def read_note(text: str) -> Input | None:
    """Return the note's one record. None if the text has no frontmatter."""
    note = Document(text)
    if not note.body_start or not (note.values or note.frontmatter.error):
        return None
    if note.frontmatter.error:
        problem = f"{_NAME} is not valid YAML, so it is read as text."
        return Input([Record(text, "", b"")], [problem])
    cells = {key: _cell(value) for key, value in note.values.items()}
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
    body = note.body.strip()
    title = record.title if record.title and record.title != note.title else ""
    said = "\n\n".join(filter(None, [title, *words, body]))
    return Input([replace(record, text=said)], notes + found.notes)


def _read(facts: dict[str, str]) -> Input:
    row = Row("its keys", ["(the body)", *facts.values()])
    return read_table(Table(_NAME, ["text", *facts], [row]), Layout())


def _cell(value: Value) -> str:
    if isinstance(value, dict):
        return _cell(value.get("name", ""))
    return ", ".join(map(_cell, value)) if isinstance(value, list) else value or ""
