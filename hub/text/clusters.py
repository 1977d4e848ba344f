"""Groups of texts that say the same thing, each with the words that it is about."""

import heapq
import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

from hub.text.gist import VAGUE
from hub.text.words import STOP_WORDS, stem, terms, words

_Vector = dict[str, float]

_TEXT_LENGTH = 400
_SHORT_TERMS = frozenset(terms("ads ai ui ux os pc tv qr"))
_MIN_CLOSENESS = 0.46
_CENTROID_TERMS = 12
_ROUNDS = 3
# Seeds are tried from the most typical text down, and this many keep the time linear.
_MOST_SEEDS = 400
_LABEL_WORDS = 3
# Texts that share one of these are about the same thing, whatever else they say.
_GRIEVANCES = frozenset(
    terms("crash freeze hang slow lag battery login password price expensive ads spam refund")
)
_GRIEVANCE_WEIGHT = 2
# And these make no theme, however often they come.
_FILLERS = VAGUE.union(
    terms("""
    definitely especially extremely absolutely totally completely overall little big better wish
    allow option feature function rate day week month year last next several except instead
    however although without already almost often sometimes usually probably maybe seem happen
    """)
)


class Cluster(NamedTuple):
    """`members` are places in the list of texts, the most typical first."""

    label: str
    members: list[int]


def clusters(texts: Sequence[str], subject: str = "") -> list[Cluster]:
    """Clusters of two texts or more, largest first. The words of `subject` unite nothing."""
    texts = [text[:_TEXT_LENGTH] for text in texts]
    vectors = _vectors(texts, _FILLERS.union(terms(subject)))
    free: defaultdict[str, dict[int, float]] = defaultdict(dict)
    for at, vector in enumerate(vectors):
        for term, weight in vector.items():
            free[term][at] = weight
    totals = {term: sum(holders.values()) for term, holders in free.items()}
    typicality = [sum(w * (totals[term] - w) for term, w in vector.items()) for vector in vectors]

    found: list[Cluster] = []
    taken: set[int] = set()
    seeds = sorted(range(len(texts)), key=lambda at: -typicality[at])
    for seed in islice((at for at in seeds if at not in taken), _MOST_SEEDS):
        members, centroid = _grow(vectors[seed], vectors, free)
        if len(members) > 1:
            found.append(Cluster(_label([texts[at] for at in members], centroid), members))
            taken.update(members)
            for at in members:
                for term in vectors[at]:
                    del free[term][at]
    return sorted(found, key=lambda cluster: -len(cluster.members))


def _vectors(texts: Sequence[str], ignored: frozenset[str]) -> list[_Vector]:
    bags = [sorted(set(filter(_is_telling, terms(text))) - ignored) for text in texts]
    spread = Counter(term for bag in bags for term in bag)
    # A word that only one text has cannot unite it with another, and should hardly part them.
    weights = {
        term: (2 + math.log(len(texts) / count)) * (0.4 if count == 1 else 1)
        for term, count in spread.items()
    }
    for term in _GRIEVANCES.intersection(weights):
        weights[term] *= _GRIEVANCE_WEIGHT
    return [_unit({term: weights[term] for term in bag}) for bag in bags]


def _is_telling(term: str) -> bool:
    return len(term) > 2 or not term.isascii() or term in _SHORT_TERMS


def _grow(
    seed: _Vector, vectors: list[_Vector], free: dict[str, dict[int, float]]
) -> tuple[list[int], _Vector]:
    """The free texts that are close to the seed, and then to what those have in common."""
    centroid = seed
    members: list[int] = []
    for _ in range(_ROUNDS):
        closeness: defaultdict[int, float] = defaultdict(float)
        for term in heapq.nlargest(_CENTROID_TERMS, centroid, key=centroid.__getitem__):
            for at, weight in free[term].items():
                closeness[at] += weight * centroid[term]
        close = (at for at, value in closeness.items() if value >= _MIN_CLOSENESS)
        members = sorted(close, key=lambda at: (-closeness[at], at))
        if len(members) < 2:
            break
        centroid = _shared(vectors[at] for at in members)
    return members, centroid


def _shared(vectors: Iterable[_Vector]) -> _Vector:
    """The centroid, over the terms that more than one of the vectors has."""
    weights: defaultdict[str, list[float]] = defaultdict(list)
    for vector in vectors:
        for term, weight in vector.items():
            weights[term].append(weight)
    return _unit({term: sum(some) for term, some in weights.items() if len(some) > 1})


def _unit(vector: _Vector) -> _Vector:
    length = math.hypot(*vector.values())
    return {term: weight / length for term, weight in vector.items()}


def _label(texts: list[str], centroid: _Vector) -> str:
    """The leading words as the texts spell them, joined where the texts join them."""
    best = heapq.nlargest(_LABEL_WORDS, centroid, key=centroid.__getitem__)
    leading = [term for term in best if centroid[term] >= centroid[best[0]] / 2]
    said = [[word for word in words(text) if word not in STOP_WORDS] for text in texts]
    spellings = Counter(word for text in said for word in text if stem(word) in leading)
    spelling = {stem(word): word for word, _ in reversed(spellings.most_common())}
    pairs = Counter(pair for text in said for pair in pairwise(map(stem, text)))
    order = [term for term in dict.fromkeys(map(stem, said[0])) if term in leading]
    order += [term for term in leading if term not in order]
    label = spelling[order[0]]
    for before, term in pairwise(order):
        label += (" " if 2 * pairs[before, term] >= len(texts) else ", ") + spelling[term]
    return label
