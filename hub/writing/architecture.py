"""Renewing the architecture page from the code."""

from hub.views import components
from hub.writing.changeset import Changeset


def refresh_architecture(changes: Changeset, path: str) -> None:
    snapshot = changes.snapshot
    content = components.components(snapshot)
    document = changes.document(path).with_view(components.NAME, content, components.HEADING)
    is_stale = changes.page(path).status == "stale"
    values = {"last_refreshed": str(snapshot.today), **({"status": "current"} if is_stale else {})}
    changes.save(document.with_values(values), touch=False)
