"""How well one passage matches each feature, and whether one of them stands out."""

from __future__ import annotations

import heapq
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from hub.text.mentions import Names, Sources, short_names
from hub.text.wording import WordingIndex
from hub.text.words import terms

if TYPE_CHECKING:
    from hub.text.embedding import Embedder
    from hub.text.meaning import MeaningIndex

MOST_EXAMPLES = 20
_EXAMPLE_LENGTH = 300
_DESCRIPTION_LENGTH = 1200
_PASSAGE_LENGTH = 4000
_CLOSEST_IN_MEANING = 10

_WORDING_SHARE = 0.4
# A feature is sure when its score, less half the runner-up's, reaches the bar.
_BAR = 0.3
# Or when the passage names it alone, and the runner-up has at most this share of its score.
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


class Match(NamedTuple):
    """Scores for the likeliest features. `sure` is `best` again, if that one stands out."""

    scores: dict[str, float]
    best: str | None = None
    sure: str | None = None


class Matcher:
    """The features, indexed by their words and, given an embedder, by their meaning."""

    def __init__(self, profiles: Iterable[Profile], embedder: Embedder | None) -> None:
        self.names = Names()
        self.sources = Sources()
        self.one_word_titles: set[str] = set()
        self._described: dict[str, list[str]] = {}
        self._examples: dict[str, list[str]] = {}
        for profile in profiles:
            self._register(profile)
        titles = {name: described[0] for name, described in self._described.items()}
        for name, short in short_names(titles).items():
            self.names.add_short_name(name, short)
        groups = {name: self._documents(name) for name in self._described}
        self._wording = WordingIndex(groups)
        self._meaning: MeaningIndex | None = None
        if embedder and groups:
            from hub.text import meaning

            self._meaning = meaning.MeaningIndex(embedder, groups)

    def learn(self, name: str, examples: Sequence[str]) -> None:
        self._examples[name] = _kept(examples)
        self._wording.put(name, self._documents(name))
        if self._meaning:
            self._meaning.put(name, self._documents(name))

    def match(self, passage: str, handicap: float = 0.0) -> Match:
        passage = _NOISE.sub(" ", passage[:_PASSAGE_LENGTH])
        substance = set(terms(passage))
        named = self.names.named_in(passage)
        scores = self._scores(passage, named) if substance else {}
        if not scores:
            return Match({})
        best = max(scores, key=scores.__getitem__)
        rival = max((score for name, score in scores.items() if name != best), default=0.0)
        stands_out = len(substance) > 1 and scores[best] - rival / 2 >= _BAR + handicap
        is_named = named == [best] and rival <= _NAMED_RIVAL_SHARE * scores[best]
        return Match(scores, best, best if stands_out or is_named else None)

    def _register(self, profile: Profile) -> None:
        title = terms(profile.title)
        names = [profile.title, *profile.aliases]
        # "PayPal" is two words, and "paypal" one.
        names += [name.lower() for name in names if terms(name.lower()) != terms(name)]
        if not set(terms(profile.name)) <= {*title, *terms(profile.title.lower())}:
            names.append(profile.name.replace("-", " "))
        if len(title) == 1:
            self.one_word_titles.add(profile.name)
        self.names.add(profile.name, names)
        self.sources.add(profile.name, profile.code)
        opening, _, rest = profile.text[:_DESCRIPTION_LENGTH].strip().partition(". ")
        self._described[profile.name] = [*names, *filter(None, (opening, rest))]
        self._examples[profile.name] = _kept(profile.examples)

    def _documents(self, name: str) -> list[str]:
        return self._described[name] + self._examples[name]

    def _scores(self, passage: str, named: list[str]) -> dict[str, float]:
        if not self._meaning:
            return self._wording.scores(passage, named)
        meaning = self._meaning.scores(passage)
        closest = heapq.nlargest(_CLOSEST_IN_MEANING, meaning, key=meaning.__getitem__)
        return {
            name: _WORDING_SHARE * score + (1 - _WORDING_SHARE) * meaning[name]
            for name, score in self._wording.scores(passage, [*named, *closest]).items()
        }


def _kept(examples: Sequence[str]) -> list[str]:
    return [_NOISE.sub(" ", example[:_EXAMPLE_LENGTH]) for example in examples[:MOST_EXAMPLES]]
