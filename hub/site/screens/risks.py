"""Risks by severity and by the milestone that they threaten."""

from collections.abc import Iterator
from typing import NamedTuple

from hub.schema.page import SEVERITIES, Page, gravest_first, text_of
from hub.site.html.renderer import Route, Viewpoint
from hub.site.model.contents import Contents
from hub.site.model.excerpts import excerpt

_UNRATED = "unrated"


class Row(NamedTuple):
    milestone: Page | None
    risks: dict[str, list[Page]]  # by severity


def routes(contents: Contents) -> Iterator[Route]:
    yield "risks.html", _risks


def _risks(at: Viewpoint) -> bytes:
    hub = at.contents
    risks = gravest_first(hub.open_pages("risk"))
    severities = [*reversed(SEVERITIES), *{_UNRATED}.intersection(map(_severity, risks))]

    def row(milestone: Page | None, pages: list[Page]) -> Row:
        return Row(milestone, {s: [p for p in pages if _severity(p) == s] for s in severities})

    placed = {risk.path for milestone in hub.milestones for risk in milestone.risks}
    rows = [row(milestone.page, milestone.risks) for milestone in hub.milestones]
    if unplaced := [risk for risk in risks if risk.path not in placed]:
        rows.append(row(None, unplaced))
    closed = len(hub.of_type("risk")) - len(risks)
    return at.render(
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
