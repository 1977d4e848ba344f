"""Reads files, folders and streams into records, and picks the reader for each format."""

import dataclasses
import io
import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import BinaryIO, TextIO

from hub.common.decode import (
    MAX_IMPORT_BYTES,
    MAX_TEXT_BYTES,
    check_size,
    decode_noted,
    fold_line_ends,
)
from hub.errors import InputError
from hub.pastes.read.columns import has_words
from hub.pastes.read.delimited import SAMPLE, read_delimited, starts_like_a_table
from hub.pastes.read.fields import find_fields
from hub.pastes.read.ignored import is_input
from hub.pastes.read.json_items import LOG_KEYS
from hub.pastes.read.json_rows import read_json
from hub.pastes.read.records import Input, Layout, Record, Table
from hub.pastes.read.remarks import listed
from hub.pastes.read.rows import read_table
from hub.pastes.read.workbook import read_workbook
from hub.text.scrub import is_utf8

_DELIMITED = (".csv", ".tsv", ".tab")
_JSON = (".json", ".jsonl", ".ndjson")
_WORKBOOKS = (".xlsx", ".xlsm")
_EXPORTS = (*_DELIMITED, *_JSON, *_WORKBOOKS, ".eml")
_OPENING = 4096
_OTHER_SPREADSHEETS = (".xls", ".xlsb", ".ods", ".numbers")


class _NotTextError(InputError):
    """A file with no text to read. In a folder it is skipped."""


def read_paths(paths: Sequence[Path], layout: Layout) -> list[Input]:
    """Read these files and folders, or raise one error that lists all their problems."""
    inputs, problems = [], []
    for given in paths:
        for path in _files_under(given) if os.path.isdir(given) else [given]:
            try:
                inputs.append(_read_file(path, layout, in_folder=path is not given))
            except InputError as error:
                problems.append(str(error))
    if problems:
        raise InputError(listed(problems, "\n"))
    return inputs


def read_stream(stream: BinaryIO) -> bytes:
    """Read a stream, and stop just past the size limit. A pipe's size is not known ahead."""
    data = stream.read(MAX_TEXT_BYTES + 1)
    if len(data) > MAX_TEXT_BYTES and _may_be_an_export(data[:_OPENING]):
        data += stream.read(MAX_IMPORT_BYTES + 1 - len(data))
    return data


def read_bytes(data: bytes, name: str, layout: Layout) -> Input:
    """Return the records in a file's bytes. Its suffix, or else its content, gives the format."""
    suffix = Path(name).suffix.lower()
    _check_import_size(len(data), name)
    if suffix == ".eml":
        from hub.text.mail import read_mail

        mail = read_mail(data, name)
        title, author = mail.subject or None, mail.author or None
        record = Record(mail.text, name, data, ".eml", title=title, author=author, date=mail.sent)
        return Input([record], mail.notes)
    if suffix in _OTHER_SPREADSHEETS:
        raise InputError(f"{name} is in a format that hub cannot read. Save it as .xlsx or CSV.")
    if suffix in _WORKBOOKS or (data.startswith(b"PK\x03\x04") and b"xl/workbook" in data):
        tables, notes = read_workbook(data, name, layout)
        parts = [read_table(table, layout) for table in tables]
        notes += [note for part in parts for note in part.notes]
        return Input([record for part in parts for record in part.records], notes, is_table=True)

    is_too_long = suffix not in _EXPORTS and len(data) > MAX_TEXT_BYTES
    if is_too_long and not _may_be_an_export(data[:_OPENING]):
        raise _NotTextError(f"{name} is larger than the limit of 10 MB. Split it into parts.")
    stream, notes = _opened(data, name)
    if table := _table(stream, name, suffix, layout):
        rows = read_table(table, layout)
        return dataclasses.replace(rows, notes=notes + rows.notes)
    check_size(len(data), name)
    stream.seek(0)
    return Input([Record(stream.read(), name, data)], notes)


