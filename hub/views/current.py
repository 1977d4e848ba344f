"""Views for readers, derived as they are read.

With `views: trunk` the stored ones fall behind. Those that show a change's work always may.
"""

from collections.abc import Iterator

from hub.common.decode import decode_page
from hub.common.names import page_name_of
from hub.schema.model import ON_TRUNK
from hub.store.catalog import NAME
from hub.store.layout import INDEX, LISTS, REGISTER
from hub.store.snapshot import Snapshot
from hub.store.walk import walk
from hub.views.derive import GENERATED, Reach, derive, whole_hub
from hub.views.relations import scope


def current_text(snapshot: Snapshot, path: str) -> str:
    """A page's text as a refresh on the trunk would leave it."""
    may_lag = _may_lag(snapshot) or path in _moving(snapshot)
    data = derive(snapshot, Reach({path})).files.get(path) if may_lag else None
    return snapshot.text(path) if data is None else decode_page(data, path)


def current_files(snapshot: Snapshot) -> dict[str, bytes | None]:
    """The files that a refresh on the trunk would change. None is for one that it would remove."""
    if not _may_lag(snapshot):
        return derive(snapshot, Reach(_moving(snapshot))).files
    files = {path: snapshot.read(path) for path in snapshot.pending.paths}
    gone = dict.fromkeys(abandoned_lists(snapshot))
    return files | gone | derive(snapshot, whole_hub(snapshot)).files


def abandoned_lists(snapshot: Snapshot) -> Iterator[str]:
    """The full lists of pages that a branch renamed or merged away."""
    overviews = (page_name_of(INDEX), page_name_of(REGISTER))
    for path, _ in walk(snapshot.location, LISTS):
        owner = page_name_of(path).rpartition(".")[0]
        is_owned = owner in overviews or snapshot.called(owner, NAME)
        if not is_owned and GENERATED.encode() in (snapshot.read(path) or b""):
            yield path


def _moving(snapshot: Snapshot) -> set[str]:
    """The pages that move without a write: open milestones, and features marked ready for them."""
    milestones = snapshot.pages("milestone", only_open=True)
    ready = (f for m in milestones for f, marked in scope(snapshot, m) if marked == "ready")
    return {page.path for page in (*milestones, *ready)}


def _may_lag(snapshot: Snapshot) -> bool:
    return snapshot.schema.settings.views == ON_TRUNK or bool(snapshot.pending.files)
