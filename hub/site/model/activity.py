"""The logs in rows, so that one import does not push all else out of sight."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from hub.store.logs import Entry

_MOST_ALIKE = 4


def rows(entries: Iterable[Entry]) -> Iterator[list[Entry]]:
    """An entry a row, but a long run of one operation on one day shares one."""
    for _, alike in groupby(entries, lambda entry: (entry.date, entry.operation)):
        run = list(alike)
        yield from [run] if len(run) > _MOST_ALIKE else ([entry] for entry in run)
