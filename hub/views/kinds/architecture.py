"""The architecture page's views of the hub. Its view of the code is in `reconcile`."""

from hub.schema.page import Page, list_of
from hub.store.snapshot import Snapshot
from hub.views.view import Listing, View, bullet


def _unplaced_features(snapshot: Snapshot, architecture: Page) -> Listing:
    features = snapshot.pages("feature", only_open=True)
    names = sorted(feature.name for feature in features if not list_of(feature, "code"))
    return Listing([f"- [[{name}]]" for name in names], empty="_None._", cap=30)


def _project_wide_decisions(snapshot: Snapshot, architecture: Page) -> Listing:
    decisions = snapshot.pages("decision", only_open=True)
    return Listing([bullet(d, d.status) for d in decisions if not list_of(d, "features")], cap=30)


VIEWS = (
    View(
        "features",
        "architecture",
        "Features with no source files yet",
        _unplaced_features,
        shows=("feature",),
    ),
    View(
        "decisions",
        "architecture",
        "Project-wide decisions",
        _project_wide_decisions,
        shows=("decision",),
    ),
)
