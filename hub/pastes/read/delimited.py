"""Reads CSV and TSV, and works out which separator a file uses."""

import csv
import io
import itertools
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import TextIO

from hub.errors import InputError
from hub.pastes.read.columns import find_columns
from hub.pastes.read.grids import HEADER_WITHIN, find_header, to_table, width
from hub.pastes.read.records import Layout, Row, Table
from hub.pastes.read.surveys import survey_header

_SEPARATORS = ",;\t|"
_SEPARATOR_HINT = re.compile(r'"?sep=(.)"? *\n', re.IGNORECASE)
_SPACES_AFTER_QUOTE = re.compile(r'" ++$', re.MULTILINE)
# How much of a text is enough to tell its format.
SAMPLE = 200_000
_NO_LIMIT = 2**31 - 1


def read_delimited(stream: TextIO, name: str, layout: Layout) -> Table:
    sample = stream.read(SAMPLE)
    if hint := _SEPARATOR_HINT.match(sample):
        separator = hint[1]
    else:
        separator = max(_SEPARATORS, key=lambda candidate: _fit(sample, candidate, layout))
    table = to_table(name, _read_rows(stream, separator, name), layout)
    if len(table.header) == 1:
        return replace(table, rows=_rejoined(table.rows, sample, separator))
    return table


def starts_like_a_table(text: str) -> bool:
    """Say whether a text starts with a header row, for when the file's name gives no format."""
    first_line, _, rest = text.partition("\n")
    fits = (_fit(first_line, separator, Layout()) for separator in _SEPARATORS[:3])
    if any(known >= 2 and 3 * known >= cells for known, cells in fits):
        return bool(rest.strip())
    head = list(itertools.islice(_rows(io.StringIO(text), ",", strict=False), 3))
    return survey_header(head) is not None


def _fit(text: str, separator: str, layout: Layout) -> tuple[int, int]:
    """Return how many known columns, and how many cells, the header has with this separator."""
    rows = list(itertools.islice(_rows(io.StringIO(text), separator, strict=False), HEADER_WITHIN))
    place = find_header(rows, layout)
    if place is None:
        return 0, width(rows[0]) if rows else 0
    return len(find_columns(rows[place].cells, layout)), width(rows[place])


def _read_rows(stream: TextIO, separator: str, name: str) -> list[Row]:
    rows: list[Row] = []
    try:
        lines = (_SPACES_AFTER_QUOTE.sub('"', line) for line in _lines(stream))
        rows.extend(_rows(lines, separator, strict=True))
    except csv.Error:
        if separator == "\t":
            # Plain TSV has no quoting: a quotation mark is a character like any other.
            plain = enumerate((line.removesuffix("\n") for line in _lines(stream)), 1)
            return [Row(f"row {number}", line.split("\t")) for number, line in plain]
        raise InputError(
            f"{name}, row {len(rows) + 1}: a quoted cell is not closed properly. "
            'Close it, and write a quotation mark inside it twice ("").'
        ) from None
    return rows


def _lines(stream: TextIO) -> Iterator[str]:
    stream.seek(0)
    first = stream.readline()
    # An empty line in the place of a hint keeps the rows' numbers.
    return itertools.chain(["\n" if _SEPARATOR_HINT.match(first) else first], stream)


def _rows(lines: Iterable[str], separator: str, strict: bool) -> Iterator[Row]:
    csv.field_size_limit(_NO_LIMIT)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
    line = 1
    for number, cells in enumerate(reader, 1):
        # A spreadsheet shows the row's number, and an editor the line's.
        yield Row(f"row {number}" + (f" (line {line})" if line != number else ""), cells)
        line = reader.line_num + 1


def _rejoined(rows: list[Row], text: str, separator: str) -> list[Row]:
    """Join each row's cells again. In a table of one column, a separator is punctuation."""
    joint = f"{separator} " if f"{separator} " in text else separator
    return [Row(row.place, [joint.join(row.cells)]) for row in rows]
