"""Views for readers, derived as they are read.

With `views: trunk` the stored ones fall behind. Those that show a change's work always may.
"""

from hub.common.decode import decode_page
from hub.schema.model import ON_TRUNK
from hub.store.snapshot import Snapshot
from hub.views.relations import scope


def current_text(snapshot: Snapshot, path: str) -> str:
    """A page's text as a refresh on the trunk would leave it."""
    if not _may_lag(snapshot) and path not in _moving(snapshot):
        return snapshot.text(path)
    from hub.views.derive import Reach, derive  # It loads the parsers, which most pages never need.

    data = derive(snapshot, Reach({path})).files.get(path)
    return snapshot.text(path) if data is None else decode_page(data, path)


def current_files(snapshot: Snapshot) -> dict[str, bytes | None]:
    """The files that a refresh on the trunk would change. None is for one that it would remove."""
    from hub.views.derive import Reach, abandoned_lists, derive, whole_hub

    if not _may_lag(snapshot):
        return derive(snapshot, Reach(_moving(snapshot))).files
    files = {path: snapshot.read(path) for path in snapshot.pending.paths}
    gone = dict.fromkeys(abandoned_lists(snapshot))
    return files | gone | derive(snapshot, whole_hub(snapshot)).files


def _moving(snapshot: Snapshot) -> set[str]:
    """The pages that move without a write: open milestones, and features marked ready for them."""
    milestones = snapshot.pages("milestone", only_open=True)
    ready = (f for m in milestones for f, marked in scope(snapshot, m) if marked == "ready")
    return {page.path for page in (*milestones, *ready)}


def _may_lag(snapshot: Snapshot) -> bool:
    return snapshot.schema.settings.views == ON_TRUNK or bool(snapshot.pending.files)
