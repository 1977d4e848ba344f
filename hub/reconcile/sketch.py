"""Renewing the architecture page from the code."""

from hub.changeset.changeset import Changeset
from hub.reconcile import architecture


def sketch_architecture(changes: Changeset, path: str) -> None:
    """The first view, which is quick however large the project."""
    _show(changes, path, architecture.sketch(changes.snapshot))


def refresh_architecture(changes: Changeset, path: str) -> None:
    _show(changes, path, architecture.system(changes.snapshot))


def _show(changes: Changeset, path: str, content: str) -> None:
    snapshot = changes.snapshot
    document = changes.document(path).with_view(architecture.NAME, content, architecture.HEADING)
    is_stale = changes.page(path).status == "stale"
    values = {"last_refreshed": str(snapshot.today), **({"status": "current"} if is_stale else {})}
    changes.save(document.with_values(values), touch=False)
