"""Renewing the architecture page from the code."""

from hub.views import components
from hub.writing.changeset import Changeset


def sketch_architecture(changes: Changeset, path: str) -> None:
    """The first view, which is quick however large the project."""
    _show(changes, path, components.sketch(changes.snapshot))


def refresh_architecture(changes: Changeset, path: str) -> None:
    _show(changes, path, components.system(changes.snapshot))


def _show(changes: Changeset, path: str, content: str) -> None:
    snapshot = changes.snapshot
    document = changes.document(path).with_view(components.NAME, content, components.HEADING)
    is_stale = changes.page(path).status == "stale"
    values = {"last_refreshed": str(snapshot.today), **({"status": "current"} if is_stale else {})}
    changes.save(document.with_values(values), touch=False)
