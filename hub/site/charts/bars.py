"""Stacked bars, measured in percent so that they fit any width."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from typing import NamedTuple

_MOST_PERIODS = 24
_FEWEST_PERIODS = 8


class Segment(NamedTuple):
    name: str
    number: int
    start: float
    size: float


class Period(NamedTuple):
    start: date
    label: str
    year: str  # empty for a week

    def __str__(self) -> str:
        return f"{self.label} {self.year}".strip()


def stack(counts: Counter[str], order: Sequence[str], full: int) -> list[Segment]:
    """The segments of one bar, on a scale that ends at `full`."""
    segments, below = [], 0
    for name in order:
        if number := counts[name]:
            start, size = (round(100 * part / full, 2) for part in (below, number))
            segments.append(Segment(name, number, start, size))
            below += number
    return segments


def round_scale(highest: int) -> int:
    """The top of an axis: at least `highest`, and with a round number halfway."""
    step: int = 2 * 10 ** max(0, len(str(highest // 2)) - 1)
    return math.ceil(highest / step) * step


def periods(first: date, last: date) -> tuple[str, list[Period]]:
    """The unit and the periods of a time axis: weeks if they fit, or else the latest months."""
    if last - first < timedelta(weeks=_MOST_PERIODS - 1):
        unit, starts = "week", _mondays_back(last)
    else:
        unit, starts = "month", _months_back(last)
    found: list[Period] = []
    for start in starts:
        if unit == "week":
            found.append(Period(start, f"{start.day} {start:%b}", ""))
        else:
            found.append(Period(start, f"{start:%b}", str(start.year)))
        if len(found) == _MOST_PERIODS or (start <= first and len(found) >= _FEWEST_PERIODS):
            break
    return unit, found[::-1]


def _mondays_back(day: date) -> Iterator[date]:
    return map(date.fromordinal, range(day.toordinal() - day.weekday(), 0, -7))


def _months_back(day: date) -> Iterator[date]:
    for months in range(day.year * 12 + day.month - 1, 11, -1):
        yield date(months // 12, months % 12 + 1, 1)
