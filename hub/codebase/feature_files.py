"""Decide which of a change's files belongs to which of its features."""

import functools
import posixpath
import re
from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from hub.codebase import file_kinds
from hub.codebase.repository import Repository
from hub.text.words import terms

_GENERIC_TERMS = frozenset(terms("src lib test spec index main mod core util add fix support"))
_CODE_SPAN = re.compile(r"`([^`\n]{1,200})`")
_IDENTIFIER = re.compile(r"[A-Za-z_][\w-]{3,}+")
_FEW_FEATURES = 3


class Topic(NamedTuple):
    name: str  # The words that name a feature.
    spec: str = ""  # The change's requirements for the feature.


def share_out(
    repository: Repository, weights: Mapping[str, float], topics: Mapping[str, Topic], main: str
) -> dict[str, dict[str, float]]:
    """Give each file to the features that its path resembles, or whose spec quotes its code.

    The rest go to the main feature and, if the features are few, to any that has no source yet.
    """
    by_name = _by_name(weights, topics)
    by_code = by_quoted_code(repository, weights, topics) if len(topics) > 1 else {}
    shares: dict[str, dict[str, float]] = {feature: {} for feature in topics}
    for (feature, path), likeness in (by_code | by_name).items():
        shares[feature][path] = weights[path] * (1 + likeness)
    claimed = {path for share in shares.values() for path in share}
    for feature, share in shares.items():
        if feature == main or (
            len(topics) <= _FEW_FEATURES and all(map(file_kinds.is_test, share))
        ):
            rest = weights.keys() - claimed
            if not rest and not share:
                rest = set(weights)
            share.update({path: weights[path] / len(topics) for path in rest})
    return shares


def is_named_after(path: str, topic: str) -> bool:
    """Whether the topic has every word of the file's name."""
    own = _file_name_terms(path)
    return bool(own) and own <= set(terms(topic))


@functools.lru_cache(maxsize=256)  # Most changes touch the same few large files.
def _identifiers(code: str) -> frozenset[str]:
    return frozenset(_IDENTIFIER.findall(code))


def _file_name_terms(path: str) -> set[str]:
    return set(terms(posixpath.basename(path).partition(".")[0])) - _GENERIC_TERMS


def _by_name(
    paths: Mapping[str, float], topics: Mapping[str, Topic]
) -> dict[tuple[str, str], float]:
    """Score each file's best features by the words that its path shares with their names.

    A word counts double in the file's own name, and less if several features have it.
    """
    names = {feature: set(terms(topic.name)) - _GENERIC_TERMS for feature, topic in topics.items()}
    spread = Counter(term for name in names.values() for term in name)
    found: dict[tuple[str, str], float] = {}
    for path in paths:
        own, folders = _file_name_terms(path), set(terms(" ".join(path.split("/")[-3:-1])))
        worth = dict.fromkeys(folders, 1) | dict.fromkeys(own, 2)
        likeness = {
            feature: sum(worth.get(term, 0) / spread[term] for term in name)
            for feature, name in names.items()
        }
        best = max(likeness.values())
        found |= {(feature, path): best for feature in names if likeness[feature] == best >= 1}
    return found


def by_quoted_code(
    repository: Repository, paths: Mapping[str, float], topics: Mapping[str, Topic]
) -> dict[tuple[str, str], float]:
    """Score files by how much of a spec's backticked code they hold. Rare words count most."""
    quoted = {
        feature: set(_IDENTIFIER.findall(" ".join(_CODE_SPAN.findall(topic.spec))))
        for feature, topic in topics.items()
    }
    wanted = set().union(*quoted.values())
    sources = [path for path in paths if wanted and not file_kinds.is_test(path)]
    held = {path: wanted & _identifiers(repository.read(path)) for path in sources}
    spread = Counter(word for words in held.values() for word in words)
    found: dict[tuple[str, str], float] = {}
    for feature, words in quoted.items():
        scores = {path: sum(1 / spread[w] for w in sorted(words & held[path])) for path in held}
        best = max(scores.values(), default=0)
        found |= {(feature, p): s / best for p, s in scores.items() if s >= max(0.5, 0.6 * best)}
    return found
