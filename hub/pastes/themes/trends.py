"""Counts feedback over time, and says whether it rises, falls or holds, if the counts show that."""

import math
from collections.abc import Iterable, Sequence
from datetime import date
from typing import NamedTuple

from hub.schema.page import Page, date_of

PERIOD_DAYS = 30
_MOST_PERIODS = 6
_FEWEST_TO_COMPARE = 5
# Standard deviations. Beside other feedback that arrives evenly, 0 to 5 is a rise, as is 5 to 15.
_BEYOND_CHANCE = 2.2
# "Steady" is a claim too. It takes this many pieces and periods, and next to no slope.
_STEADY_PIECES, _STEADY_PERIODS, _FLAT = 15, 3, 1.0
# A rise is over once the last period is below this share of the peak.
_NEAR_THE_PEAK = 2 / 3


class Trend(NamedTuple):
    counts: list[int]  # for each period, the oldest first
    verdict: str | None  # rising, falling, steady or quiet; None if the counts do not tell

    @property
    def days(self) -> int:
        return len(self.counts) * PERIOD_DAYS

    @property
    def recent(self) -> int:
        return self.counts[-1]

    @property
    def earlier(self) -> int:
        return sum(self.counts[-2:-1])


class Window:
    """The periods up to today, back to the first feedback. A date after today is in none."""

    def __init__(self, feedback: Sequence[Page], today: date) -> None:
        self._today = today
        days = max(self._ages(feedback), default=0) + 1
        self.periods = min(_MOST_PERIODS, math.ceil(days / PERIOD_DAYS))
        # The first period is shorter if feedback began in the middle of it.
        self._first_length = min(1.0, days / PERIOD_DAYS - self.periods + 1)
        self._overall = self._counts(feedback)

    def trend_of(self, pages: Sequence[Page]) -> Trend:
        counts = self._counts(pages)
        return Trend(counts, verdict(counts, self._overall, self._first_length))

    def _ages(self, pages: Iterable[Page]) -> list[int]:
        days = (date.fromisoformat(day) for day in map(date_of, pages) if day)
        return [(self._today - day).days for day in days if day <= self._today]

    def _counts(self, pages: Sequence[Page]) -> list[int]:
        periods = [age // PERIOD_DAYS for age in self._ages(pages)]
        return [periods.count(back) for back in reversed(range(self.periods))]


def verdict(own: Sequence[int], overall: Sequence[int], first_length: float = 1) -> str | None:
    """Judge the counts `own`, which are a part of the counts `overall`."""
    otherwise = None if own[-1] or not any(overall) else "quiet"
    if sum(count > 0 for count in overall) < 2 or sum(own) < _FEWEST_TO_COMPARE:
        return otherwise
    lengths = [first_length, *[1.0] * (len(own) - 1)]
    # An import, or the lack of one, moves all the feedback in one period. So a slope counts only
    # if the other feedback lacks it, or if it is still there with any one period left out.
    others = [total - n + length for n, total, length in zip(own, overall, lengths, strict=True)]
    slope, against_others = _slope(own, lengths), _slope(own, others)
    less_one = [_slope(own, lengths, left_out) for left_out in range(len(own))]
    if max(against_others, min(less_one)) > _BEYOND_CHANCE:
        is_up = slope > _FLAT and own[-1] >= _NEAR_THE_PEAK * max(own)
        return "rising" if is_up else otherwise
    if min(against_others, max(less_one)) < -_BEYOND_CHANCE:
        is_down = slope < -_FLAT and _NEAR_THE_PEAK * (own[-1] - 1) <= min(own[1:])
        return "falling" if is_down else otherwise
    return "steady" if own[-1] and abs(slope) < _FLAT and _is_even(own, lengths) else otherwise


def _slope(counts: Sequence[int], weights: Sequence[float], left_out: int = -1) -> float:
    """How much later the pieces came than `weights` would have them, in standard deviations.

    This is the Cochran-Armitage test for a trend in Poisson counts.
    """
    periods = [period for period in range(len(counts)) if period != left_out]
    total, weight = sum(counts[p] for p in periods), sum(weights[p] for p in periods)
    if len(periods) < 2 or not total:
        return 0
    mean = sum(p * weights[p] for p in periods) / weight
    variance = sum((p - mean) ** 2 * weights[p] for p in periods) / weight
    return sum((p - mean) * counts[p] for p in periods) / math.sqrt(total * variance)


def _is_even(counts: Sequence[int], lengths: Sequence[float]) -> bool:
    """Whether there is enough to go by, and no period stands out from the rest."""
    rate = sum(counts) / sum(lengths)
    is_enough = sum(counts) >= _STEADY_PIECES and sum(lengths) > _STEADY_PERIODS - 1
    return is_enough and all(
        abs(count - rate * length) <= _BEYOND_CHANCE * math.sqrt(rate * length)
        for count, length in zip(counts, lengths, strict=True)
    )
