"""Finds the entries of one index that match a query, and scores them.

The score is BM25 of the whole entry, of its best passage and of its title. The weights are
the constants below.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from hub.search.index import Index, Terms
from hub.search.semantic import closeness
from hub.search.terms import Query
from hub.store.queries import Condition
from hub.text.words import fold_text

if TYPE_CHECKING:
    from hub.text.embeddings import Embedder

_SATURATION = 1.2
_PAGE_LENGTH_EFFECT = 0.75
_PASSAGE_LENGTH_EFFECT = 0.4
_USUAL_PASSAGE = 35
_USUAL_TITLE = 5
_TITLE_SHARE = 0.6
_LABEL_SHARE = 1.3
_NEIGHBOURS_SHARE = 0.3

_MOST_TERMS = 40
# FTS5 takes about a microsecond for each entry that holds a term.
_MOST_POSTINGS = 12_000
_VERBATIM_BOOST = 1.3
MEANING_WEIGHT = 2.5
_RELATED = 0.3
_MOST_EMBEDDED = 500


class Match(NamedTuple):
    entry: int
    passage: str
    # By words alone. `blended` scales it so that the best match of a search has 1.
    score: float
    coverage: float
    held: frozenset[str]  # The query's terms that the entry has.
    closeness: float
    place: int  # Which of the entry's passages it is.


def matches(
    index: Index, query: Query, scope: Condition, depth: int, embedder: Embedder | None
) -> list[Match]:
    """Returns about `depth` matches by words, and as many by meaning, in no order."""
    frequencies = index.frequencies(query.terms)
    rarity = index.rarity(frequencies)
    entries, is_exact = _candidates(index, query, frequencies, scope, depth)
    close = _by_meaning(index, query, scope, embedder) if embedder and query.terms else {}
    if not is_exact:
        nearest = sorted(close, key=lambda entry: -max(close[entry]))[:depth]
        entries += [entry for entry in nearest if max(close[entry]) >= _RELATED]

    usual_length, wanted = index.size()[1], fold_text(query.text.rstrip("?"))
    found = []
    for entry in dict.fromkeys(entries):
        (title, passages), terms = index.text(entry), index.terms(entry)
        words = _score_words(terms, query.terms, rarity, usual_length)
        verbatim = [wanted in fold_text(passage) for passage in passages]
        is_named = wanted in fold_text(title) or f" {' '.join(query.terms)} " in f" {terms.labels} "
        boost = _VERBATIM_BOOST if is_named or any(verbatim) else 1
        cosines = close.get(entry, [0.0])
        place = _best_passage(words.passages, verbatim, cosines)
        score, passage = boost * words.score, passages[place] or title
        share = coverage(words.held, rarity)
        found.append(Match(entry, passage, score, share, words.held, max(cosines), place))
    return found


def blended(match: Match, best_score: float) -> float:
    """Combines the scores by words and by meaning."""
    by_words = match.score / best_score if best_score else float(not match.closeness)
    return by_words + MEANING_WEIGHT * max(0.0, match.closeness)


def coverage(held: Iterable[str], rarity: Mapping[str, float]) -> float:
    """The share of a query's weight that these terms hold, from 0 to 1."""
    return math.fsum(rarity[term] for term in held) / math.fsum(rarity.values()) if rarity else 0.0


def saturated(count: int, length: float, effect: float = _PAGE_LENGTH_EFFECT) -> float:
    """BM25's weight for a term's count. `length` is the text's length divided by the usual one."""
    return count * (_SATURATION + 1) / (count + _SATURATION * (1 - effect + effect * length))


def _candidates(
    index: Index, query: Query, frequencies: dict[str, int], scope: Condition, depth: int
) -> tuple[list[int], bool]:
    """Returns the entries to score, and whether the query is exact (so meaning adds none)."""
    together = index.matching(query.phrases, depth, scope)
    if together and (query.is_phrase or " " not in query.text):
        # `GitHub` is also written `github`.
        whole = [] if " " in query.text else [[t] for t in query.terms if t not in query.phrases[0]]
        return together + index.matching(whole, depth, scope), True
    rare = [] if query.is_phrase else rarest(frequencies, _MOST_TERMS, _MOST_POSTINGS)
    found = together + index.matching([[term] for term in rare], depth, scope)
    # Fall back to a substring, for text that the index has no term for: `=>`, `to be`, `serConf`.
    found = found or index.containing(query.text.strip("*") or query.text, depth, scope)
    return found, query.is_phrase


def rarest(frequencies: dict[str, int], most_terms: int, most_postings: int) -> list[str]:
    """Returns the rarest indexed terms within both limits. The very rarest is always included."""
    chosen: list[str] = []
    for term in sorted(filter(frequencies.__getitem__, frequencies), key=frequencies.__getitem__)[
        :most_terms
    ]:
        most_postings -= frequencies[term]
        if chosen and most_postings < 0:
            break
        chosen.append(term)
    return chosen


def _best_passage(by_words: list[float], verbatim: list[bool], cosines: list[float]) -> int:
    top = max(by_words) or 1.0

    def value(place: int) -> float:
        cosine = cosines[place] if place < len(cosines) else 0.0
        return verbatim[place] + by_words[place] / top + MEANING_WEIGHT * cosine

    return max(range(len(by_words)), key=value)


def _by_meaning(
    index: Index, query: Query, scope: Condition, embedder: Embedder
) -> dict[int, list[float]]:
    asked = embedder.embed([query.text])
    cosines = closeness(index, embedder, _titled, index.within(scope), asked)
    return {entry: column[:, 0].tolist() for entry, column in cosines.items()}


def _titled(title: str, passages: list[str]) -> list[str]:
    return [f"{title}\n{passage}" for passage in passages[:_MOST_EMBEDDED]]


class _WordScore(NamedTuple):
    score: float
    passages: list[float]
    held: frozenset[str]


def _score_words(
    terms: Terms, query: list[str], rarity: Mapping[str, float], usual_length: float
) -> _WordScore:
    title, labels, everything = terms.title.split(), terms.labels.split(), terms.weighted()
    pairs = {pair: min(rarity[term] for term in pair) for pair in pairwise(query)}

    def neighbours(text: list[str]) -> float:
        """Returns the weight of the query's word pairs that are adjacent in this text too."""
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
    # Do not show a passage that matches only through the title.
    has_a_term = (not rarity.keys().isdisjoint(line.split()) for line in passages)
    shown = [value * has_one for value, has_one in zip(scores, has_a_term, strict=True)]
    return _WordScore(score, shown, frozenset(rarity.keys() & everything))


def _bm25(terms: list[str], rarity: Mapping[str, float], length: float, effect: float) -> float:
    counts: dict[str, int] = {}
    for term in filter(rarity.__contains__, terms):
        counts[term] = counts.get(term, 0) + 1
    return sum(rarity[term] * saturated(count, length, effect) for term, count in counts.items())
