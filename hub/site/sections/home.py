"""The first page: are we on track, and what is waiting for someone?"""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from hub.schema.fields import READINESS
from hub.schema.page import Page, day_of, gravest_first
from hub.site.drawing.bars import Segment, stack
from hub.site.model.contents import Contents, Milestone
from hub.site.rendering.viewpoint import Route, Viewpoint

_MOST_MILESTONES = 3
_NEAREST_FIRST = ("ready", "in-progress", "blocked", "not-started")


class Progress(NamedTuple):
    page: Page
    days_left: int | None
    features: dict[str, list[Page]]  # by readiness
    bar: list[Segment]
    total: int


def routes(contents: Contents) -> Iterator[Route]:
    yield "index.html", _home


def _home(at: Viewpoint) -> bytes:
    hub = at.contents
    active = [milestone for milestone in hub.milestones if milestone.page.status == "active"]
    return at.render(
        "home.html",
        milestones=[_progress(hub, m) for m in active[:_MOST_MILESTONES] or hub.milestones[:1]],
        risks=gravest_first(hub.open_pages("risk")),
        proposals=hub.of_type("decision", "proposed"),
        untriaged=hub.of_type("feedback", "new"),
        levels=Counter(finding.level for finding in hub.findings),
        rules=Counter(finding.rule for finding in hub.findings).most_common(5),
    )


def _progress(hub: Contents, milestone: Milestone) -> Progress:
    features: dict[str, list[Page]] = {state: [] for state in _NEAREST_FIRST}
    for feature, state in milestone.scope:
        features[state if state in READINESS else "not-started"].append(feature)
    counts = Counter({state: len(pages) for state, pages in features.items()})
    due = day_of(milestone.page, "target_date")
    bar = stack(counts, _NEAREST_FIRST, counts.total())
    return Progress(
        milestone.page, (due - hub.today).days if due else None, features, bar, counts.total()
    )
