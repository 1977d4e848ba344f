"""Scores how closely a text's wording matches each group of short documents.

A group's score blends the TF-IDF cosine to its centroid with that to its nearest document.
Setting up only reads each group's vocabulary. Vectors are made for the few groups that a text
shares rare words with, so one text costs little however many groups there are. `by_embedding.py`
scores its groups with the same `blend` and `adjusted_length`.
"""

import heapq
import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import pairwise, repeat
from typing import NamedTuple

from hub.text.synonyms import SYNONYMS
from hub.text.words import STOP_WORDS, stem, words

_NEAREST_SHARE = 0.3
_ADJUSTMENT = 0.5
_MOST_COUNTED = 10
_STOP_STEMS = frozenset(map(stem, STOP_WORDS))
_STOP_WEIGHT = 0.85
_PAIR_WEIGHT = 0.4
_USUAL_SIMILARITY = 0.17
# The shortlist ends early once its vectors have this many keys in all.
_EFFORT = 6000
_FEWEST_SHORTLISTED = 6
_MOST_SHORTLISTED = 25
_MIN_SIMILARITY = 0.45
_SYNONYM_SIMILARITY = 0.5
_MAX_TEXT_WORDS = 400


class _Vector(NamedTuple):
    """A document's stems and pairs of stems. Their weights are the index's."""

    keys: tuple[str, ...]
    length: float


class _Group(NamedTuple):
    vectors: list[_Vector]
    centroid_length: float
    size: int


