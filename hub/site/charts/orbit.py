"""The orbit chart beside a page's text: the page, with linked pages in a ring around it."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import accumulate, combinations
from typing import NamedTuple
from unicodedata import east_asian_width

from hub.markdown.escape import shorten
from hub.schema.page import Page

_MOST = 8
_RADII = (112, 96)
_LABEL_WIDTH = 16
_LABEL_HEIGHT = 46


class Satellite(NamedTuple):
    """A linked page. `x` and `y` are measured from the centre."""

    page: Page
    x: int
    y: int


class Orbit(NamedTuple):
    satellites: list[Satellite]
    spokes: str  # SVG paths: from the middle to each satellite, and between those that are linked
    ties: str
    top: int
    bottom: int


def orbit(neighbours: Sequence[Page], are_linked: Callable[[Page, Page], bool]) -> Orbit:
    shown = sorted(_varied(neighbours), key=lambda page: page.path)
    satellites = []
    for place, page in enumerate(shown):
        angle = math.tau * place / len(shown)
        x, y = round(_RADII[0] * math.cos(angle)), round(_RADII[1] * math.sin(angle))
        satellites.append(Satellite(page, x, y))
    spokes = "".join(f"M0 0L{x} {y}" for _, x, y in satellites)
    linked = ((a, b) for a, b in combinations(satellites, 2) if are_linked(a.page, b.page))
    ties = "".join(f"M{a.x} {a.y}L{b.x} {b.y}" for a, b in linked)
    heights = [0, *(satellite.y for satellite in satellites)]
    top, bottom = min(heights) - _LABEL_HEIGHT, max(heights) + _LABEL_HEIGHT
    return Orbit(satellites, spokes, ties, top, bottom)


def _varied(pages: Sequence[Page]) -> list[Page]:
    """The pages to show. Types take turns, so that feedback cannot fill the whole ring."""
    seen: Counter[str] = Counter()

    def turn(page: Page) -> int:
        seen[page.type] += 1
        return seen[page.type]

    return sorted(pages, key=turn)[:_MOST]


def two_lines(title: str) -> list[str]:
    """A title wrapped and shortened to at most two short lines."""
    fitting = _fitting(title)
    if fitting >= len(title):
        return [title]
    first = title[: fitting + 1].rpartition(" ")[0] or title[:fitting]
    rest = title[len(first) :].lstrip()
    return [first, shorten(rest, _fitting(rest))]


def _fitting(text: str) -> int:
    """How many of the first characters fit on a line. Chinese and Japanese ones count twice."""
    widths = (1 + (east_asian_width(letter) in "WF") for letter in text[:_LABEL_WIDTH])
    return sum(width <= _LABEL_WIDTH for width in accumulate(widths))
