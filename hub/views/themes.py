"""Feedback grouped into recurring themes. They move with the date, so they are never stored."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple

from hub.pages.escaping import shorten
from hub.pages.links import target_of
from hub.schema.page import Page, date_of, is_retired, list_of, text_of
from hub.store.catalog import link_key
from hub.store.excerpts import excerpts
from hub.store.snapshot import FEATURE_KEYS, Snapshot
from hub.text.clusters import clusters
from hub.text.gist import clip
from hub.text.words import sentences

TREND_DAYS = 30
_READ_OF_A_PAGE = 600
_MOST_QUOTATIONS = 3
_FEWEST_WORDS_QUOTED = 5
_QUOTATION_LENGTH = 200


class Quotation(NamedTuple):
    name: str
    passage: str


@dataclass(frozen=True)
class Theme:
    """`pages` has the most typical first. No `feature` means that the theme matches none."""

    label: str
    feature: Page | None
    pages: list[Page]
    # How many came in the last TREND_DAYS, and in as many days before those.
    recent: int
    earlier: int
    quotations: list[Quotation]

    @property
    def trend(self) -> str:
        """Rising or falling takes a change of at least two, and by half."""
        fewer, more = sorted((self.recent, self.earlier))
        if more - fewer < 2 or 2 * more < 3 * fewer:
            return "steady" if more else "quiet"
        return "rising" if self.recent > self.earlier else "falling"

    @property
    def sentiments(self) -> dict[str, int]:
        counts = Counter(text_of(page, "sentiment") for page in self.pages)
        return {sentiment: count for sentiment, count in counts.most_common() if sentiment}


def themes(snapshot: Snapshot, feature: Page | None = None, since: str = "") -> list[Theme]:
    """The themes of all feedback that is not retired, or of one feature's. Largest first."""
    pages = [p for p in snapshot.pages("feedback") if not is_retired(p) and date_of(p) >= since]
    features = {page.path: page for page in snapshot.pages("feature")}
    groups = _by_feature(snapshot, pages, list(features.values()))
    if feature:
        groups = {feature.path: groups.get(feature.path, [])}
    found = [
        theme
        for path, group in groups.items()
        for theme in _themes_of(snapshot, features.get(path), group)
    ]
    return sorted(found, key=lambda theme: (-len(theme.pages), theme.label))


def _by_feature(
    snapshot: Snapshot, pages: list[Page], features: list[Page]
) -> dict[str, list[Page]]:
    """The pages by the path of each feature that they name, and under "" if they name none."""
    paths = {key: feature.path for feature in features for key in snapshot.link_keys(feature)}
    groups = defaultdict(list)
    for page in pages:
        links = (link_key(target_of(link)) for key in FEATURE_KEYS for link in list_of(page, key))
        for path in dict.fromkeys(paths[link] for link in links if link in paths) or [""]:
            groups[path].append(page)
    return groups


def _themes_of(snapshot: Snapshot, feature: Page | None, pages: list[Page]) -> list[Theme]:
    """Sentences are grouped, not pages, since one review often makes several points."""
    said = excerpts(snapshot, (page.path for page in pages))
    points = [
        (page, sentence)
        for page in pages
        if page.path in said
        for sentence in sentences(clip(said[page.path].about(feature), _READ_OF_A_PAGE))
    ]
    subject = " ".join([feature.title, *list_of(feature, "aliases")]) if feature else ""
    themes = (
        _theme(label, feature, [points[at] for at in members], snapshot.today)
        for label, members in clusters([sentence for _, sentence in points], subject)
    )
    # Two texts share a single word by chance too often.
    return [theme for theme in themes if len(theme.pages) >= (2 if " " in theme.label else 3)]


def _theme(label: str, feature: Page | None, points: list[tuple[Page, str]], today: date) -> Theme:
    best: dict[str, tuple[Page, str]] = {}
    for page, sentence in points:
        best.setdefault(page.path, (page, sentence))
    pages = [page for page, _ in best.values()]
    # A sentence of two or three words is typical of its theme, and tells little.
    telling = sorted(best.values(), key=lambda point: len(point[1].split()) < _FEWEST_WORDS_QUOTED)
    recent, earlier = (str(today - timedelta(days=n * TREND_DAYS)) for n in (1, 2))
    return Theme(
        label,
        feature,
        pages,
        recent=sum(date_of(page) > recent for page in pages),
        earlier=sum(recent >= date_of(page) > earlier for page in pages),
        quotations=[
            Quotation(page.name, shorten(sentence, _QUOTATION_LENGTH))
            for page, sentence in telling[:_MOST_QUOTATIONS]
        ],
    )