def _files_under(folder: Path) -> Iterator[Path]:
    def refuse(error: OSError) -> None:
        raise InputError(f"Cannot read {error.filename}: {error.strerror}.")

    for parent, folders, files in os.walk(folder, onerror=refuse):
        folders[:] = sorted(filter(is_input, folders))
        yield from (Path(parent, name) for name in sorted(filter(is_input, files)))


def _read_file(path: Path, layout: Layout, in_folder: bool) -> Input:
    # Anyone who can commit to inbox/ could point a link at a private file.
    if in_folder and (path.is_symlink() or not path.is_file()):
        return Input([], [f"Skipped: {path} is a link or a special file."])
    try:
        return dataclasses.replace(read_bytes(_bytes(path), str(path), layout), path=path)
    except _NotTextError as error:
        if in_folder:
            return Input([], [f"Skipped: {error}"])
        raise


def _bytes(path: Path) -> bytes:
    try:
        _check_import_size(path.stat().st_size, str(path))
        with path.open("rb") as file:
            return file.read() if path.suffix.lower() in _EXPORTS else read_stream(file)
    except OSError as error:
        is_prose = " " in str(path)
        hint = "To paste the words themselves, use --text." if is_prose else "Check the path."
        raise InputError(f"Cannot read {str(path)[:200]}: {error.strerror}. {hint}") from None


def _may_be_an_export(opening: bytes) -> bool:
    # Dropping the zero bytes is enough to make out a header in UTF-16.
    text = fold_line_ends(opening.replace(b"\0", b"").decode("ascii", "ignore")).lstrip()
    return text.startswith(("[", "{")) or starts_like_a_table(text)


def _check_import_size(size: int, name: str) -> None:
    if size > MAX_IMPORT_BYTES:
        raise InputError(f"{name} is larger than the limit of 200 MB. Split it into parts.")


def _opened(data: bytes, name: str) -> tuple[TextIO, list[str]]:
    """Return a file's text as a stream, and a note on its encoding."""
    notes: list[str] = []
    # One string of a whole export could take four times the memory of its bytes.
    if len(data) <= MAX_TEXT_BYTES or not is_utf8(data):
        text, notes = _text(data, name)
        data = text.encode()
    return io.TextIOWrapper(io.BytesIO(data), "utf-8-sig"), notes


def _text(data: bytes, name: str) -> tuple[str, list[str]]:
    try:
        text, notes = decode_noted(data, name)
    except InputError as error:
        raise _NotTextError(str(error)) from None
    if not text or text.isspace():
        raise _NotTextError(f"{name} is empty. Name a file, pipe the text in, or use --text.")
    return text, notes


def _table(stream: TextIO, name: str, suffix: str, layout: Layout) -> Table | None:
    """Return the table that the text holds, or None if the text is a single paste."""
    if suffix in _JSON:
        return read_json(stream, name, layout)
    if suffix in _DELIMITED:
        return read_delimited(stream, name, layout)
    if suffix not in ("", ".txt"):
        return None
    sample = stream.read(SAMPLE)
    stream.seek(0)
    if sample.lstrip().startswith(("[", "{")):
        return _table_if_json(stream, "".join(sample[:_OPENING].split()), name, layout)
    if starts_like_a_table(sample) or (layout.columns and not suffix):
        return read_delimited(stream, name, layout)
    return None


def _table_if_json(stream: TextIO, opening: str, name: str, layout: Layout) -> Table | None:
    """Return the table of a JSON export. A JSON log, or prose after a bracket, gives None."""
    if opening.startswith(('[{"', '[[{"')) or opening == "[]" or layout.columns:
        return read_json(stream, name, layout)
    try:
        table = read_json(stream, name, layout)
    except InputError:
        return None
    return table if table and opening.startswith("{") and _is_export(table) else None


def _is_export(table: Table) -> bool:
    is_log = not LOG_KEYS.isdisjoint(key.lower() for key in table.header)
    return not is_log and (not table.rows or has_words(find_fields(table, Layout()).columns))
