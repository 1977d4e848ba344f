import math
import random
from collections import Counter

import pytest

from hub.pastes.themes.trends import verdict

SLOW_RISE = [1, 2, 4, 6, 9, 14]


@pytest.mark.parametrize(
    ("own", "others", "expected"),
    [
        (SLOW_RISE, [0] * 6, "rising"),
        (SLOW_RISE, [40] * 6, "rising"),
        (SLOW_RISE, [3 * n for n in SLOW_RISE], "rising"),
        (SLOW_RISE[::-1], [40] * 6, "falling"),
        ([0, 5], [50, 50], "rising"),
        ([5, 15], [50, 50], "rising"),
        ([0, 12], [5, 0], "rising"),
        ([6, 0], [50, 50], "falling"),
        ([5, 6, 4, 5, 6, 5], [40] * 6, "steady"),
        ([2, 0], [50, 50], "quiet"),
        # Too little, too short, or a slope that may be chance.
        ([1, 3], [50, 50], None),
        ([1, 1, 1, 1, 1, 1], [40] * 6, None),
        ([9, 14], [0, 0], None),
        ([3, 4, 5, 6, 7, 8], [40] * 6, None),
        # An import, the lack of one, and a burst that is over.
        ([1, 20], [19, 380], None),
        ([2, 2, 2, 2, 2, 40], [20, 20, 20, 20, 20, 400], None),
        ([20, 20, 20, 20, 20, 3], [200, 200, 200, 200, 200, 30], None),
        ([0, 30], [0, 170], None),
        ([0, 0, 0, 20, 20, 2], [40] * 6, None),
        ([3, 3, 20, 3, 3, 3], [40] * 6, None),
    ],
)
def test_a_verdict_is_given_only_where_the_counts_show_it(own, others, expected):
    assert verdict(own, [a + b for a, b in zip(own, others, strict=True)]) == expected


def test_a_first_period_of_three_days_makes_no_rise():
    assert verdict([1, 10, 10], [1, 10, 10], first_length=0.1) == "steady"


def test_even_feedback_is_seldom_called_rising_or_falling():
    chance = random.Random(1)

    def counts(pieces):
        periods = Counter(math.floor(6 * chance.random()) for _ in range(pieces))
        return [periods[period] for period in range(6)]

    verdicts = Counter()
    for _ in range(500):
        own = counts(30)
        verdicts[verdict(own, [a + b for a, b in zip(own, counts(200), strict=True)])] += 1
    assert verdicts["rising"] + verdicts["falling"] < 25
    assert verdicts["steady"] > 250
