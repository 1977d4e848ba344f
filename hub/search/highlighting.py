"""A passage cut down for a list of results, with the matching words marked."""

import re

from hub.search.terms import index_terms, read_query

_WIDTH = 200
_LEAD = 50
_WORD = re.compile(r"(\w+)")


def excerpt(passage: str, query: str) -> list[tuple[str, bool]]:
    """The parts around the first match, each with whether it matches."""
    wanted = set(read_query(query).terms)

    def matches(word: str) -> bool:
        return not wanted.isdisjoint(index_terms(word))

    first = next((word.start() for word in _WORD.finditer(passage) if matches(word[0])), 0)
    start, end = _window(passage, first)
    shown = ("…" if start else "") + passage[start:end] + ("…" if end < len(passage) else "")
    return [(part, matches(part)) for part in _WORD.split(shown) if part]


def _window(passage: str, first: int) -> tuple[int, int]:
    """It opens a little before the first match, and is cut at spaces where there are any."""
    start = max(0, min(first - _LEAD, len(passage) - _WIDTH))
    if start and (space := passage.find(" ", start, first)) >= 0:
        start = space + 1
    end = start + _WIDTH
    if end < len(passage) and (space := passage.rfind(" ", end - _LEAD, end)) > 0:
        end = space
    return start, end
