"""A page with its nearest neighbours around it."""

import math
import textwrap
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import combinations
from typing import NamedTuple

from hub.pages.escaping import shorten
from hub.schema.page import Page

_MOST = 8
_RADII = (112, 96)
_LABEL_WIDTH = 16
_LABEL_HEIGHT = 46


class Satellite(NamedTuple):
    """`x` and `y` count from the page in the middle."""

    page: Page
    x: int
    y: int
    label: list[str]


class Orbit(NamedTuple):
    satellites: list[Satellite]
    ties: list[tuple[Satellite, Satellite]]
    top: int
    bottom: int


def orbit(neighbours: Sequence[Page], are_linked: Callable[[Page, Page], bool]) -> Orbit:
    shown = sorted(_varied(neighbours), key=lambda page: page.path)
    satellites = []
    for place, page in enumerate(shown):
        angle = math.tau * place / len(shown)
        x, y = round(_RADII[0] * math.cos(angle)), round(_RADII[1] * math.sin(angle))
        satellites.append(Satellite(page, x, y, _label(page.title)))
    ties = [(a, b) for a, b in combinations(satellites, 2) if are_linked(a.page, b.page)]
    heights = [0, *(satellite.y for satellite in satellites)]
    return Orbit(satellites, ties, min(heights) - _LABEL_HEIGHT, max(heights) + _LABEL_HEIGHT)


def _varied(pages: Sequence[Page]) -> list[Page]:
    """The first of each type, then the second of each, so that feedback cannot crowd all out."""
    seen: Counter[str] = Counter()

    def turn(page: Page) -> int:
        seen[page.type] += 1
        return seen[page.type]

    return sorted(pages, key=turn)[:_MOST]


def _label(title: str) -> list[str]:
    first, *rest = textwrap.wrap(shorten(title, 60), _LABEL_WIDTH) or [""]
    return [first, shorten(" ".join(rest), _LABEL_WIDTH)] if rest else [first]
