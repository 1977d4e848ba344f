"""The open milestones as the screens show them: each one's verdict, and its features and risks."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from hub.schema.page import Page
from hub.site.charts.bars import Segment, stack
from hub.store.snapshot import Snapshot
from hub.views.relations import current_milestones, risks_to
from hub.views.verdict import Ground, Verdict, verdict_on

_READINESS_ORDER = ("ready", "in-progress", "blocked", "not-started")


class Milestone(NamedTuple):
    """The verdict counts every page. The lists hold only the pages that the site shows."""

    page: Page
    is_current: bool
    verdict: Verdict
    grounds: list[Ground]
    features: dict[str, list[Page]]  # by readiness
    risks: list[Page]

    @property
    def bar(self) -> list[Segment]:
        counts = Counter({state: len(pages) for state, pages in self.features.items()})
        return stack(counts, _READINESS_ORDER, self.verdict.counts["features"].total)

    def readiness_of(self, feature: Page) -> str:
        return next((state for f, state in self.verdict.features if f.path == feature.path), "")

    def grounds_of(self, *kinds: str) -> list[Ground]:
        return [ground for ground in self.grounds if ground.kind in kinds]


def open_milestones(snapshot: Snapshot, shown: Mapping[str, Page]) -> list[Milestone]:
    """The active ones first, then by target date. `shown` has the site's pages by path."""
    current, later = current_milestones(snapshot)
    return [
        _milestone(snapshot, page, page in current, shown)
        for page in sorted([*current, *later], key=lambda page: page.status != "active")
        if page.path in shown
    ]


def _milestone(
    snapshot: Snapshot, page: Page, is_current: bool, shown: Mapping[str, Page]
) -> Milestone:
    verdict = verdict_on(snapshot, page)
    features: dict[str, list[Page]] = {state: [] for state in _READINESS_ORDER}
    for feature, state in verdict.features:
        if feature.path in shown:
            features.get(state, features["not-started"]).append(shown[feature.path])
    grounds = [
        ground._replace(page=ground.page and shown[ground.page.path])
        for ground in verdict.grounds
        if not ground.page or ground.page.path in shown
    ]
    risks = [shown[risk.path] for risk in risks_to(snapshot, page) if risk.path in shown]
    return Milestone(shown[page.path], is_current, verdict, grounds, features, risks)
