"""The views that are out of date. One found fresh is not derived again until its input moves."""

from collections import defaultdict

from hub.lint.subject import Subject
from hub.store.layout import INDEX, LISTS
from hub.store.stamps import UNSETTLED
from hub.views.derive import Derived, Reach, derive, whole_hub

_MEMO = "fresh views"
# As in `Snapshot.version`, these totals move whenever a page among them does.
_NAMING = """SELECT target, count(*), max(page) FROM links
             WHERE key IN ('features', 'inferred_features') GROUP BY target"""
_BY_TYPE = "SELECT type, count(*), max(id) FROM pages GROUP BY type"
# The views of these types show nothing but their page, and the pages that name it as a feature.
_LOCAL_HOSTS = "SELECT path, id FROM pages WHERE type IN ('feature', 'decision')"


def stale_views(subject: Subject) -> Derived:
    snapshot = subject.snapshot
    inputs, everything = _inputs(subject), whole_hub(snapshot)
    memo = snapshot.cache.recall(_MEMO) or {"inputs": {}, "project": {}}
    known = memo["inputs"] if snapshot.project_is_as(memo["project"]) else {}
    fresh = {name for name, state in inputs.items() if known.get(name) == state}
    reach = Reach(everything.hosts - fresh, everything.types - fresh)
    derived = derive(snapshot, reach)
    stale = {*derived.owners.values(), *(host for host, _ in derived.obstacles)}
    if INDEX in stale:
        stale |= reach.types
    kept = {name: state for name, state in inputs.items() if name not in stale}
    if kept != known:
        snapshot.cache.keep(_MEMO, {"inputs": kept, "project": snapshot.project_files})
    return derived


def _inputs(subject: Subject) -> dict[str, str]:
    """What each page's views, and each type's full list, are made from. By path, or by type."""
    snapshot, db = subject.snapshot, subject.snapshot.cache.db
    lists = _list_stamps(subject)
    naming = {target: totals for target, *totals in db.execute(_NAMING)}
    sources: dict[str, tuple[object, dict[str, int]]] = {}
    for path, id in db.execute(_LOCAL_HOSTS).fetchall():
        page = subject.web.pages[path]
        named_by = [naming.get(key) for key in snapshot.link_keys(page)]
        sources[path] = [id, named_by], lists[page.name]
    for type, *totals in db.execute(_BY_TYPE).fetchall():
        path = f"{LISTS}/index.{type}.md"
        sources[type] = totals, {path: lists["index"][path]} if path in lists["index"] else {}
    return {
        name: repr((pages, stamps))
        for name, (pages, stamps) in sources.items()
        if UNSETTLED not in stamps.values()
    }


def _list_stamps(subject: Subject) -> dict[str, dict[str, int]]:
    """The stamps of the full lists, `lists/OWNER.VIEW.md`, by owner."""
    by_owner: dict[str, dict[str, int]] = defaultdict(dict)
    for path, stamp in sorted(subject.other_files.items()):
        if path.startswith(f"{LISTS}/"):
            by_owner[path.removeprefix(f"{LISTS}/").rsplit(".", 2)[0]][path] = stamp
    return by_owner
