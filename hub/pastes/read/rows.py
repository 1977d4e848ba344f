"""Turns the rows of a table into records, whatever format the table came in."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from hub.common.decode import check_size, tidy
from hub.common.names import tag_of
from hub.errors import InputError
from hub.pastes.read import cells
from hub.pastes.read.columns import Columns, check_columns, find_columns, shown
from hub.pastes.read.exports import places_named
from hub.pastes.read.fields import find_fields
from hub.pastes.read.records import DateOrder, Former, Input, Layout, Record, Row, Table
from hub.pastes.read.remarks import Remarks, listed
from hub.pastes.read.row_text import RowText, TextReader
from hub.pastes.understand.severity import severity_named
from hub.text.row_header import numbered, with_heading, with_other_fields

_TOTAL = re.compile(r"(?:grand |sub)?totals?:?", re.IGNORECASE)
_IDENTITY = ("title", "text", "author", "date", "rating", "nps")

Values = dict[str, list[str]]


def read_table(table: Table, layout: Layout) -> Input:
    """Return a record for each row, or raise an error that lists the bad rows."""
    if not table.header:
        return Input([], [*table.notes, f"{table.name} has no rows."])
    return _Reader(table, layout).read()


class _Reader:
    def __init__(self, table: Table, layout: Layout) -> None:
        self._table, self._layout = table, layout
        self._fields = find_fields(table, layout)
        self._export = self._fields.export
        self._texts = TextReader(table, self._fields)
        self._remarks = Remarks(table, self._fields)
        columns = self._fields.columns
        self._facts = {name: columns[name] for name in columns if name not in ("text", "title")}
        dates = {"date": columns.get("date", [])}
        self._order = layout.date_order or cells.order_shown_by(
            _first(_values(row.cells, dates), "date") for row in table.rows
        )
        former = find_columns(table.former_header or table.header, layout)
        self._former = {name: former[name] for name in former if name in (*_IDENTITY, "source")}
        self._copies, self._former_copies = _Copies(), _Copies()

    def read(self) -> Input:
        rows = list(self._reports())
        if rows or not self._table.rows:
            check_columns(self._table, self._fields.columns, self._layout)
        records, problems = [], []
        for row in rows:
            try:
                _check_width(row, self._table.header)
                said = self._texts.read(row)
                if (said.text or said.title) and not _is_total(row, self._table):
                    records.append(self._record(row, said))
                elif said.unreadable:
                    raise _unreadable(said)
                else:
                    self._remarks.skipped("for having no text", row)
            except InputError as error:
                problems.append(f"{self._table.name}, {row.place}: {error}")
        if problems:
            raise InputError(listed(problems, "\n"))
        return Input(records, self._remarks.notes(), is_table=True)

    def _reports(self) -> Iterator[Row]:
        """Yield the rows, but for those that the export's tool lists among them, such as events."""
        skips = [(one, places_named(one.columns, self._table.header)) for one in self._export.skips]
        for row in self._table.rows:
            for skip, places in skips:
                if any(re.search(skip.pattern, row.cell(place)) for place in places):
                    self._remarks.skipped(skip.what, row)
                    break
            else:
                yield row

    def _record(self, row: Row, said: RowText) -> Record:
        values = _values(row.cells, self._facts)
        values |= {
            name: [text] for name, text in [("title", said.title), ("text", said.text)] if text
        }
        plain = _plain_record(values, self._order)
        self._remarks.kept(row, said)
        record, unknown = self._with_labels(plain, values)
        for field, value in unknown:
            self._remarks.not_understood(field, value)
        kept = [*said.kept, *said.originals]
        # Without ids, rows that differ only in their other fields are still different rows.
        itself = self._copies.numbered(plain.raw, plain.source or hash(tuple(kept)))
        raw = with_other_fields(itself.decode(), [*kept, *unknown]).encode()
        check_size(len(raw), "it")
        former = self._as_formerly(row, values, plain)
        place = f"{self._table.name}, {row.place}"
        return replace(
            record, place=place, raw=raw, former=former if former.raw != itself else None
        )

    def _with_labels(self, record: Record, values: Values) -> tuple[Record, list[tuple[str, str]]]:
        """Add the fields that hold a tool's own words, and return those that hub does not know."""
        priorities = [self._export.priorities.get(one, one) for one in values.get("severity", [])]
        priorities = [one for one in priorities if not cells.is_no_priority(one)]
        statuses, feeling = values.get("status", []), _first(values, "sentiment")
        labels = cells.read_list(values.get("tags", []), self._export.spaces_part_tags)
        unknown = [
            *(("severity", one) for one in priorities if not severity_named(one)),
            *(("status", one) for one in statuses if not cells.is_a_status(one)),
            *(("sentiment", one) for one in [feeling] if one and not cells.read_sentiment(one)),
            *(("tag", one) for one in labels if not tag_of(one)),
        ]
        record = replace(
            record,
            sentiment=cells.read_sentiment(feeling),
            severity=next(filter(None, map(severity_named, priorities)), None),
            state=cells.read_state(statuses),
            tags=tuple(filter(None, map(tag_of, labels))),
            features=cells.read_list(values.get("features", [])),
        )
        return record, unknown

    def _as_formerly(self, row: Row, values: Values, record: Record) -> Former:
        """Return the row as release 1.0 read it: by general names alone, and with its markup."""
        then = _values(row.former_cells or row.cells, self._former)
        if any(then.get(name, []) != values.get(name, []) for name in _IDENTITY):
            # Release 1.0 made no page of a row that it could not read.
            with suppress(InputError):
                record = _plain_record(then, self._order)
        source = cells.read_id(_first(then, "source"))
        return Former(self._former_copies.numbered(record.raw, source), source)


