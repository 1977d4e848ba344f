"""How a group of documents is scored, whether by wording or by meaning."""

import math

_NEAREST_SHARE = 0.3
_TEMPERING = 0.5
_MOST_COUNTED = 10


def blend(to_centroid: float, to_nearest: float) -> float:
    """A score from 0 to 1, from the cosines to a group's centroid and to its nearest document."""
    return min(max((1 - _NEAREST_SHARE) * to_centroid + _NEAREST_SHARE * to_nearest, 0.0), 1.0)


def tempered(length: float, count: int, usual_likeness: float) -> float:
    """The length of a sum of `count` unit vectors, adjusted for how alike they are.

    A text that belongs to a group of varied documents is never very close to its centroid, so
    such a group is judged more gently than one whose documents all say the same.
    """
    if count < 2:
        return length
    likeness = max(0.0, (length**2 - count) / (count * (count - 1)))
    others = min(count - 1, _MOST_COUNTED)
    return length * math.pow((1 + others * likeness) / (1 + others * usual_likeness), _TEMPERING)
