"""The hub-wide screens: Home, Feedback, Decisions, Risks, Graph, Pages, Activity, Health.

Each has a template of the same name in `templates/`.
"""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import date
from functools import partial
from typing import NamedTuple

from hub.pastes.themes.report import Theme
from hub.schema.page import SEVERITIES, Page, date_of, gravest_first, is_retired, state_of, text_of
from hub.site import addresses
from hub.site.charts.bars import Period, Segment, periods, round_scale, stack
from hub.site.contents import Contents
from hub.site.html.renderer import Renderer, Route, from_template, paged
from hub.site.page_text import excerpt, own_words
from hub.store.snapshot import FEATURE_KEYS

_MOST_MILESTONES = 3
_UNRATED = "unrated"
_SENTIMENTS = ("negative", "mixed", "neutral", "positive", _UNRATED)


class Bar(NamedTuple):
    subject: Page | Period | None
    counts: Counter[str]
    segments: list[Segment]


class Timeline(NamedTuple):
    unit: str
    scale: int
    bars: list[Bar]
    earlier: int  # how much feedback is older than the first bar


class RiskRow(NamedTuple):
    milestone: Page | None
    risks: dict[str, list[Page]]  # by severity


def routes(hub: Contents) -> Iterator[Route]:
    yield "index.html", _home
    yield "feedback.html", _feedback
    yield from _decisions(hub)
    yield "risks.html", _risks
    yield "graph.html", _graph
    yield "pages.html", from_template("pages.html")
    for type in hub.types:
        yield from _pages_of_type(hub, type)
    yield from paged("activity.html", "activity.html", hub.activity)
    yield "health.html", _health


def _home(renderer: Renderer) -> bytes:
    """Whether the milestones are on track, and what is waiting for someone."""
    hub = renderer.contents
    active = [milestone for milestone in hub.milestones if milestone.page.status == "active"]
    return renderer.render(
        "home.html",
        milestones=active[:_MOST_MILESTONES] or hub.milestones[:1],
        risks=gravest_first(hub.open_pages("risk")),
        proposals=hub.of_type("decision", "proposed"),
        untriaged=hub.of_type("feedback", "new"),
        rules=Counter(finding.rule for finding in hub.findings).most_common(4),
    )


def _feedback(renderer: Renderer) -> bytes:
    """Sentiment over time and by feature, and the themes."""
    hub = renderer.contents
    pieces = [page for page in hub.of_type("feedback") if not is_retired(page)]
    totals = Counter(map(_sentiment, pieces))
    return renderer.render(
        "feedback.html",
        pieces=pieces,
        totals=totals,
        sentiments=[sentiment for sentiment in _SENTIMENTS if totals[sentiment]],
        untriaged=len(hub.of_type("feedback", "new")),
        guessed=sum(bool(hub.targets(page, "inferred_features")) for page in pieces),
        timeline=_over_time(pieces),
        by_feature=_by_feature(hub, pieces),
        themes=hub.themes(),
        theme_bar=_theme_bar,
    )


def _sentiment(page: Page) -> str:
    sentiment = text_of(page, "sentiment")
    return sentiment if sentiment in _SENTIMENTS else _UNRATED


def _theme_bar(theme: Theme) -> list[Segment]:
    return stack(Counter(theme.sentiments), _SENTIMENTS, len(theme.pages))


def _over_time(pieces: list[Page]) -> Timeline | None:
    dated = [(date.fromisoformat(date_of(page)), page) for page in pieces if date_of(page)]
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


def _by_feature(hub: Contents, pieces: list[Page]) -> list[Bar]:
    """One bar per feature, the most feedback first. Feedback about no feature comes last."""
    tallies: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for page in pieces:
        for path in [feature.path for feature in hub.targets(page, *FEATURE_KEYS)] or [""]:
            tallies[path][_sentiment(page)] += 1
    ranked = sorted(tallies.items(), key=lambda pair: (not pair[0], -pair[1].total(), pair[0]))
    scale = max((tally.total() for tally in tallies.values()), default=0)
    return [
        Bar(hub.pages.get(path), tally, stack(tally, _SENTIMENTS, scale)) for path, tally in ranked
    ]


def _decisions(hub: Contents) -> Iterator[Route]:
    """A timeline of decisions, newest first, each with its lineage."""
    decisions = hub.of_type("decision")
    return paged(
        "decisions.html",
        "decisions.html",
        decisions,
        statuses=Counter(map(state_of, decisions)),
        lineages=hub.lineages,
        reasons=partial(_choice_and_reason, hub),
    )


def _choice_and_reason(hub: Contents, decision: Page) -> tuple[str, str]:
    """Short excerpts of what was chosen, and why."""
    document = hub.document(decision.path)
    # A decision imported from MADR keeps the heading "Decision Outcome".
    choice = document.section("Decision") or document.section("Decision Outcome")
    choice = choice or text_of(decision, "summary")
    why = document.section("Why")
    return excerpt(choice or ("" if why else own_words(document)), 260), excerpt(why, 260)


def _risks(renderer: Renderer) -> bytes:
    """Open risks, by severity and by the milestone that they threaten."""
    hub = renderer.contents
    risks = gravest_first(hub.open_pages("risk"))
    severities = [*reversed(SEVERITIES), *{_UNRATED}.intersection(map(_severity, risks))]

    def row(milestone: Page | None, pages: list[Page]) -> RiskRow:
        return RiskRow(milestone, {s: [p for p in pages if _severity(p) == s] for s in severities})

    placed = {risk.path for milestone in hub.milestones for risk in milestone.risks}
    rows = [row(milestone.page, milestone.risks) for milestone in hub.milestones]
    if unplaced := [risk for risk in risks if risk.path not in placed]:
        rows.append(row(None, unplaced))
    closed = len(hub.of_type("risk")) - len(risks)
    return renderer.render(
        "risks.html",
        risks=risks,
        severities=severities,
        rows=rows,
        closed=closed,
        mitigation=lambda risk: excerpt(hub.document(risk.path).section("Mitigation"), 160),
    )


def _severity(risk: Page) -> str:
    severity = text_of(risk, "severity")
    return severity if severity in SEVERITIES else _UNRATED


def _graph(renderer: Renderer) -> bytes:
    """The graph opens on the current milestone, or else on the page with the most links."""
    hub = renderer.contents
    milestone = next((m.page for m in hub.milestones if hub.neighbours(m.page)), None)
    start = milestone or max(hub.pages.values(), key=lambda p: len(hub.neighbours(p)), default=None)
    return renderer.render("graph.html", start=start)


def _pages_of_type(hub: Contents, type: str) -> Iterator[Route]:
    """The list of a type's pages, and one list per status.

    Empty lists exist too, so that bookmarks keep working.
    """
    pages = hub.of_type(type)
    counts = {"": len(pages), **dict.fromkeys(hub.types[type].statuses, 0)}
    counts |= Counter(filter(None, map(state_of, pages)))
    for status in counts:
        values = {"type": type, "status": status, "counts": counts}
        yield from paged(
            addresses.of_type(type, status), "type.html", hub.of_type(type, status), **values
        )


def _health(renderer: Renderer) -> bytes:
    """Lint's findings by rule, errors first."""
    by_rule = defaultdict(list)
    for finding in sorted(renderer.contents.findings, key=lambda finding: finding.level != "error"):
        by_rule[finding.rule].append(finding)
    return renderer.render("health.html", by_rule=by_rule)
