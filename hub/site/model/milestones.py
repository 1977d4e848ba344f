"""How far each open milestone has come."""

from collections import Counter
from collections.abc import Container
from datetime import date
from typing import NamedTuple

from hub.schema.page import Page, day_of
from hub.site.charts.bars import Segment, stack
from hub.store.snapshot import Snapshot
from hub.views.relations import risks_to, scope

_NEAREST_FIRST = ("ready", "in-progress", "blocked", "not-started")


class Milestone(NamedTuple):
    page: Page
    days_left: int | None
    features: dict[str, list[Page]]  # by readiness
    risks: list[Page]

    @property
    def total(self) -> int:
        return sum(map(len, self.features.values()))

    @property
    def bar(self) -> list[Segment]:
        counts = Counter({state: len(pages) for state, pages in self.features.items()})
        return stack(counts, _NEAREST_FIRST, self.total)


def open_milestones(snapshot: Snapshot, shown: Container[str]) -> list[Milestone]:
    """The active first, then by their date. Only pages whose paths are `shown` count."""
    pages = [page for page in snapshot.pages("milestone", only_open=True) if page.path in shown]
    pages.sort(key=lambda page: (page.status != "active", day_of(page, "target_date") or date.max))
    return [_milestone(snapshot, page, shown) for page in pages]


def _milestone(snapshot: Snapshot, page: Page, shown: Container[str]) -> Milestone:
    features: dict[str, list[Page]] = {state: [] for state in _NEAREST_FIRST}
    for feature, state in scope(snapshot, page):
        if feature.path in shown:
            features.get(state, features["not-started"]).append(feature)
    due = day_of(page, "target_date")
    risks = [risk for risk in risks_to(snapshot, page) if risk.path in shown]
    return Milestone(page, (due - snapshot.today).days if due else None, features, risks)
