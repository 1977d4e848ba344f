"""Which features a text is about, and which of those are sure enough to link unasked."""

from __future__ import annotations

import heapq
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from hub.text.layout import READ_LIMIT
from hub.text.mentions import Names, Sources
from hub.text.prose import paragraphs
from hub.text.wording import WordingIndex
from hub.text.words import terms

if TYPE_CHECKING:
    from hub.text.embedding import Embedder
    from hub.text.meaning import MeaningIndex

MOST_EXAMPLES = 20
_EXAMPLE_LENGTH = 300
_TEXT_LENGTH = 1200
_MOST_RANKED = 10
_MOST_SENTENCES = 1000

_WORDING_SHARE = 0.4
# A feature is sure when its score, less half the runner-up's, reaches the bar.
_WORDING_BAR = 0.31
_BLENDED_BAR = 0.3
# Each sentence of a long text is another chance to be wrong, so one alone must do better.
_SENTENCE_HANDICAP = 0.03
# A feature that the text names needs only this lead: the runner-up has at most this share.
_NAMED_RIVAL_SHARE = 0.6
_SOURCE_SCORE = 0.6
_MOST_BY_SOURCE = 2

# Addresses, and the masks that stand for personal data, say nothing of the subject.
_NOISE = re.compile(r"https?://\S+|<[a-z_ ]{2,20}>|\[(?:redacted|masked)[^\[\]]{0,40}\]", re.I)
_CLAUSE_JOIN = re.compile(r"; |,? but |, (?:and|while|plus|also) | and (?=(?:the|my|our|also) )")
_REFERS_BACK = re.compile(r"(?:(?:and|but|so|then|now),? )?(?:it|its|this|that|they|which)\b", re.I)


@dataclass(frozen=True)
class Profile:
    """What is known of a feature. `examples` are texts confirmed for it, newest first."""

    name: str
    title: str
    aliases: Sequence[str] = ()
    text: str = ""
    code: Sequence[str] = ()
    examples: Sequence[str] = ()


@dataclass(frozen=True)
class Routing:
    """Features with scores from 0 to 1, best first, and those to link.

    `topics` has the sentences about each sure feature, where there are several features.
    """

    ranked: list[tuple[str, float]]
    sure: list[str]
    topics: dict[str, list[str]] = field(default_factory=dict)


class _Match(NamedTuple):
    scores: dict[str, float]
    best: str | None
    is_sure: bool


