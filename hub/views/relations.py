"""Finds the pages related to a feature or a milestone, for views, the context and notes."""

from collections.abc import Iterable
from datetime import date

from hub.schema.page import Page, day_of, gravest_first, is_retired
from hub.store.snapshot import FEATURE_KEYS, Snapshot


def pages_about(
    snapshot: Snapshot, features: Iterable[Page], *types: str, only_open: bool = False
) -> tuple[list[Page], set[str]]:
    """Returns the pages that name any of the features, and the paths of the inferred ones."""
    names = [key for feature in features for key in snapshot.link_keys(feature)]
    type = types or ""
    pages = snapshot.pages(type, links_to=(names, FEATURE_KEYS), retired=False, only_open=only_open)
    inferred = {page.path for page in pages if "inferred_features" in page.meta}
    if inferred:
        inferred -= snapshot.paths(links_to=(names, ["features"]))
    return pages, inferred


def current_milestones(snapshot: Snapshot) -> tuple[list[Page], list[Page]]:
    """The open milestones that need attention now, and the rest. Each list is by date.

    Those are the active ones, the overdue ones, and the one that is due first.
    """

    def due(milestone: Page) -> date:
        return day_of(milestone, "target_date") or date.max

    pages = sorted(snapshot.pages("milestone", only_open=True), key=due)
    current = [m for m in pages if m is pages[0] or m.status == "active" or due(m) < snapshot.today]
    return current, [milestone for milestone in pages if milestone not in current]


def scope(snapshot: Snapshot, milestone: Page) -> list[tuple[Page, str]]:
    """A milestone's features with the readiness on their pages, those furthest from ready first."""
    order = {"blocked": 0, "not-started": 1, "in-progress": 2, "ready": 3}
    features = snapshot.linking_to(milestone, "readiness", type="feature")
    states = [(f, snapshot.readiness(f, milestone)) for f in features if not is_retired(f)]
    return sorted(states, key=lambda pair: (order.get(pair[1], 0), pair[0].name))


def bugs_in(snapshot: Snapshot, milestone: Page) -> tuple[list[Page], set[str]]:
    """The open bugs that name a milestone, or a feature in its scope. Gravest first.

    Also returns the paths of those that are there only by a guess.
    """
    features = [feature for feature, _ in scope(snapshot, milestone)]
    named = snapshot.linking_to(milestone, "milestones", type="bug", only_open=True)
    through_features, guesses = pages_about(snapshot, features, "bug", only_open=True)
    bugs = gravest_first(list({bug.path: bug for bug in [*named, *through_features]}.values()))
    return bugs, guesses - {bug.path for bug in named}


def work_on(snapshot: Snapshot, feature: Page) -> list[Page]:
    """The implementations of a feature that are in progress."""
    return snapshot.linking_to(
        feature, "features", type="implementation", status="in-progress", retired=False
    )


def risks_to(snapshot: Snapshot, milestone: Page) -> list[Page]:
    """The open risks that name a milestone, or a feature in its scope. Gravest first."""
    features = [feature for feature, _ in scope(snapshot, milestone)]
    named = snapshot.linking_to(milestone, "milestones", type="risk", only_open=True)
    through_features, _ = pages_about(snapshot, features, "risk", only_open=True)
    return gravest_first(list({risk.path: risk for risk in [*named, *through_features]}.values()))
