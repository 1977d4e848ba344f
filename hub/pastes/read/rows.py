"""Turns the rows of a table into records, whatever format the table came in."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from hub.common.decode import check_size, tidy
from hub.errors import InputError
from hub.pastes.read import cells
from hub.pastes.read.columns import check_columns, find_columns, shown
from hub.pastes.read.records import DateOrder, Input, Layout, Record, Row, Table
from hub.pastes.understand.severity import severity_named
from hub.text.row_header import numbered, with_heading

_TOTAL = re.compile(r"(?:grand |sub)?totals?:?", re.IGNORECASE)
_MOST_LISTED = 10

Values = dict[str, list[str]]


def read_table(table: Table, layout: Layout) -> Input:
    """Return a record for each row, or raise an error that lists the bad rows."""
    if not table.header:
        return Input([], [f"{table.name} has no rows."])
    check_columns(table.header, layout, table.name)
    columns = find_columns(table.header, layout)
    values = [_values(row, columns) for row in table.rows]
    order = layout.date_order or cells.order_shown_by(_first(row, "date") for row in values)

    records, without_text, problems = [], [], []
    for row, fields in zip(table.rows, values, strict=True):
        place = f"{table.name}, {row.place}"
        try:
            _check_width(row, table.header)
            if (fields.get("text") or fields.get("title")) and not _is_total(row, table):
                records.append(_record(fields, place, order))
            else:
                without_text.append(row.place)
        except InputError as error:
            problems.append(f"{place}: {error}")
    if problems:
        raise InputError(listed(problems, "\n"))
    return Input(list(_number_copies(records)), _notes(table, columns, without_text), is_table=True)


def listed(items: Sequence[str], joint: str = ", ") -> str:
    rest = len(items) - _MOST_LISTED
    return joint.join([*items[:_MOST_LISTED], *([f"and {rest} more"] if rest > 0 else [])])


def _values(row: Row, columns: dict[str, list[int]]) -> Values:
    """Return the cells of each field that are not blank."""
    found = {}
    for field, places in columns.items():
        texts = (tidy(row.cells[place]) for place in places if place < len(row.cells))
        found[field] = [text for text in texts if not cells.is_blank(text)]
    return found


def _first(values: Values, field: str) -> str:
    return " ".join(values[field][0].split()) if values.get(field) else ""


def _check_width(row: Row, header: list[str]) -> None:
    if any(cell.strip() for cell in row.cells[len(header) :]):
        raise InputError(
            f"it has {len(row.cells)} cells, and the header {len(header)}. "
            "Put quotes around a cell that holds the separator."
        )


def _is_total(row: Row, table: Table) -> bool:
    opening = next((cell.strip() for cell in row.cells if cell.strip()), "")
    return row is table.rows[-1] and _TOTAL.fullmatch(opening) is not None


def _record(values: Values, place: str, order: DateOrder | None) -> Record:
    title, author, when, stars, nps = (
        _first(values, field) for field in ("title", "author", "date", "rating", "nps")
    )
    text = "\n\n".join(values.get("text", []))
    day = cells.read_day(when, order) if when else None
    rating = cells.read_stars(stars) if stars else cells.read_nps(nps) if nps else None
    # Only what stays the same from one export to the next, so that the row is recognised.
    facts = {"Title": title, "Author": author, "Date": day, "Rating": stars and rating, "NPS": nps}
    raw = with_heading(facts, text).encode()
    check_size(len(raw), "it")
    return Record(
        text=text or title,
        place=place,
        raw=raw,
        title=title or None,
        author=author or None,
        date=day,
        rating=rating,
        sentiment=cells.read_sentiment(_first(values, "sentiment")),
        severity=severity_named(_first(values, "severity")) or None,
        state=cells.read_state(values.get("status", [])),
        source=cells.read_id(_first(values, "source")),
        tags=cells.read_list(values.get("tags", [])),
        features=cells.read_list(values.get("features", [])),
    )


def _number_copies(records: list[Record]) -> Iterator[Record]:
    """Number the rows that differ only in their ids, so that each gets its own page.

    The id itself is not used, because the next export may number its rows differently.
    """
    copies: dict[bytes, dict[str | None, int]] = {}
    for record in records:
        ids = copies.setdefault(record.raw, {})
        copy = ids.setdefault(record.source, len(ids) + 1)
        raw = numbered(record.raw.decode(), copy).encode() if copy > 1 else record.raw
        yield replace(record, raw=raw)


def _notes(table: Table, columns: dict[str, list[int]], without_text: list[str]) -> list[str]:
    read = {place for places in columns.values() for place in places}
    unread = [
        shown(name)
        for place, name in enumerate(table.header)
        if place not in read and any("".join(row.cells[place : place + 1]) for row in table.rows)
    ]
    notes = []
    if not table.rows:
        notes.append(f"{table.name} has no rows.")
    if without_text:
        notes.append(f"{table.name}: skipped for having no text: {listed(without_text)}.")
    if unread:
        notes.append(
            f"{table.name}: columns not read: {listed(unread)}. --column FIELD=NAME reads one."
        )
    return notes
