"""The hub-wide screens: Home, Decisions, Risks, Graph, Pages, Activity, Health.

Each has a template of the same name in `templates/`.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from hub.schema.page import SEVERITIES, Page, gravest_first, state_of, text_of
from hub.site import addresses
from hub.site.contents import Contents
from hub.site.html.renderer import Renderer, Route, from_template, paged
from hub.site.page_text import excerpt, own_words
from hub.site.screens import feedback

_MOST_MILESTONES = 3
_UNRATED = "unrated"


class RiskRow(NamedTuple):
    milestone: Page | None
    risks: dict[str, list[Page]]  # by severity


def routes(hub: Contents) -> Iterator[Route]:
    yield "index.html", _home
    yield from feedback.routes(hub)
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
    in_full = [milestone for milestone in hub.milestones if milestone.is_current][:_MOST_MILESTONES]
    return renderer.render(
        "home.html",
        milestones=in_full,
        others=[milestone for milestone in hub.milestones if milestone not in in_full],
        risks=gravest_first(hub.open_pages("risk")),
        proposals=hub.of_type("decision", "proposed"),
        untriaged=hub.of_type("feedback", "new"),
        rules=Counter(finding.rule for finding in hub.findings).most_common(),
    )


def _decisions(hub: Contents) -> Iterator[Route]:
    """A timeline of decisions, newest first, each with its lineage."""
    decisions = hub.of_type("decision")
    return paged(
        "decisions.html",
        "decisions.html",
        decisions,
        statuses=Counter(map(state_of, decisions)),
        lineages=hub.lineages,
        reasons=partial(_choice_and_reasons, hub),
    )


def _choice_and_reasons(hub: Contents, decision: Page) -> list[str]:
    """Short excerpts of what was chosen, the case for it, and why it was rejected, if it was."""
    document = hub.document(decision.path)
    # A decision imported from MADR keeps the heading "Decision Outcome".
    choice = document.section("Decision") or document.section("Decision Outcome")
    choice = choice or text_of(decision, "summary")
    why = document.section("Why")
    why_not = document.section("Why it was rejected")
    choice = choice or ("" if why or why_not else own_words(document))
    return [excerpt(text, 260) for text in (choice, why, why_not)]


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
    counts |= Counter(filter(None, map(state_of, hub.all_of_type(type))))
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
