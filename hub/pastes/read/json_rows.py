"""Reads JSON and JSON Lines into a table, with a row for each item and a column for each path."""

import itertools
from typing import Any, TextIO

from hub.common.phrases import joined
from hub.errors import InputError
from hub.pastes.read.columns import shown
from hub.pastes.read.flatten import Path, cells_of_release_1, flatten, whole_characters
from hub.pastes.read.json_items import Found, items_in, items_of_a_page
from hub.pastes.read.json_stream import json_values
from hub.pastes.read.records import Layout, Row, Table

_MOST_KEYS = 1000
_MOST_PATHS = 3000


def read_json(stream: TextIO, name: str, layout: Layout) -> Table | None:
    """Return the items as a table, or None for an object that is no export, like a crash dump."""
    builder = _Builder(name, layout)
    try:
        values = json_values(stream, name)
        first = list(itertools.islice(values, 2))
        match first:
            case [(line, dict() as whole)] if line:
                found = items_in(whole, layout)
                if found is None and not layout.columns:
                    return None
                first.clear()
                builder.add_items(found or Found([whole], []))
            case _:
                for line, value in itertools.chain(first, values):
                    builder.add(value, line)
    except RecursionError:
        raise InputError(f"{name}: the JSON is nested too deeply.") from None
    return builder.table()


class _Builder:
    """Collects the rows of a table whose columns grow as items come."""

    def __init__(self, name: str, layout: Layout) -> None:
        self._name, self._layout = name, layout
        self._places: dict[Path, int] = {}
        self._keys: dict[str, None] = {}
        self._rich: set[Path] = set()
        self._rows: list[Row] = []
        self._unread: dict[str, None] = {}

    def add(self, value: Any, line: int = 0) -> None:
        """Add an item, or a page of results, as `gh api --paginate` prints them."""
        if isinstance(value, list):
            for element in value:
                self.add(element)
        elif isinstance(value, dict) and (found := items_of_a_page(value, self._layout)):
            self.add_items(found)
        else:
            self._add_row(value, line)

    def add_items(self, found: Found) -> None:
        self._unread |= dict.fromkeys(found.others)
        for item in found.items:
            self._add_row(item, 0)

    def table(self) -> Table:
        places = self._places
        unread = [shown(whole_characters(name)) for name in self._unread]
        return Table(
            self._name,
            [whole_characters(".".join(path)) for path in places],
            self._rows,
            nested={at: places[path[:1]] for path, at in places.items() if path[1:]},
            texts={places[path] for path in self._rich if path in places},
            former_header=list(self._keys),
            notes=[f"{self._name}: not read: {joined(unread[:10])}."] if unread else [],
        )

    def _add_row(self, value: Any, line: int) -> None:
        place = f"line {line}" if line else f"item {len(self._rows) + 1}"
        if not isinstance(value, dict | str):
            raise InputError(
                f"{self._name}, {place}: expected an object or a text. Correct or remove it."
            )
        item = value if isinstance(value, dict) else {"text": value}
        flat, former = flatten(item), cells_of_release_1(item)
        self._keys |= dict.fromkeys(former)
        if len(self._keys) > _MOST_KEYS:
            raise InputError(
                f"{self._name} has more than {_MOST_KEYS} different keys. Export fewer fields."
            )
        for path in flat.cells:
            if len(self._places) < _MOST_PATHS or not path[1:]:
                self._places.setdefault(path, len(self._places))
            elif path not in self._places:
                self._unread[f"{path[0]}.…"] = None
        self._rich |= flat.rich
        cells = [flat.cells.get(path, "") for path in self._places]
        self._rows.append(Row(place, cells, [former.get(key, "") for key in self._keys]))