class _Copies:
    """Numbers the rows that differ only in their ids, so that each gets its own page.

    The id itself is not used, because the next export may number its rows differently.
    """

    def __init__(self) -> None:
        self._ids: dict[int, dict[object, int]] = {}

    def numbered(self, raw: bytes, id: object) -> bytes:
        ids = self._ids.setdefault(hash(raw), {})
        copy = ids.setdefault(id, len(ids) + 1)
        return numbered(raw.decode(), copy).encode() if copy > 1 else raw


def _plain_record(values: Values, order: DateOrder | None) -> Record:
    """Return a record of what stays the same from one export to the next, and identifies a row."""
    title, author, when, stars, nps = (
        _first(values, field) for field in ("title", "author", "date", "rating", "nps")
    )
    text = "\n\n".join(values.get("text", []))
    day = cells.read_day(when, order) if when else None
    rating = cells.read_stars(stars) if stars else cells.read_nps(nps) if nps else None
    facts = {"Title": title, "Author": author, "Date": day, "Rating": stars and rating, "NPS": nps}
    return Record(
        text=text or title,
        place="",
        raw=with_heading(facts, text).encode(),
        title=title or None,
        author=author or None,
        date=day,
        rating=rating,
        source=cells.read_id(_first(values, "source")),
    )


def _values(row: list[str], columns: Columns) -> Values:
    """Return the cells of each field that are not blank."""
    found = {}
    for field, places in columns.items():
        texts = (tidy(row[place]) for place in places if place < len(row))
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
    if row is not table.rows[-1]:
        return False
    opening = next((cell.strip() for cell in row.cells if cell.strip()), "")
    return _TOTAL.fullmatch(opening) is not None


def _unreadable(said: RowText) -> InputError:
    parts = listed([f"{shown(name)} is {shown(text)}" for name, text in said.kept + said.originals])
    return InputError(
        f"hub cannot make text of {shown(said.unreadable[0])}, where {parts}. "
        "Name the part that holds the text with --column text=NAME, or remove the row."
    )
