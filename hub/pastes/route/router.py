"""Ranks the features for a paste, and picks those that are sure enough to link without asking."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from hub.pastes.route.by_background import Background, BackgroundIndex
from hub.pastes.route.matcher import IndexedProfile, Match, Matcher
from hub.pastes.understand.cues import REQUEST, simplified
from hub.pastes.understand.form import READ_LIMIT
from hub.pastes.understand.prose import paragraphs
from hub.pastes.understand.sentiment import sentiment

if TYPE_CHECKING:
    from hub.text.embeddings import Embedder

_MOST_RANKED = 10
_MOST_SENTENCES = 1000
_FEW_SENTENCES = 6
# Each sentence of a paste is another chance to be wrong, so a sentence needs a higher score.
_SENTENCE_PENALTY = 0.03
_SENTENCE_SHARE = 0.7
_LEAST_FOR_GIVEN = 0.12
_SOURCE_SCORE = 0.6
_MOST_BY_SOURCE = 2
# Cosines to a background are small. One of this size gives a score of 0.63.
_STRONG_COSINE = 0.12

_CLAUSE_JOIN = re.compile(r"; |,? but |, (?:and|while|plus|also) | and (?=(?:the|my|our|also) )")
_REFERS_BACK = re.compile(r"(?:(?:and|but|so|then|now),? )?(?:it|its|this|that|they|which)\b", re.I)


@dataclass(frozen=True)
class Routing:
    """Features with scores from 0 to 1, best first, and those to link.

    `topics` has the sentences about each sure feature, where there are several features.
    """

    ranked: list[tuple[str, float]]
    sure: list[str]
    topics: dict[str, list[str]] = field(default_factory=dict)


class _Sentence(NamedTuple):
    paragraph: int
    text: str
    match: Match


class Router:
    """Ranks features for a paste: as a whole, sentence by sentence, and by the files it names."""

    def __init__(
        self,
        profiles: Sequence[IndexedProfile],
        embedder: Embedder | None = None,
        backgrounds: Mapping[str, Background] | None = None,
    ) -> None:
        self._backgrounds = BackgroundIndex(backgrounds or {})
        self._matcher = Matcher(profiles, embedder)

    def learn(self, feature: IndexedProfile) -> None:
        """Learn a known feature's new examples, which costs far less than a new router."""
        self._matcher.learn(feature)

    def route(self, text: str, given: Sequence[str] = ()) -> Routing:
        """Rank the features. If the caller has `given` some, split the sentences among those."""
        by_paragraph = paragraphs(text)
        whole = self._matcher.match(" ".join(map(" ".join, by_paragraph)) or text)
        sentences = self._sentences(by_paragraph)
        topics = _topics(sentences)
        files = self._matcher.sources.named_in(text[:READ_LIMIT])

        scores = dict(whole.scores)
        for sentence in sentences:
            for name, score in sentence.match.scores.items():
                scores[name] = max(scores.get(name, 0.0), _SENTENCE_SHARE * score)
        for name, count in files.items():
            evidence = _SOURCE_SCORE * count / max(files.values())
            scores[name] = 1 - (1 - scores.get(name, 0.0)) * (1 - evidence)
        likeness = self._backgrounds.compare(text[:READ_LIMIT])
        for name, cosine in likeness.cosines.items():
            scores[name] = 1 - (1 - scores.get(name, 0.0)) * math.exp(-cosine / _STRONG_COSINE)

        sure = set(topics)
        is_long = sum(map(len, by_paragraph)) > _FEW_SENTENCES
        if whole.sure and not (is_long and whole.sure in self._matcher.names.of_one_word):
            sure.add(whole.sure)
        if len(files) <= _MOST_BY_SOURCE:  # A trace that runs through many settles nothing.
            sure.update(files)
        if len(sure) == 1:
            sure -= likeness.outdone  # It is named in passing, in a text about something else.
        if likeness.sure and scores[likeness.sure] == max(scores.values()):
            sure.add(likeness.sure)
        if given:
            topics = _topics(sentences, given)
        order = sorted(scores, key=lambda name: (-scores[name], name))
        return Routing(
            ranked=[(n, round(scores[n], 3)) for n in order[:_MOST_RANKED] if scores[n] > 0],
            sure=[name for name in order if name in sure],
            topics=topics if len(given or sure) > 1 else {},
        )

    def _sentences(self, by_paragraph: Sequence[Sequence[str]]) -> list[_Sentence]:
        """Return each sentence with its match, or nothing if one sentence is the whole paste."""
        pieces = [
            (at, piece) for at, some in enumerate(by_paragraph) for piece in self._pieces(some)
        ]
        if len(pieces) < 2:
            return []
        sentences = [
            _Sentence(at, piece, self._matcher.match(piece, _SENTENCE_PENALTY))
            for at, piece in pieces[:_MOST_SENTENCES]
        ]
        if len(sentences) <= _FEW_SENTENCES:
            return sentences
        uses = Counter(sentence.match.sure for sentence in sentences)
        return [s for s in sentences if uses[s.match.sure] > 1 or not self._is_aside(s)]

    def _pieces(self, sentences: Iterable[str]) -> Iterator[str]:
        """Yield the sentences. One that names several features is split into its clauses."""
        for sentence in sentences:
            clauses = _CLAUSE_JOIN.split(sentence)
            names_several = len(clauses) > 1 and len(self._matcher.names.named_in(sentence)) > 1
            yield from clauses if names_several else [sentence]

    def _is_aside(self, sentence: _Sentence) -> bool:
        """Say whether a word like "search" is used in passing: with no opinion or request."""
        return (
            sentence.match.sure in self._matcher.names.of_one_word
            and sentiment(sentence.text) == "neutral"
            and not REQUEST.search(simplified(sentence.text))
        )


def _topics(sentences: list[_Sentence], given: Sequence[str] = ()) -> dict[str, list[str]]:
    """Group the sure sentences by feature, each with the sentences that continue it."""
    topics: dict[str, list[str]] = {}
    subject, paragraph = None, -1
    for sentence in sentences:
        refers_back = sentence.match.best == subject or _REFERS_BACK.match(sentence.text)
        goes_on = sentence.paragraph == paragraph and refers_back
        subject = _subject(sentence.match, given) or (subject if goes_on else None)
        paragraph = sentence.paragraph
        if subject:
            topics.setdefault(subject, []).append(sentence.text)
    return topics


def _subject(match: Match, given: Sequence[str]) -> str | None:
    """Return a sentence's feature. A feature that the caller gave needs less evidence."""
    if match.best and match.best in given and match.scores[match.best] >= _LEAST_FOR_GIVEN:
        return match.best
    return match.sure
