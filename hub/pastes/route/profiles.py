"""The router for a hub: its open features, each with the pages confirmed for it.

Only `features` teaches it, never `inferred_features`, so that a wrong guess cannot feed itself.
"""

import json
from weakref import WeakKeyDictionary

from hub.pastes.route.matcher import MOST_EXAMPLES, Profile, Study, study
from hub.pastes.route.router import Router
from hub.schema.page import Page, list_of, text_of
from hub.search.semantic import embedder_for
from hub.store.excerpts import excerpts
from hub.store.snapshot import Snapshot

# A study is dropped when its page changes, or a link to it, or what one of its names leads to.
_FORGET = "BEGIN DELETE FROM studies WHERE page IN (SELECT page FROM names WHERE key = {}); END"
_TABLES = (
    "TABLE studies (page INTEGER PRIMARY KEY, json TEXT)",
    """TRIGGER studied_page AFTER DELETE ON pages
       BEGIN DELETE FROM studies WHERE page = old.id; END""",
    *(
        f"""TRIGGER studied_{table}_{row} AFTER {action} ON {table}
            WHEN {row}.{condition} {_FORGET.format(f"{row}.{key}")}"""
        for table, key, condition in (
            ("links", "target", "key = 'features'"),
            ("names", "key", "rank = 0"),
        )
        for action, row in (("INSERT", "new"), ("DELETE", "old"))
    ),
)
_FEATURES = "FROM pages LEFT JOIN studies ON page = id WHERE type = 'feature' AND open"
_EXAMPLES = f"""
    SELECT path FROM links CROSS JOIN pages ON id = page
    WHERE target IN (SELECT value FROM json_each(?)) AND key = 'features'
        AND type IN ('feedback', 'bug') AND NOT retired
    ORDER BY date DESC, name LIMIT {MOST_EXAMPLES}"""


def router_for(snapshot: Snapshot) -> Router:
    """One router serves a whole batch, and takes in what its earlier events confirmed."""
    kept = _KEPT.get(snapshot)
    if kept is None or not kept.catch_up(snapshot):
        kept = _KEPT[snapshot] = _KeptRouter(snapshot)
    return kept.router


class _KeptRouter:
    def __init__(self, snapshot: Snapshot) -> None:
        with snapshot.cache.updating():
            _study_missing(snapshot)
            rows = snapshot.cache.db.execute(f"SELECT json {_FEATURES} ORDER BY name, path")
            studies = [Study(*json.loads(stored)) for (stored,) in rows]
        embedder = embedder_for(snapshot) if studies else None
        self.router = Router(studies, embedder)
        self._features = _feature_ids(snapshot)
        self._newest = _newest_page(snapshot)

    def catch_up(self, snapshot: Snapshot) -> bool:
        """Takes in the pages staged since last time. False if that takes a new router."""
        is_rolled_back = _newest_page(snapshot, self._newest[0]) != self._newest
        if is_rolled_back or _feature_ids(snapshot) != self._features:
            return False
        if (newest := _newest_page(snapshot)) != self._newest:
            self._newest = newest
            with snapshot.cache.updating():
                for feature in _study_missing(snapshot):
                    self.router.learn(feature)
        return True


_KEPT: WeakKeyDictionary[Snapshot, _KeptRouter] = WeakKeyDictionary()


def _study_missing(snapshot: Snapshot) -> list[Study]:
    """Makes and stores the studies that the cache lacks."""
    db = snapshot.cache.db
    if not db.execute("SELECT 1 FROM sqlite_master WHERE name = 'studies'").fetchone():
        for definition in _TABLES:
            db.execute(f"CREATE {definition}")
    features = snapshot.select(f"WHERE id IN (SELECT id {_FEATURES} AND page IS NULL)")
    studies = {feature.path: study(_profile(snapshot, feature)) for feature in features}
    rows = [(json.dumps(made), path) for path, made in studies.items()]
    db.executemany("REPLACE INTO studies SELECT id, ? FROM pages WHERE path = ?", rows)
    return list(studies.values())


def _profile(snapshot: Snapshot, feature: Page) -> Profile:
    rows = snapshot.cache.db.execute(_EXAMPLES, (json.dumps(snapshot.link_keys(feature)),))
    paths = [path for (path,) in rows]
    said = excerpts(snapshot, [feature.path, *paths])
    lines = [line for line in said[feature.path].lines if line != feature.title]
    return Profile(
        feature.name,
        feature.title,
        aliases=list_of(feature, "aliases"),
        text=" ".join([text_of(feature, "summary"), *lines]),
        code=list_of(feature, "code"),
        examples=[said[path].about(feature) for path in paths],
    )


def _feature_ids(snapshot: Snapshot) -> tuple[int, int]:
    """Changes with any feature's page, since a changed page gets a new, higher id."""
    query = "SELECT count(*), max(id) FROM pages WHERE type = 'feature'"
    count, highest = snapshot.cache.db.execute(query).fetchone()
    return count, highest


def _newest_page(snapshot: Snapshot, up_to: int = 2**62) -> tuple[int, str, str]:
    """Enough of the row to tell it from one that got its id after a trial was rolled back."""
    query = "SELECT id, path, meta FROM pages WHERE id <= ? ORDER BY id DESC LIMIT 1"
    return snapshot.cache.db.execute(query, (up_to,)).fetchone() or (0, "", "")
