"""The way back from a drafted decision to its design.md. A view, because archiving moves it."""

from hub.markdown.escape import code_span
from hub.schema.page import Page, text_of
from hub.store.project_folders import project_link
from hub.store.snapshot import Snapshot
from hub.views.view import Listing, View


def _source(snapshot: Snapshot, decision: Page) -> Listing:
    path = text_of(decision, "source")
    lines = [f"Source: {project_link(snapshot, decision, path) or code_span(path)}"] if path else []
    return Listing(lines, empty="")


VIEWS = (View("source", "decision", "", _source, optional=True),)
