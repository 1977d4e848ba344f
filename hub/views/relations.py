"""Finds the pages related to a feature or a milestone, for views, the context and notes."""

from collections.abc import Iterable

from hub.schema.page import Page, gravest_first, is_retired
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


def scope(snapshot: Snapshot, milestone: Page) -> list[tuple[Page, str]]:
    """A milestone's features with their readiness, those furthest from ready first."""
    order = {"blocked": 0, "not-started": 1, "in-progress": 2, "ready": 3}
    features = snapshot.linking_to(milestone, "readiness", type="feature")
    states = [(f, snapshot.readiness(f, milestone)) for f in features if not is_retired(f)]
    return sorted(states, key=lambda pair: (order.get(pair[1], 0), pair[0].name))


def risks_to(snapshot: Snapshot, milestone: Page) -> list[Page]:
    """The open risks that name a milestone, or a feature in its scope. Gravest first."""
    features = [feature for feature, _ in scope(snapshot, milestone)]
    named = snapshot.linking_to(milestone, "milestones", type="risk", only_open=True)
    through_features, _ = pages_about(snapshot, features, "risk", only_open=True)
    return gravest_first(list({risk.path: risk for risk in [*named, *through_features]}.values()))
