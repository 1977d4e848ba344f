"""The views that are out of date. One found fresh is not derived again until its input moves."""

from collections import defaultdict

from hub.lint.subject import Subject
from hub.schema.page import Page
from hub.store.layout import INDEX, LISTS
from hub.store.stamps import UNSETTLED
from hub.views.derive import Derived, Reach, derive, whole_hub

_MEMO = "fresh views"
# A page's id changes with its bytes, so these totals move whenever a page among them does.
_NAMING = """SELECT target, count(*), max(page), sum(page) FROM links
             WHERE key IN ('features', 'inferred_features') GROUP BY target"""
_BY_TYPE = "SELECT type, count(*), max(id), sum(id) FROM pages GROUP BY type"
# The views of these types show nothing but their page, and the pages that name it as a feature.
_LOCAL_TYPES = ("feature", "decision")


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
    lists: dict[str, list[tuple[str, int]]] = defaultdict(list)
    for path, stamp in sorted(subject.other_files.items()):
        if path.startswith(f"{LISTS}/"):
            lists[path.removeprefix(f"{LISTS}/").rsplit(".", 2)[0]].append((path, stamp))
    naming = {target: totals for target, *totals in db.execute(_NAMING)}
    ids = dict(db.execute("SELECT path, id FROM pages WHERE type IN (?, ?)", _LOCAL_TYPES))

    def of_page(page: Page) -> object:
        return ids[page.path], [naming.get(key) for key in snapshot.link_keys(page)]

    states = [
        (page.path, of_page(page), lists[page.name])
        for page in map(subject.web.pages.__getitem__, ids)
    ]
    for type, *totals in db.execute(_BY_TYPE).fetchall():
        own = [entry for entry in lists["index"] if entry[0].endswith(f".{type}.md")]
        states.append((type, totals, own))
    return {
        name: repr((state, files))
        for name, state, files in states
        if UNSETTLED not in dict(files).values()
    }
