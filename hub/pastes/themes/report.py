"""Finds the recurring themes of feedback, with their trends, for `hub themes` and the site.

Themes change with the date, so they are never stored.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from hub.markdown.escape import shorten
from hub.markdown.links import target_of
from hub.pastes.themes.clusters import FEWEST_IN_THE_SAME_WORDS, Remark, clusters, makes_a_point
from hub.pastes.themes.trends import Trend, Window
from hub.pastes.understand.gist import clip
from hub.pastes.understand.sentiment import sentiment
from hub.schema.page import Page, date_of, is_retired, list_of, text_of
from hub.store.catalog import link_key
from hub.store.excerpts import excerpts
from hub.store.snapshot import FEATURE_KEYS, Snapshot
from hub.text.words import sentences, words

_CHARACTERS_READ = 600
# Two people may well both write "It keeps crashing", even on one day and with no name.
_MOST_WORDS_ALIKE_BY_CHANCE = 3
_MOST_QUOTATIONS = 3
_BEST_WORDS_QUOTED = 12
_QUOTATION_LENGTH = 200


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
    trend: Trend
    quotations: list[Quotation]

    @property
    def sentiments(self) -> dict[str, int]:
        """Count by sentence, since a positive review may complain of just this theme."""
        return dict(Counter(map(sentiment, self.sentences)).most_common())


def themes(snapshot: Snapshot, feature: Page | None = None, since: str = "") -> list[Theme]:
    """Return the themes of all feedback that is not retired, or of one feature. Largest first."""
    pages = [p for p in snapshot.pages("feedback") if not is_retired(p) and date_of(p) >= since]
    pages.sort(key=date_of)
    window = Window(pages, snapshot.today)
    features = {page.path: page for page in snapshot.pages("feature")}
    groups = _by_feature(snapshot, pages, list(features.values()))
    if feature:
        groups = {feature.path: groups.get(feature.path, [])}
    found = [
        theme
        for path, group in groups.items()
        for theme in _themes_of(snapshot, features.get(path), group, window)
    ]
    return sorted(found, key=lambda theme: (-len(theme.pages), theme.label))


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
    snapshot: Snapshot, feature: Page | None, pages: list[Page], window: Window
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
        if len(quotations) > 1 or len(remarks) >= FEWEST_IN_THE_SAME_WORDS:
            texts = [remark.text for remark in reversed(remarks)]
            yield Theme(label, feature, its_pages, texts, window.trend_of(its_pages), quotations)


def _remarks(snapshot: Snapshot, pages: list[Page], feature: Page | None) -> Iterator[Remark]:
    """Yield the sentences about a feature. One that is repeated counts once for each voice."""
    excerpt_of = excerpts(snapshot, (page.path for page in pages))
    voices: defaultdict[tuple[str, ...], set[object]] = defaultdict(set)
    for page in (page for page in pages if page.path in excerpt_of):
        said = list(sentences(clip(excerpt_of[page.path].about(feature), _CHARACTERS_READ)))
        wordings = [tuple(words(sentence)) for sentence in said]
        # With no name to go by, the same text on the same day is one text that was sent twice.
        voice = text_of(page, "author") or text_of(page, "source") or (date_of(page), *wordings)
        for sentence, wording in zip(said, wordings, strict=True):
            # A greeting, a signature or a form's question is repeated too, but makes no point.
            is_new_voice = voice not in voices[wording] and (
                not voices[wording] or len(said) == 1 or makes_a_point(sentence)
            )
            if is_new_voice or len(wording) <= _MOST_WORDS_ALIKE_BY_CHANCE:
                voices[wording].add(voice)
                yield Remark(page.path, sentence)


def _best_to_quote(remarks: list[Remark]) -> list[Remark]:
    """Pick a few different sentences of medium length, which are the easiest to scan."""
    distinct = {tuple(words(remark.text)): remark for remark in remarks}
    best = sorted(distinct, key=lambda wording: abs(len(wording) - _BEST_WORDS_QUOTED))
    return [distinct[wording] for wording in best[:_MOST_QUOTATIONS]]
