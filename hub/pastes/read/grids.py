"""Finds the header and the data in a grid of cells, which may have titles above the header."""

import statistics
from collections.abc import Sequence
from dataclasses import replace

from hub.pastes.read.columns import find_columns, has_words
from hub.pastes.read.records import Layout, Row, Table
from hub.pastes.read.surveys import survey_header, survey_table

HEADER_WITHIN = 40


def find_header(rows: Sequence[Row], layout: Layout) -> int | None:
    """Return the index of the first row that names a text or title column and is full width."""
    head = [(place, row) for place, row in enumerate(rows[:HEADER_WITHIN]) if width(row)]
    naming = [(place, row) for place, row in head if has_words(find_columns(row.cells, layout))]
    for place, row in naming:
        below = [width(other) for at, other in head if at > place]
        # "Feedback" alone is a title when wider rows follow, and so is "Report, Q3 survey".
        if not below or width(row) >= statistics.median_high(below):
            return place
    return naming[0][0] if naming else None


def to_table(name: str, rows: Sequence[Row], layout: Layout) -> Table:
    """Split rows into a header and data. If no header is recognised, the widest row is used."""
    if not any(map(width, rows)):
        return Table(name, [], [])
    rows = [row for row in rows if width(row)]
    start = find_header(rows, layout)
    if start is None:
        start = max(range(len(rows[:HEADER_WITHIN])), key=lambda place: width(rows[place]))
    header = [cell.strip() for cell in rows[start].cells]
    above = survey_header(rows[:HEADER_WITHIN]) or range(start, start + 1)
    header_rows = [rows[place].cells for place in above]
    body = [row for row in rows[above.stop :] if row.cells not in header_rows]
    if len(above) == 1:
        return Table(name, header, body)
    return replace(survey_table(name, header_rows, body), former_header=header)


def width(row: Row) -> int:
    return sum(1 for cell in row.cells if cell.strip())
