"""Finds pairs of topic words that stand close together in many clauses, and labels each pair."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from hub.text.words import STOP_WORDS, rejoined, stem

# How far apart the two may stand: "cash from the ATM".
_REACH = 3
_MOST_TERMS = 400
_MOST_PHRASES = 200
_LONGEST_LABEL = 6


class Use(NamedTuple):
    """Where a phrase stands: the place of a clause, and a slice of its words."""

    clause: int
    start: int
    end: int


def common_phrases(
    clauses: Sequence[Sequence[str]], known: frozenset[str], fewest: int
) -> Iterator[list[Use]]:
    """Yield the uses of each phrase, commonest first.

    A clause has the stem of each topic word, and "" for each other. Two `known` stems make no
    phrase.
    """
    counts = Counter(filter(None, chain.from_iterable(clauses)))
    frequent = {term for term, count in counts.most_common(_MOST_TERMS) if count >= fewest}
    # Plain tuples, since there are many, and few become a `Use`.
    found: defaultdict[tuple[str, str], list[tuple[int, int, int]]] = defaultdict(list)
    for place, clause in enumerate(clauses):
        topics = [(at, term) for at, term in enumerate(clause) if term in frequent]
        for distance in range(1, _REACH + 1):
            for (start, first), (last, second) in zip(topics, topics[distance:], strict=False):
                if last - start <= _REACH and first != second:
                    pair = (first, second) if first < second else (second, first)
                    found[pair].append((place, start, last + 1))
    common = [pair for pair, uses in found.items() if len(uses) >= fewest and not known >= {*pair}]
    # Among equals, a phrase that does without a known word says more.
    common.sort(key=lambda pair: (-len(found[pair]), not known.isdisjoint(pair)))
    return (list(map(Use._make, found[pair])) for pair in common[:_MOST_PHRASES])


def label_of(uses: Sequence[Use], clauses: Sequence[Sequence[str]], known: frozenset[str]) -> str:
    """Return the commonest wording, with the nearby words that most of the clauses share."""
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
