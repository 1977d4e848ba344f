"""Whether something comes up more or less often than it did, by more than chance."""

import math
from collections.abc import Sequence
from datetime import date, timedelta
from typing import NamedTuple

from hub.schema.page import Page, date_of

TREND_DAYS = 30
_FEWEST_TO_COMPARE = 5
# Standard deviations. With feedback arriving evenly, 0 to 5 is a rise, and so is 5 to 15.
_BEYOND_CHANCE = 2.2


class Tally(NamedTuple):
    """How many pages came in the last TREND_DAYS, and in as many days before those."""

    recent: int
    earlier: int


def tally(pages: Sequence[Page], today: date) -> Tally:
    recent, earlier = (str(today - timedelta(days=n * TREND_DAYS)) for n in (1, 2))
    days = [date_of(page) for page in pages]
    return Tally(sum(day > recent for day in days), sum(recent >= day > earlier for day in days))


def trend(own: Tally, overall: Tally) -> str | None:
    """Rising, falling, steady or quiet. None if the hub has too little to compare.

    The yardstick is the rest of the feedback, or every theme would rise after a large import.
    """
    if min(overall) < _FEWEST_TO_COMPARE:
        return None if own.recent else "quiet"
    count = sum(own)
    # One page is added to each period, for when there is no other feedback.
    share = (overall.recent - own.recent + 1) / (sum(overall) - count + 2)
    surplus = own.recent - count * share
    margin = _BEYOND_CHANCE * math.sqrt(count * share * (1 - share))
    if surplus > margin and own.recent > own.earlier:
        return "rising"
    if surplus < -margin and own.recent < own.earlier:
        return "falling"
    return "steady" if own.recent else "quiet"