class Router:
    """Ranks features for a text, by their words and, given an embedder, their meaning."""

    def __init__(self, profiles: Iterable[Profile], embedder: Embedder | None = None) -> None:
        self._names = Names()
        self._sources = Sources()
        self._described: dict[str, list[str]] = {}
        self._examples: dict[str, list[str]] = {}
        for profile in profiles:
            self._register(profile)
        groups = {name: self._documents(name) for name in self._described}
        self._wording = WordingIndex(groups)
        self._meaning: MeaningIndex | None = None
        if embedder and groups:
            from hub.text import meaning

            self._meaning = meaning.MeaningIndex(embedder, groups)

    def learn(self, name: str, example: str) -> None:
        """Take in a text that someone has just confirmed for a feature."""
        self._examples[name] = _kept([example, *self._examples[name]])
        self._wording.put(name, self._documents(name))
        if self._meaning:
            self._meaning.put(name, self._documents(name))

    def route(self, text: str) -> Routing:
        """Rank the features for the text as a whole, and for each of its sentences."""
        said = paragraphs(text)
        sentences = [sentence for paragraph in said for sentence in paragraph]
        whole = self._match(" ".join(sentences) or text[:_TEXT_LENGTH])
        scores = dict(whole.scores)
        topics: dict[str, list[str]] = {}
        pieces = [(at, piece) for at, some in enumerate(said) for piece in self._pieces(some)]
        if len(pieces) > 1:
            topics = self._topics(pieces[:_MOST_SENTENCES], scores)
        sure = {*topics, *self._by_source(text, scores)}
        if whole.best and whole.is_sure:
            sure.add(whole.best)
        order = heapq.nlargest(
            max(_MOST_RANKED, len(sure)), sorted(scores), key=lambda n: (n in sure, scores[n])
        )
        return Routing(
            ranked=_descending([(name, scores[name]) for name in order if scores[name] > 0]),
            sure=[name for name in order if name in sure],
            topics={name: topics[name] for name in order if name in topics and len(sure) > 1},
        )

    def _register(self, profile: Profile) -> None:
        names = [profile.title, *profile.aliases]
        if not set(terms(profile.name)) <= set(terms(profile.title)):
            names.append(profile.name.replace("-", " "))
        opening, _, rest = profile.text[:_TEXT_LENGTH].strip().partition(". ")
        self._names.add(profile.name, names)
        self._sources.add(profile.name, profile.code)
        self._described[profile.name] = [*names, *filter(None, (opening, rest))]
        self._examples[profile.name] = _kept(profile.examples)

    def _documents(self, name: str) -> list[str]:
        return self._described[name] + self._examples[name]

    def _pieces(self, sentences: Iterable[str]) -> Iterator[str]:
        """The sentences, with those that name several features cut into their clauses."""
        for sentence in sentences:
            clauses = _CLAUSE_JOIN.split(sentence)
            names_several = len(clauses) > 1 and len(self._names.named_in(sentence)) > 1
            yield from clauses if names_several else [sentence]

    def _topics(
        self, pieces: list[tuple[int, str]], scores: dict[str, float]
    ) -> dict[str, list[str]]:
        """Give each sentence to the feature that it is about, and raise `scores` by the way."""
        matches = [self._match(piece, _SENTENCE_HANDICAP) for _, piece in pieces]
        topics: dict[str, list[str]] = {m.best: [] for m in matches if m.best and m.is_sure}
        last: tuple[int, str] | None = None
        for (paragraph, piece), match in zip(pieces, matches, strict=True):
            for name, score in match.scores.items():
                scores[name] = max(scores.get(name, 0.0), score * (1 if match.is_sure else 0.7))
            going_on = last[1] if last and last[0] == paragraph else None
            goes_on = match.best == going_on or _REFERS_BACK.match(piece)
            subject = match.best if match.is_sure else going_on if goes_on else None
            if subject:
                topics[subject].append(piece)
            last = (paragraph, subject) if subject else None
        return topics

    def _by_source(self, text: str, scores: dict[str, float]) -> list[str]:
        """Raise the features whose files the text names. A trace through many settles nothing."""
        named = self._sources.named_in(text[:READ_LIMIT])
        for name, count in named.items():
            evidence = _SOURCE_SCORE * count / max(named.values())
            scores[name] = 1 - (1 - scores.get(name, 0.0)) * (1 - evidence)
        return list(named) if len(named) <= _MOST_BY_SOURCE else []

    def _match(self, text: str, handicap: float = 0.0) -> _Match:
        text = _NOISE.sub(" ", text[: 4 * _TEXT_LENGTH])
        substance = set(terms(text))
        if not substance:
            return _Match({}, None, False)
        named = self._names.named_in(text)
        scores = self._scores(text, named)
        if not scores:
            return _Match({}, None, False)
        best = max(scores, key=scores.__getitem__)
        rival = max((score for name, score in scores.items() if name != best), default=0.0)
        bar = (_BLENDED_BAR if self._meaning else _WORDING_BAR) + handicap
        stands_out = len(substance) > 1 and scores[best] - rival / 2 >= bar
        is_named = named == [best] and rival <= _NAMED_RIVAL_SHARE * scores[best]
        return _Match(scores, best, stands_out or is_named)

    def _scores(self, text: str, named: list[str]) -> dict[str, float]:
        if not self._meaning:
            return self._wording.scores(text, named)
        meaning = self._meaning.scores(text)
        closest = heapq.nlargest(_MOST_RANKED, meaning, key=meaning.__getitem__)
        return {
            name: _WORDING_SHARE * score + (1 - _WORDING_SHARE) * meaning[name]
            for name, score in self._wording.scores(text, [*named, *closest]).items()
        }


def _kept(examples: Sequence[str]) -> list[str]:
    return [_NOISE.sub(" ", example[:_EXAMPLE_LENGTH]) for example in examples[:MOST_EXAMPLES]]


def _descending(ranked: list[tuple[str, float]]) -> list[tuple[str, float]]:
    """Scores rounded, and none above the one before: a sure feature outranks a doubtful one."""
    ceiling = 1.0
    return [(name, round(ceiling := min(ceiling, score), 3)) for name, score in ranked]
