"""A milestone's page. Its scope is a view of the features' readiness, never a checklist."""

from hub.markdown.escape import cell, literal
from hub.markdown.links import wikilink
from hub.markdown.tables import row, table_header
from hub.schema.page import Page, gravest_first, text_of
from hub.store.snapshot import Snapshot
from hub.views.relations import concerning, risks_to, scope
from hub.views.view import GUESS, Listing, View, bullet


def _scope(snapshot: Snapshot, milestone: Page) -> Listing:
    rows = [
        row(wikilink(feature.name), cell(literal(state)), cell(literal(feature.status)))
        for feature, state in scope(snapshot, milestone)
    ]
    header = table_header("Feature", "Readiness", "Status")
    return Listing(rows, header, "_No feature is in scope yet._", cap=50)


def _risks(snapshot: Snapshot, milestone: Page) -> Listing:
    risks = risks_to(snapshot, milestone)
    return Listing([bullet(r, text_of(r, "severity"), r.status) for r in risks], empty="_None._")


def _bugs(snapshot: Snapshot, milestone: Page) -> Listing:
    features = [feature for feature, _ in scope(snapshot, milestone)]
    bugs, guesses = concerning(snapshot, features, "bug", only_open=True)
    lines = [
        bullet(bug, text_of(bug, "severity"), bug.status, GUESS if bug.path in guesses else "")
        for bug in gravest_first(bugs)
    ]
    return Listing(lines, empty="_None._")


VIEWS = (
    View("scope", "milestone", "Scope", _scope),
    View("risks", "milestone", "Risks", _risks),
    View("bugs", "milestone", "Open bugs", _bugs),
)
