"""Scores one passage against each feature, and decides whether one feature is a sure match."""

from __future__ import annotations

import heapq
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from hub.pastes.route.by_name import Names, Sources
from hub.pastes.route.by_words import WordingIndex, vocabulary
from hub.text.words import terms

if TYPE_CHECKING:
    from hub.pastes.route.by_embedding import MeaningIndex
    from hub.text.embeddings import Embedder

MOST_EXAMPLES = 20
_EXAMPLE_LENGTH = 300
_DESCRIPTION_LENGTH = 1200
_PASSAGE_LENGTH = 4000
_CLOSEST_IN_MEANING = 10

_WORDING_SHARE = 0.4
# A feature is sure when its score, less half the runner-up's, reaches this threshold.
_THRESHOLD = 0.3
# One word in common is weak evidence: "change my address" is not about "Change PIN".
_ONE_WORD_PENALTY = 0.1
# It is also sure when no other is named, and the runner-up has at most this share of its score.
_NAMED_RIVAL_SHARE = 0.6

# Addresses, and the masks that stand for personal data, say nothing of the subject.
_NOISE = re.compile(r"https?://\S+|<[a-z_ ]{2,20}>|\[(?:redacted|masked)[^\[\]]{0,40}\]", re.I)


@dataclass(frozen=True)
class Profile:
    """What is known of a feature. `examples` are texts confirmed for it, newest first."""

    name: str
    title: str
    aliases: Sequence[str] = ()
    text: str = ""
    code: Sequence[str] = ()
    examples: Sequence[str] = ()
    capabilities: Sequence[str] = ()
    linked_files: Sequence[str] = ()  # The project's documents that its page links to.


class IndexedProfile(NamedTuple):
    """A profile split into documents and stems. It is slow to make, so it is cached as JSON."""

    name: str
    names: list[str]
    code: list[str]
    documents: list[str]
    vocabulary: str
    capabilities: list[str]
    linked_files: list[str]


def index_profile(profile: Profile) -> IndexedProfile:
    names = [profile.title, *profile.aliases]
    # "PayPal" is two words, and "paypal" one.
    names += [name.lower() for name in names if terms(name.lower()) != terms(name)]
    if not set(terms(profile.name)) <= {*terms(profile.title), *terms(profile.title.lower())}:
        names.append(profile.name.replace("-", " "))
    opening, _, rest = profile.text[:_DESCRIPTION_LENGTH].strip().partition(". ")
    examples = [example[:_EXAMPLE_LENGTH] for example in profile.examples[:MOST_EXAMPLES]]
    documents = names + [_NOISE.sub(" ", text) for text in (opening, rest, *examples) if text]
    return IndexedProfile(
        profile.name,
        names,
        list(profile.code),
        documents,
        vocabulary(documents),
        list(profile.capabilities),
        list(profile.linked_files),
    )


class Match(NamedTuple):
    """Scores for the likeliest features. `sure` equals `best` if that feature has a clear lead."""

    scores: dict[str, float]
    best: str | None = None
    sure: str | None = None


class Matcher:
    """The features, indexed by their words and, given an embedder, by their meaning."""

    def __init__(self, profiles: Sequence[IndexedProfile], embedder: Embedder | None) -> None:
        self.names = Names({feature.name: feature.names for feature in profiles})
        self.sources = Sources({feature.name: feature.code for feature in profiles})
        self._documents = {feature.name: feature.documents for feature in profiles}
        vocabularies = {feature.name: feature.vocabulary for feature in profiles}
        self._wording = WordingIndex(vocabularies, self._documents.__getitem__)
        self._meaning: MeaningIndex | None = None
        if embedder and profiles:
            from hub.pastes.route import by_embedding

            self._meaning = by_embedding.MeaningIndex(embedder, self._documents)

    def learn(self, feature: IndexedProfile) -> None:
        if feature.documents != self._documents[feature.name]:
            self._documents[feature.name] = feature.documents
            self._wording.update(feature.name, feature.vocabulary)
            if self._meaning:
                self._meaning.put(feature.name, feature.documents)

    def match(self, passage: str, penalty: float = 0.0) -> Match:
        passage = _NOISE.sub(" ", passage[:_PASSAGE_LENGTH])
        if not any(map(str.isalnum, passage)):
            return Match({})
        content_terms = set(terms(passage))
        named = self.names.named_in(passage)
        scores = self._scores(passage, named)
        if not scores:
            return Match({})
        best = max(scores, key=scores.__getitem__)
        rival = max((score for name, score in scores.items() if name != best), default=0.0)
        if not self._meaning and self._wording.shared(best, content_terms) < 2:
            penalty += _ONE_WORD_PENALTY
        stands_out = len(content_terms) > 1 and scores[best] - rival / 2 >= _THRESHOLD + penalty
        is_named = named == [best] and rival <= _NAMED_RIVAL_SHARE * scores[best]
        return Match(scores, best, best if stands_out or is_named else None)

    def _scores(self, passage: str, named: list[str]) -> dict[str, float]:
        if not self._meaning:
            return self._wording.scores(passage, named)
        by_embedding = self._meaning.scores(passage)
        closest = heapq.nlargest(_CLOSEST_IN_MEANING, by_embedding, key=by_embedding.__getitem__)
        return {
            name: _WORDING_SHARE * score + (1 - _WORDING_SHARE) * by_embedding[name]
            for name, score in self._wording.scores(passage, [*named, *closest]).items()
        }
