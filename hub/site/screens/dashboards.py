"""What users are saying: over time, by feature, and in themes."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from hub.pastes.themes.report import Theme
from hub.schema.page import Page, date_of, is_retired, text_of
from hub.site.charts.bars import Period, Segment, periods, round_scale, stack
from hub.site.html.renderer import Route, Viewpoint
from hub.site.model.contents import Contents
from hub.store.snapshot import FEATURE_KEYS

_MOODS = ("negative", "mixed", "neutral", "positive", "unrated")


class Bar(NamedTuple):
    subject: Page | Period | None
    counts: Counter[str]
    segments: list[Segment]


class Timeline(NamedTuple):
    unit: str
    scale: int
    bars: list[Bar]
    earlier: int  # pieces from before the first bar


def routes(contents: Contents) -> Iterator[Route]:
    yield "feedback.html", _feedback


def _feedback(at: Viewpoint) -> bytes:
    hub = at.contents
    pieces = [page for page in hub.of_type("feedback") if not is_retired(page)]
    totals = Counter(map(_mood, pieces))
    return at.render(
        "feedback.html",
        pieces=pieces,
        totals=totals,
        moods=[mood for mood in _MOODS if totals[mood]],
        untriaged=len(hub.of_type("feedback", "new")),
        guessed=sum(bool(hub.targets(page, "inferred_features")) for page in pieces),
        timeline=_over_time(pieces),
        by_feature=_by_feature(hub, pieces),
        themes=hub.themes(),
        sentiments=_sentiments,
    )


def _mood(page: Page) -> str:
    sentiment = text_of(page, "sentiment")
    return sentiment if sentiment in _MOODS else "unrated"


def _sentiments(theme: Theme) -> list[Segment]:
    return stack(Counter(theme.sentiments), _MOODS, len(theme.pages))


def _over_time(pieces: list[Page]) -> Timeline | None:
    dated = [(date.fromisoformat(date_of(page)), page) for page in pieces if date_of(page)]
    if not dated:
        return None
    days = [day for day, _ in dated]
    unit, spans = periods(min(days), max(days))
    starts = [span.start for span in spans]
    earlier, *tallies = counts = [Counter[str]() for _ in range(len(spans) + 1)]
    for day, page in dated:
        counts[bisect_right(starts, day)][_mood(page)] += 1
    scale = round_scale(max(tally.total() for tally in tallies))
    bars = [
        Bar(span, tally, stack(tally, _MOODS, scale))
        for span, tally in zip(spans, tallies, strict=True)
    ]
    return Timeline(unit, scale, bars, earlier.total())


def _by_feature(hub: Contents, pieces: list[Page]) -> list[Bar]:
    """The most talked about first, and last what concerns no feature."""
    tallies: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for page in pieces:
        for path in [feature.path for feature in hub.targets(page, *FEATURE_KEYS)] or [""]:
            tallies[path][_mood(page)] += 1
    ranked = sorted(tallies.items(), key=lambda pair: (not pair[0], -pair[1].total(), pair[0]))
    scale = max((tally.total() for tally in tallies.values()), default=0)
    return [Bar(hub.pages.get(path), tally, stack(tally, _MOODS, scale)) for path, tally in ranked]
