"""How closely a text's wording matches each group of short documents.

A group's score blends the TF-IDF cosine to its centroid with that to its nearest document.
Setting up only reads each group's vocabulary. Vectors are made for the few groups that a text
shares rare words with, so one text costs little however many groups there are.

How a group of documents is scored, whether by wording or by meaning.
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


_STOP_STEMS = frozenset(map(stem, STOP_WORDS))
_STOP_WEIGHT = 0.85
_PAIR_WEIGHT = 0.4
_USUAL_LIKENESS = 0.17
# The shortlist ends early once its vectors have this many keys in all.
_EFFORT = 6000
_FEWEST_SHORTLISTED = 6
_MOST_SHORTLISTED = 25
_MIN_LIKENESS = 0.45
_SYNONYM_LIKENESS = 0.5
_MAX_TEXT_WORDS = 400


class _Vector(NamedTuple):
    """A document's stems and pairs of stems. Their weights are the index's."""

    keys: tuple[str, ...]
    length: float


class _Group(NamedTuple):
    vectors: list[_Vector]
    centroid_length: float
    size: int


def vocabulary(documents: Iterable[str]) -> str:
    """The stems that some documents use, in a form that a caller can store."""
    return " ".join(sorted(set(map(stem, set(words("\n".join(documents)))))))


class WordingIndex:
    """Groups by name: the vocabulary of each, and a way to its documents."""

    def __init__(
        self, vocabularies: Mapping[str, str], documents: Callable[[str], Sequence[str]]
    ) -> None:
        self._documents = documents
        self._vocabularies = dict(vocabularies)
        self._holders: dict[str, list[str]] = defaultdict(list)
        for name, used in vocabularies.items():
            for term in used.split():
                self._holders[term].append(name)
        self._weights: dict[str, float] = {}
        self._groups: dict[str, _Group] = {}
        self._spellings: dict[str, list[tuple[float, str]]] = {}
        self._by_ends: defaultdict[str, list[str]] = defaultdict(list)
        self._changes = 0

    def update(self, name: str, used: str) -> None:
        """Take note that a group's documents have changed, and now use this vocabulary."""
        before, after = set(self._vocabularies[name].split()), set(used.split())
        for term in before - after:
            self._holders[term].remove(name)
        for term in after - before:
            self._holders[term].append(name)
        self._vocabularies[name] = used
        self._groups.pop(name, None)
        # One change hardly moves the weights of a large index, and making them anew is slow.
        self._changes += 1
        if self._changes > len(self._vocabularies) // 10:
            self._changes = 0
            for derived in (self._weights, self._groups, self._spellings, self._by_ends):
                derived.clear()

    def scores(self, text: str, also: Iterable[str] = ()) -> dict[str, float]:
        """Scores from 0 to 1 for the likeliest groups, and for those named in `also`."""
        stems = _stems(text)[:_MAX_TEXT_WORDS]
        weights = self._weigh(stems)
        length = math.hypot(*weights.values())
        for likeness, known in sorted(self._stand_ins(stems), reverse=True):
            weights.setdefault(known, likeness * self._weight(known))
        products = {
            key: weight * (weight if " " in key else self._weight(key)) / length
            for key, weight in weights.items()
        }
        names = dict.fromkeys([*self._shortlist(products), *also])
        return {name: self._score(products, self._group(name)) for name in names}

    def shared(self, name: str, terms: Iterable[str]) -> int:
        """How many of these terms a group uses."""
        return sum(name in self._holders.get(term, ()) for term in terms)

    def _weight(self, term: str) -> float:
        if term not in self._weights:
            rarity = 2 + math.log((len(self._vocabularies) + 1) / (self._spread(term) + 1))
            self._weights[term] = rarity * _STOP_WEIGHT if term in _STOP_STEMS else rarity
        return self._weights[term]

    def _weigh(self, stems: Sequence[str]) -> dict[str, float]:
        weights = {term: self._weight(term) for term in stems}
        for first, second in pairwise(stems):
            weights[f"{first} {second}"] = _PAIR_WEIGHT * (weights[first] + weights[second]) / 2
        return weights

    def _spread(self, term: str) -> int:
        return len(self._holders.get(term, ()))

    def _shortlist(self, products: Mapping[str, float]) -> Iterator[str]:
        """The groups that share the most telling words with the text."""
        common = max(len(self._vocabularies) // 8, 50)
        totals: defaultdict[str, float] = defaultdict(float)
        telling = [term for term in products if self._spread(term) and term not in _STOP_STEMS]
        for term in [term for term in telling if self._spread(term) <= common] or telling:
            for name in self._holders[term]:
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
            length = tempered(math.hypot(*centroid.values()), len(vectors), _USUAL_LIKENESS)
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

    def _stand_ins(self, stems: Sequence[str]) -> Iterator[tuple[float, str]]:
        """Known words that the text may mean without using them, with how likely that is."""
        for first, second in pairwise(stems):
            if self._spread(joined := stem(first + second)):
                yield 1.0, joined
        for term in set(stems):
            if not self._spread(term):
                yield from self._other_spellings(term)
                known = (other for other in SYNONYMS.get(term, ()) if self._spread(other))
                yield from zip(repeat(_SYNONYM_LIKENESS), known)

    def _other_spellings(self, term: str) -> list[tuple[float, str]]:
        """The known words of which an unknown one may be a typo or another form."""
        if len(term) < 4 or term in _STOP_STEMS or not term.isalpha():
            return []
        if not self._by_ends:
            for known, holders in self._holders.items():
                if holders and known not in _STOP_STEMS:
                    for end in _ends(known):
                        self._by_ends[end].append(known)
        if term not in self._spellings:
            ours = _trigrams(term)
            similar = {known for end in _ends(term) for known in self._by_ends.get(end, ())}
            liked = ((_overlap(ours, _trigrams(known)), known) for known in similar)
            self._spellings[term] = heapq.nlargest(3, (p for p in liked if p[0] >= _MIN_LIKENESS))
        return self._spellings[term]


def _stems(text: str) -> list[str]:
    return list(map(stem, words(text)))


def _ends(word: str) -> tuple[str, str]:
    return f"<{word[:3]}", f"{word[-3:]}>"


def _trigrams(word: str) -> set[str]:
    padded = f"<{word}>"
    return {padded[at : at + 3] for at in range(len(word))}


def _overlap(first: set[str], second: set[str]) -> float:
    return 2 * len(first & second) / (len(first) + len(second))
