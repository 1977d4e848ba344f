"""Finds the recurring themes of feedback, with their trends, for `hub themes` and the site.

Themes change with the date, so they are never stored.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple

from hub.markdown.escape import shorten
from hub.markdown.links import target_of
from hub.pastes.themes.clusters import Remark, clusters
from hub.pastes.understand.gist import clip
from hub.pastes.understand.sentiment import sentiment
from hub.schema.page import Page, date_of, is_retired, list_of
from hub.store.catalog import link_key
from hub.store.excerpts import excerpts
from hub.store.snapshot import FEATURE_KEYS, Snapshot
from hub.text.words import sentences, words

TREND_DAYS = 30
_FEWEST_TO_COMPARE = 5
# Standard deviations. With feedback arriving evenly, 0 to 5 is a rise, and so is 5 to 15.
_BEYOND_CHANCE = 2.2
_CHARACTERS_READ = 600
# Two people may well both write "It keeps crashing". Anything longer is one text, sent twice.
_MOST_WORDS_ALIKE_BY_CHANCE = 3
_MOST_QUOTATIONS = 3
_BEST_WORDS_QUOTED = 12
_QUOTATION_LENGTH = 200


class Tally(NamedTuple):
    """How many pages came in the last TREND_DAYS, and in as many days before those."""

    recent: int
    earlier: int


class Quotation(NamedTuple):
    name: str
    passage: str


@dataclass(frozen=True)
class Theme:
    """`pages` has the newest first. No `feature` means that the theme matches none."""

    label: str
    feature: Page | None
    pages: list[Page]
    sentences: list[str]  # one from each page
    tally: Tally
    trend: str | None
    quotations: list[Quotation]

    @property
    def sentiments(self) -> dict[str, int]:
        """Count by sentence, since a positive review may complain of just this theme."""
        return dict(Counter(map(sentiment, self.sentences)).most_common())


def themes(snapshot: Snapshot, feature: Page | None = None, since: str = "") -> list[Theme]:
    """Return the themes of all feedback that is not retired, or of one feature. Largest first."""
    pages = [p for p in snapshot.pages("feedback") if not is_retired(p) and date_of(p) >= since]
    pages.sort(key=date_of)
    overall = _tally(pages, snapshot.today)
    features = {page.path: page for page in snapshot.pages("feature")}
    groups = _by_feature(snapshot, pages, list(features.values()))
    if feature:
        groups = {feature.path: groups.get(feature.path, [])}
    found = [
        theme
        for path, group in groups.items()
        for theme in _themes_of(snapshot, features.get(path), group, overall)
    ]
    return sorted(found, key=lambda theme: (-len(theme.pages), theme.label))


def _tally(pages: Sequence[Page], today: date) -> Tally:
    recent, earlier = (str(today - timedelta(days=n * TREND_DAYS)) for n in (1, 2))
    days = [date_of(page) for page in pages]
    return Tally(sum(day > recent for day in days), sum(recent >= day > earlier for day in days))


def trend(own: Tally, overall: Tally) -> str | None:
    """Return rising, falling, steady or quiet, or None if the hub has too little to compare.

    A theme is compared with the other feedback. Otherwise all would rise after an import.
    """
    if min(overall) < _FEWEST_TO_COMPARE:
        return None if own.recent else "quiet"
    count = sum(own)
    # One page is added to each period, for when there is no other feedback.
    share = (overall.recent - own.recent + 1) / (sum(overall) - count + 2)
    surplus = own.recent - count * share
    margin = _BEYOND_CHANCE * math.sqrt(count * share * (1 - share))
    if surplus > margin and own.recent > own.earlier:
        return "rising"
    if surplus < -margin and own.recent < own.earlier:
        return "falling"
    return "steady" if own.recent else "quiet"


def _by_feature(
    snapshot: Snapshot, pages: list[Page], features: list[Page]
) -> dict[str, list[Page]]:
    """Group the pages by the path of each feature that they name, or under "" if none."""
    paths = {key: feature.path for feature in features for key in snapshot.link_keys(feature)}
    groups = defaultdict(list)
    for page in pages:
        links = (link_key(target_of(link)) for key in FEATURE_KEYS for link in list_of(page, key))
        for path in dict.fromkeys(paths[link] for link in links if link in paths) or [""]:
            groups[path].append(page)
    return groups


def _themes_of(
    snapshot: Snapshot, feature: Page | None, pages: list[Page], overall: Tally
) -> Iterator[Theme]:
    """Group sentences, and not pages, since one review often makes several points."""
    by_path = {page.path: page for page in pages}
    subject = " ".join([feature.title, *list_of(feature, "aliases")]) if feature else ""
    for label, remarks in clusters(list(_remarks(snapshot, pages, feature)), subject):
        its_pages = [by_path[remark.source] for remark in reversed(remarks)]
        quotations = [
            Quotation(by_path[source].name, shorten(sentence, _QUOTATION_LENGTH))
            for source, sentence in _best_to_quote(remarks)
        ]
        if len(quotations) > 1:
            own = _tally(its_pages, snapshot.today)
            texts = [remark.text for remark in reversed(remarks)]
            yield Theme(label, feature, its_pages, texts, own, trend(own, overall), quotations)


def _remarks(snapshot: Snapshot, pages: list[Page], feature: Page | None) -> Iterator[Remark]:
    """Yield the sentences about a feature. An exact repeat counts only once."""
    excerpt_of = excerpts(snapshot, (page.path for page in pages))
    seen = set()
    for page in (page for page in pages if page.path in excerpt_of):
        for sentence in sentences(clip(excerpt_of[page.path].about(feature), _CHARACTERS_READ)):
            wording = tuple(words(sentence))
            if wording not in seen or len(wording) <= _MOST_WORDS_ALIKE_BY_CHANCE:
                seen.add(wording)
                yield Remark(page.path, sentence)


def _best_to_quote(remarks: list[Remark]) -> list[Remark]:
    """Pick a few different sentences of medium length, which are the easiest to scan."""
    distinct = {tuple(words(remark.text)): remark for remark in remarks}
    best = sorted(distinct, key=lambda wording: abs(len(wording) - _BEST_WORDS_QUOTED))
    return [distinct[wording] for wording in best[:_MOST_QUOTATIONS]]
