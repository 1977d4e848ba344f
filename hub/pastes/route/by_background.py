"""Scores a text against each feature's background: its specs, documents and identifiers.

A background is far too long to compare passage by passage, so it is kept as one weighted list of
stems. The score is the TF-IDF cosine to that list.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from hub.text.words import terms

_MOST_TERMS = 800
# Every text counts as if it had this many more unknown words. A short one then needs more than
# one lucky word.
_PADDING = 36
_FEWEST_SHARED = 3
_LEAST_SURE = 0.05
# Shares of the best cosine: below the first a feature is outdone, below the second no rival.
_CLOSE_SHARE = 0.9
_RIVAL_SHARE = 0.7


class Background(NamedTuple):
    """A feature's commonest stems, each with its weight and the number of passages that have it."""

    passages: int
    terms: list[str]
    weights: list[float]
    counts: list[int]


class Likeness(NamedTuple):
    cosines: Mapping[str, float]  # For each feature whose background shares a word with the text.
    outdone: frozenset[str] = frozenset()  # Those that another feature beats.
    sure: str | None = None  # The one that clearly beats all others.


def summarise(passages: Iterable[tuple[str, float]]) -> Background:
    """Sum up passages, each given with its weight. A long one counts no more than a short one."""
    weights: defaultdict[str, float] = defaultdict(float)
    counts: Counter[str] = Counter()
    total = 0
    for text, weight in passages:
        frequencies = _frequencies(text)
        length = math.hypot(*frequencies.values())
        for term, frequency in frequencies.items():
            weights[term] += weight * frequency / length
        counts.update(frequencies.keys())
        total += bool(frequencies)
    kept = sorted(weights, key=lambda term: -weights[term])[:_MOST_TERMS]
    return Background(total, kept, [round(weights[t], 4) for t in kept], [counts[t] for t in kept])


class BackgroundIndex:
    def __init__(self, backgrounds: Mapping[str, Background]) -> None:
        counts: defaultdict[str, int] = defaultdict(int)
        for background in backgrounds.values():
            for term, count in zip(background.terms, background.counts, strict=True):
                counts[term] += count
        passages = 1 + sum(background.passages for background in backgrounds.values())
        self._unknown = math.log(passages / 0.5)
        self._rarity = {term: math.log(passages / (count + 0.5)) for term, count in counts.items()}
        self._users: defaultdict[str, list[tuple[str, float]]] = defaultdict(list)
        for name, (_, used, weights, _) in backgrounds.items():
            vector = [self._rarity[t] * weight for t, weight in zip(used, weights, strict=True)]
            length = math.hypot(*vector)
            for term, weight in zip(used, vector, strict=True):
                self._users[term].append((name, weight / length))

    def compare(self, text: str) -> Likeness:
        if not self._users:
            return Likeness({})
        query = {t: n * self._rarity.get(t, self._unknown) for t, n in _frequencies(text).items()}
        length = math.hypot(*query.values(), math.sqrt(_PADDING) * self._unknown)
        cosines: defaultdict[str, float] = defaultdict(float)
        shared: Counter[str] = Counter()
        for term, weight in query.items():
            for name, theirs in self._users.get(term, ()):
                cosines[name] += weight * theirs / length
                shared[name] += 1
        best = max(cosines, key=cosines.__getitem__, default="")
        if not best or cosines[best] < _LEAST_SURE or shared[best] < _FEWEST_SHARED:
            return Likeness(cosines)
        outdone = frozenset(n for n in cosines if cosines[n] < _CLOSE_SHARE * cosines[best])
        rivals = sum(cosine >= _RIVAL_SHARE * cosines[best] for cosine in cosines.values()) - 1
        return Likeness(cosines, outdone, None if rivals else best)


def _frequencies(text: str) -> dict[str, float]:
    return {term: 1 + math.log(count) for term, count in Counter(terms(text)).items()}