class WordingIndex:
    """Groups by name: the vocabulary of each, and a function that returns its documents."""

    def __init__(
        self, vocabularies: Mapping[str, str], documents: Callable[[str], Sequence[str]]
    ) -> None:
        self._documents = documents
        self._vocabularies = dict(vocabularies)
        self._groups_using: dict[str, list[str]] = defaultdict(list)
        for name, used in vocabularies.items():
            for term in used.split():
                self._groups_using[term].append(name)
        self._weights: dict[str, float] = {}
        self._groups: dict[str, _Group] = {}
        self._spellings: dict[str, list[tuple[float, str]]] = {}
        self._by_ends: defaultdict[str, list[str]] = defaultdict(list)
        self._changes = 0

    def update(self, name: str, used: str) -> None:
        """Record the new vocabulary of a group whose documents have changed."""
        before, after = set(self._vocabularies[name].split()), set(used.split())
        for term in before - after:
            self._groups_using[term].remove(name)
        for term in after - before:
            self._groups_using[term].append(name)
        self._vocabularies[name] = used
        self._groups.pop(name, None)
        # One change hardly moves the weights of a large index, and making them anew is slow.
        self._changes += 1
        if self._changes > len(self._vocabularies) // 10:
            self._changes = 0
            for derived in (self._weights, self._groups, self._spellings, self._by_ends):
                derived.clear()

    def scores(self, text: str, also: Iterable[str] = ()) -> dict[str, float]:
        """Return scores from 0 to 1 for the likeliest groups, and for those named in `also`."""
        stems = _stems(text)[:_MAX_TEXT_WORDS]
        weights = self._weigh(stems)
        length = math.hypot(*weights.values())
        for similarity, known in sorted(self._near_words(stems), reverse=True):
            weights.setdefault(known, similarity * self._weight(known))
        products = {
            key: weight * (weight if " " in key else self._weight(key)) / length
            for key, weight in weights.items()
        }
        names = dict.fromkeys([*self._shortlist(products), *also])
        return {name: self._score(products, self._group(name)) for name in names}

    def shared(self, name: str, terms: Iterable[str]) -> int:
        """Count how many of these terms a group uses."""
        return sum(name in self._groups_using.get(term, ()) for term in terms)

    def _weight(self, term: str) -> float:
        if term not in self._weights:
            rarity = 2 + math.log((len(self._vocabularies) + 1) / (self._group_count(term) + 1))
            self._weights[term] = rarity * _STOP_WEIGHT if term in _STOP_STEMS else rarity
        return self._weights[term]

    def _weigh(self, stems: Sequence[str]) -> dict[str, float]:
        weights = {term: self._weight(term) for term in stems}
        for first, second in pairwise(stems):
            weights[f"{first} {second}"] = _PAIR_WEIGHT * (weights[first] + weights[second]) / 2
        return weights

    def _group_count(self, term: str) -> int:
        return len(self._groups_using.get(term, ()))

    def _shortlist(self, products: Mapping[str, float]) -> Iterator[str]:
        """Yield the groups that share the most informative words with the text."""
        common = max(len(self._vocabularies) // 8, 50)
        totals: defaultdict[str, float] = defaultdict(float)
        informative = [
            term for term in products if self._group_count(term) and term not in _STOP_STEMS
        ]
        for term in [
            term for term in informative if self._group_count(term) <= common
        ] or informative:
            for name in self._groups_using[term]:
                totals[name] += products[term]
        # A group with many words shares some with any text.
        ranks = [(-total / len(self._vocabularies[n]) ** 0.25, n) for n, total in totals.items()]
        effort = 0
        for place, (_, name) in enumerate(heapq.nsmallest(_MOST_SHORTLISTED, ranks), 1):
            yield name
            effort += self._group(name).size
            if effort > _EFFORT and place >= _FEWEST_SHORTLISTED:
                return

    def _group(self, name: str) -> _Group:
        if name not in self._groups:
            vectors = []
            centroid: defaultdict[str, float] = defaultdict(float)
            for document in self._documents(name):
                if weights := self._weigh(_stems(document)):
                    length = math.hypot(*weights.values())
                    vectors.append(_Vector(tuple(weights), length))
                    for key, weight in weights.items():
                        centroid[key] += weight / length
            size = sum(len(vector.keys) for vector in vectors)
            length = adjusted_length(
                math.hypot(*centroid.values()), len(vectors), _USUAL_SIMILARITY
            )
            self._groups[name] = _Group(vectors, length, size)
        return self._groups[name]

    @staticmethod
    def _score(products: Mapping[str, float], group: _Group) -> float:
        if not group.vectors:
            return 0.0
        cosines = [
            sum(map(products.get, keys, repeat(0.0))) / length for keys, length in group.vectors
        ]
        return blend(sum(cosines) / group.centroid_length, max(cosines))

    def _near_words(self, stems: Sequence[str]) -> Iterator[tuple[float, str]]:
        """Yield known words that the text may mean but does not use, each with its similarity."""
        for first, second in pairwise(stems):
            if self._group_count(joined := stem(first + second)):
                yield 1.0, joined
        for term in set(stems):
            if not self._group_count(term):
                yield from self._other_spellings(term)
                known = (other for other in SYNONYMS.get(term, ()) if self._group_count(other))
                yield from zip(repeat(_SYNONYM_SIMILARITY), known)

    def _other_spellings(self, term: str) -> list[tuple[float, str]]:
        """Return the known words that an unknown word may be a typo or another form of."""
        if len(term) < 4 or term in _STOP_STEMS or not term.isalpha():
            return []
        if not self._by_ends:
            for known, groups in self._groups_using.items():
                if groups and known not in _STOP_STEMS:
                    for end in _ends(known):
                        self._by_ends[end].append(known)
        if term not in self._spellings:
            ours = _trigrams(term)
            similar = {known for end in _ends(term) for known in self._by_ends.get(end, ())}
            liked = ((_overlap(ours, _trigrams(known)), known) for known in similar)
            self._spellings[term] = heapq.nlargest(3, (p for p in liked if p[0] >= _MIN_SIMILARITY))
        return self._spellings[term]


def vocabulary(documents: Iterable[str]) -> str:
    """Return the stems that some documents use, in a form that a caller can store."""
    return " ".join(sorted(set(map(stem, set(words("\n".join(documents)))))))


def blend(to_centroid: float, to_nearest: float) -> float:
    """Return a score from 0 to 1, from the cosines to a centroid and to the nearest document."""
    return min(max((1 - _NEAREST_SHARE) * to_centroid + _NEAREST_SHARE * to_nearest, 0.0), 1.0)


def adjusted_length(length: float, count: int, usual_similarity: float) -> float:
    """Return the length of a sum of `count` unit vectors, adjusted for how alike they are.

    A text that belongs to a group of varied documents is never very close to its centroid, so
    such a group is judged more gently than one whose documents all say the same.
    """
    if count < 2:
        return length
    similarity = max(0.0, (length**2 - count) / (count * (count - 1)))
    others = min(count - 1, _MOST_COUNTED)
    return length * math.pow(
        (1 + others * similarity) / (1 + others * usual_similarity), _ADJUSTMENT
    )


def _stems(text: str) -> list[str]:
    return list(map(stem, words(text)))


def _ends(word: str) -> tuple[str, str]:
    return f"<{word[:3]}", f"{word[-3:]}>"


def _trigrams(word: str) -> set[str]:
    padded = f"<{word}>"
    return {padded[at : at + 3] for at in range(len(word))}


def _overlap(first: set[str], second: set[str]) -> float:
    return 2 * len(first & second) / (len(first) + len(second))
