"""Two telling words that stand close together in many clauses, and how to word what they say."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hub.text.words import STOP_WORDS, rejoined, stem

# How far apart the two may stand: "cash from the ATM".
_REACH = 3
_MOST_PHRASES = 60
_LONGEST_LABEL = 6


class Use(NamedTuple):
    """Where a phrase stands: the place of a clause, and a slice of its words."""

    clause: int
    start: int
    end: int


def common_phrases(
    clauses: Sequence[Sequence[str]], known: frozenset[str], fewest: int
) -> Iterator[list[Use]]:
    """The uses of each phrase, commonest first.

    A clause has the stem of each telling word, and "" for each other. Two `known` stems make no
    phrase.
    """
    holders: defaultdict[str, set[int]] = defaultdict(set)
    for place, clause in enumerate(clauses):
        for term in clause:
            holders[term].add(place)
    counts = _pair_counts(clauses, fewest)
    common = (pair for pair, count in counts.items() if count >= fewest and not known >= {*pair})
    # Among equals, a phrase that does without a known word says more.
    for first, second in heapq.nlargest(
        _MOST_PHRASES, common, key=lambda pair: (counts[pair], known.isdisjoint(pair))
    ):
        yield [
            Use(place, *span)
            for place in sorted(holders[first] & holders[second])
            if (span := _span(clauses[place], first, second))
        ]


def label_of(uses: Sequence[Use], clauses: Sequence[Sequence[str]], known: frozenset[str]) -> str:
    """The commonest wording, with the words around it that most of the clauses have too."""
    wordings = {use: tuple(clauses[use.clause][use.start : use.end]) for use in uses}
    counts = Counter(wordings.values())
    place, start, end = min(uses, key=lambda use: (-counts[wordings[use]], len(wordings[use])))
    words = clauses[place]
    spread = Counter(term for use in uses for term in set(map(stem, clauses[use.clause])) - known)
    for at in sorted(range(len(words)), key=lambda at: abs(at - start)):
        is_shared = words[at] not in STOP_WORDS and 3 * spread[stem(words[at])] > 2 * len(uses)
        is_near = start - _REACH < at < end + _REACH - 1
        if is_shared and is_near and max(end, at + 1) - min(start, at) <= _LONGEST_LABEL:
            start, end = min(start, at), max(end, at + 1)
    return rejoined(words[start:end])


def _pair_counts(clauses: Sequence[Sequence[str]], fewest: int) -> dict[tuple[str, str], int]:
    """How often each two stems stand within reach, in either order. The rare are left out."""
    # One long run lets Counter do the work, which is several times faster than a loop.
    run = [term for clause in clauses for term in (*clause, *[""] * _REACH)]
    in_order: Counter[tuple[str, str]] = Counter()
    for distance in range(1, _REACH + 1):
        in_order.update(filter(all, zip(run, run[distance:], strict=False)))
    frequent = (sorted(pair) for pair, count in in_order.items() if 2 * count >= fewest)
    return {
        (first, second): in_order.get((first, second), 0) + in_order.get((second, first), 0)
        for first, second in frequent
        if first != second
    }


def _span(clause: Sequence[str], first: str, second: str) -> tuple[int, int] | None:
    at = -1
    for _ in range(clause.count(first)):
        at = clause.index(first, at + 1)
        start = max(0, at - _REACH)
        if second in (near := clause[start : at + _REACH + 1]):
            other = start + near.index(second)
            return min(at, other), max(at, other) + 1
    return None
