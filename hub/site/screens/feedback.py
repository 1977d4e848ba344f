"""The Feedback screen, and the lists that its counts link to."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import date
from functools import partial
from typing import NamedTuple

from hub.pastes.themes.report import Theme
from hub.pastes.themes.trends import PERIOD_DAYS, Trend, Window
from hub.schema.fields import COMPLAINING
from hub.schema.page import Page, date_of, text_of
from hub.site import addresses
from hub.site.charts.bars import Period, Segment, periods, round_scale, stack
from hub.site.contents import Contents
from hub.site.html.renderer import Renderer, Route, paged
from hub.store.snapshot import FEATURE_KEYS

_UNRATED = "unrated"
_SENTIMENTS = ("negative", "mixed", "neutral", "positive", _UNRATED)
_COMPLAINTS, _ALL = "complaints", "all"
# The same screen twice, so that ordering needs no script and has an address.
_ORDERS = {_ALL: "feedback.html", _COMPLAINTS: "feedback.by-complaints.html"}


class Bar(NamedTuple):
    period: Period
    counts: Counter[str]
    segments: list[Segment]


class Timeline(NamedTuple):
    unit: str
    scale: int
    bars: list[Bar]
    earlier: int  # how much feedback is older than the first bar


class FeatureRow(NamedTuple):
    feature: Page | None
    path: str  # under which the feature is published
    pieces: dict[str, list[Page]]  # by sentiment, then the complaints, then all
    segments: list[Segment]
    trend: Trend  # of the complaints

    def address(self, kind: str) -> str:
        return addresses.of_feedback(self.path, kind)


def routes(hub: Contents) -> Iterator[Route]:
    rows = _by_feature(hub)
    for order, address in _ORDERS.items():
        yield address, partial(_screen, rows, order)
    for row in rows:
        for kind, pieces in row.pieces.items():
            if pieces:
                yield from paged(
                    row.address(kind), "feedback_list.html", pieces, row=row, kind=kind
                )


def _screen(rows: list[FeatureRow], order: str, renderer: Renderer) -> bytes:
    """Sentiment over time and by feature, and the themes."""
    hub = renderer.contents
    pieces = hub.of_type("feedback")
    totals = Counter(map(_sentiment, pieces))
    dated = [(date.fromisoformat(date_of(page)), page) for page in pieces if date_of(page)]
    return renderer.render(
        "feedback.html",
        pieces=pieces,
        sentiments=[sentiment for sentiment in _SENTIMENTS if totals[sentiment]],
        untriaged=len(hub.of_type("feedback", "new")),
        guessed=sum(bool(hub.targets(page, "inferred_features")) for page in pieces),
        timeline=_over_time([(day, page) for day, page in dated if day <= hub.today]),
        ahead=[page for day, page in dated if day > hub.today],
        # Feedback about no feature comes last.
        by_feature=sorted(rows, key=lambda row: (not row.feature, -len(row.pieces[order]))),
        order=order,
        orders=_ORDERS,
        period_days=PERIOD_DAYS,
        themes=hub.themes(),
        theme_bar=_theme_bar,
    )


def _sentiment(page: Page) -> str:
    sentiment = text_of(page, "sentiment")
    return sentiment if sentiment in _SENTIMENTS else _UNRATED


def _theme_bar(theme: Theme) -> list[Segment]:
    return stack(Counter(theme.sentiments), _SENTIMENTS, len(theme.pages))


def _over_time(dated: list[tuple[date, Page]]) -> Timeline | None:
    if not dated:
        return None
    days = [day for day, _ in dated]
    unit, spans = periods(min(days), max(days))
    starts = [span.start for span in spans]
    earlier, *tallies = counts = [Counter[str]() for _ in range(len(spans) + 1)]
    for day, page in dated:
        counts[bisect_right(starts, day)][_sentiment(page)] += 1
    scale = round_scale(max(tally.total() for tally in tallies))
    bars = [
        Bar(span, tally, stack(tally, _SENTIMENTS, scale))
        for span, tally in zip(spans, tallies, strict=True)
    ]
    return Timeline(unit, scale, bars, earlier.total())


def _by_feature(hub: Contents) -> list[FeatureRow]:
    """A row for each feature that has feedback, the most feedback first."""
    everything = hub.of_type("feedback")
    groups = defaultdict(list)
    for page in everything:
        for path in [feature.path for feature in hub.targets(page, *FEATURE_KEYS)] or [""]:
            groups[path].append(page)
    scale, window = max(map(len, groups.values()), default=0), Window(everything, hub.today)
    rows = []
    for path, pages in sorted(groups.items(), key=lambda pair: (-len(pair[1]), pair[0])):
        pieces = {name: [p for p in pages if _sentiment(p) == name] for name in _SENTIMENTS}
        complaints = [page for page in pages if _sentiment(page) in COMPLAINING]
        pieces |= {_COMPLAINTS: complaints, _ALL: pages}
        segments = stack(Counter(map(_sentiment, pages)), _SENTIMENTS, scale)
        trend = window.trend_of(complaints)
        rows.append(FeatureRow(hub.pages.get(path), hub.public.path(path), pieces, segments, trend))
    return rows
