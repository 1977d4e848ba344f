"""How well an entry's words answer a query: BM25 of the whole, the best passage and the title."""

from collections.abc import Mapping
from itertools import pairwise
from typing import NamedTuple

from hub.search.index import Terms

_SATURATION = 1.2
_PAGE_LENGTH_EFFECT = 0.75
_PASSAGE_LENGTH_EFFECT = 0.4
_USUAL_PASSAGE = 35
_USUAL_TITLE = 5
_TITLE_SHARE = 0.6
_LABEL_SHARE = 1.3
_NEIGHBOURS_SHARE = 0.3


class Fit(NamedTuple):
    score: float
    passages: list[float]
    # The share of the query's weight that the entry holds, from 0 to 1.
    coverage: float


def fit(terms: Terms, query: list[str], rarity: Mapping[str, float], usual_length: float) -> Fit:
    title, labels, everything = terms.title.split(), terms.labels.split(), terms.weighted()
    pairs = {pair: min(rarity[term] for term in pair) for pair in pairwise(query)}

    def neighbours(text: list[str]) -> float:
        """The weight of the query's words that stand side by side here too."""
        found = pairs.keys() & pairwise(text) if pairs else set()
        return sum(weight for pair, weight in pairs.items() if pair in found)

    def passage_score(passage: list[str]) -> float:
        length = (len(title) + len(passage)) / _USUAL_PASSAGE
        score = _bm25(title + passage, rarity, length, _PASSAGE_LENGTH_EFFECT)
        return score + _NEIGHBOURS_SHARE * neighbours(passage)

    passages = terms.body.split("\n")
    scores = [passage_score(line.split()) for line in passages]
    score = (
        _bm25(everything, rarity, len(everything) / usual_length, _PAGE_LENGTH_EFFECT)
        + max(scores)
        + _NEIGHBOURS_SHARE * neighbours(everything)
        + _TITLE_SHARE * _bm25(title, rarity, len(title) / _USUAL_TITLE, _PAGE_LENGTH_EFFECT)
        + _LABEL_SHARE * sum(weight for term, weight in rarity.items() if term in labels)
    )
    # A passage that borrows all its matches from the title is no passage to show.
    shows = (not rarity.keys().isdisjoint(line.split()) for line in passages)
    shown = [worth * does for worth, does in zip(scores, shows, strict=True)]
    present = set(everything)
    held = sum(weight for term, weight in rarity.items() if term in present)
    return Fit(score, shown, held / sum(rarity.values()) if rarity else 0.0)


def _bm25(terms: list[str], rarity: Mapping[str, float], length: float, effect: float) -> float:
    """`length` is relative to the usual one."""
    damping = _SATURATION * (1 - effect + effect * length)
    counts: dict[str, int] = {}
    for term in filter(rarity.__contains__, terms):
        counts[term] = counts.get(term, 0) + 1
    return sum(
        rarity[term] * count * (_SATURATION + 1) / (count + damping)
        for term, count in counts.items()
    )
