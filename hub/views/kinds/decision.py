"""A decision's page."""

from hub.markdown.escape import literal
from hub.schema.page import Page, list_of
from hub.store.snapshot import Snapshot
from hub.views.view import Listing, View


def _alternatives(snapshot: Snapshot, decision: Page) -> Listing:
    # The heading is inside the view, so that a decision without alternatives shows neither.
    lines = [f"- {literal(option)}" for option in list_of(decision, "alternatives")]
    return Listing(lines, header="## Rejected options\n", empty="", cap=50)


VIEWS = (View("alternatives", "decision", "", _alternatives, optional=True, has_plain_items=True),)
