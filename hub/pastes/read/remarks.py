"""Collects what the user should know about the reading of a table, and words it as notes."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from hub.common.phrases import counted
from hub.pastes.read.columns import shown
from hub.pastes.read.fields import Fields
from hub.pastes.read.records import Row, Table
from hub.pastes.read.row_text import RowText

_MOST_LISTED = 10


class Remarks:
    def __init__(self, table: Table, fields: Fields) -> None:
        self._table, self._fields = table, fields
        self._places: dict[str, list[str]] = defaultdict(list)
        self._unknown: dict[str, Counter[str]] = defaultdict(Counter)
        self._kept: dict[str, None] = {}
        self._is_any_read = False

    def skipped(self, why: str, row: Row) -> None:
        self._places[f"skipped {why}"].append(row.place)

    def kept(self, row: Row, said: RowText) -> None:
        self._is_any_read = True
        self._kept |= {name: None for name, _ in said.kept}
        for name in dict.fromkeys(said.unreadable):
            remark = f"{shown(name)} could not all be made text, and is kept in raw/ as it is"
            self._places[remark].append(row.place)

    def not_understood(self, field: str, value: str) -> None:
        self._unknown[field][value] += 1

    def notes(self) -> list[str]:
        notes = [f"{remark}: {listed(places)}." for remark, places in self._places.items()]
        for field, values in self._unknown.items():
            named = [f"{shown(value)} ({counted(rows, 'row')})" for value, rows in values.items()]
            notes.append(f"{field} not understood, and kept only in raw/: {listed(named)}.")
        if self._kept:
            notes.append(f"kept only in raw/: {listed([shown(name) for name in self._kept])}.")
        if self._is_any_read and (unread := self._unread()):
            notes.append(f"columns not read: {listed(unread)}. --column FIELD=NAME reads one.")
        empty = [] if self._table.rows else [f"{self._table.name} has no rows."]
        return [*self._table.notes, *empty, *(f"{self._table.name}: {note}" for note in notes)]

    def _unread(self) -> list[str]:
        """Return the columns with values that nothing was taken from, those with most text first.

        A key stands for all the paths below it.
        """
        table = self._table
        used = set(self._fields.kept).union(*self._fields.columns.values())
        used |= {table.nested.get(place, place) for place in used}
        sizes: Counter[int] = Counter()
        for place in range(len(table.header)):
            if (key := table.nested.get(place, place)) not in used:
                cells = (row.cell(place) for row in table.rows)
                sizes[key] += max((bool(cell) + cell.count(" ") for cell in cells), default=0)
        return [shown(table.label(place)) for place, size in sizes.most_common() if size]


def listed(items: Sequence[str], joint: str = ", ") -> str:
    rest = len(items) - _MOST_LISTED
    return joint.join([*items[:_MOST_LISTED], *([f"and {rest} more"] if rest > 0 else [])])
