"""The cache of what routing knows about each feature, and the queries that routing needs.

A feature's profile is slow to make, so it is stored as JSON. Triggers delete it when the feature's
page changes, when a `features` link to it changes, or when one of its names leads to another page.
"""

import json
from collections.abc import Mapping
from typing import Any, NamedTuple

from hub.schema.page import Page
from hub.store.snapshot import Snapshot

_FORGET = "BEGIN DELETE FROM profiles WHERE page IN (SELECT page FROM names WHERE key = {}); END"
_TABLES = (
    "TABLE profiles (page INTEGER PRIMARY KEY, json TEXT)",
    """TRIGGER profiled_page AFTER DELETE ON pages
       BEGIN DELETE FROM profiles WHERE page = old.id; END""",
    *(
        f"""TRIGGER profiled_{table}_{row} AFTER {action} ON {table}
            WHEN {row}.{condition} {_FORGET.format(f"{row}.{key}")}"""
        for table, key, condition in (
            ("links", "target", "key = 'features'"),
            ("names", "key", "rank = 0"),
        )
        for action, row in (("INSERT", "new"), ("DELETE", "old"))
    ),
)
_OPEN_FEATURES = "FROM pages LEFT JOIN profiles ON page = id WHERE type = 'feature' AND open"
_CONFIRMED = """
    SELECT path FROM links CROSS JOIN pages ON id = page
    WHERE target IN (SELECT value FROM json_each(?)) AND key = 'features'
        AND type IN ('feedback', 'bug') AND NOT retired
    ORDER BY date DESC, name LIMIT ?"""


class PageRow(NamedTuple):
    """Enough of a page's row to tell it from a row that got the same id after a rollback."""

    id: int = 0
    path: str = ""
    meta: str = ""


def features_without_profile(snapshot: Snapshot) -> list[Page]:
    """Return the open features that have no stored profile. Call it in `cache.updating()`."""
    db = snapshot.cache.db
    if not db.execute("SELECT 1 FROM sqlite_master WHERE name = 'profiles'").fetchone():
        for definition in _TABLES:
            db.execute(f"CREATE {definition}")
    paths = [path for (path,) in db.execute(f"SELECT path {_OPEN_FEATURES} AND page IS NULL")]
    return snapshot.pages(path=paths, order="path") if paths else []


def store_profiles(snapshot: Snapshot, by_path: Mapping[str, Any]) -> None:
    rows = [(json.dumps(profile), path) for path, profile in by_path.items()]
    query = "REPLACE INTO profiles SELECT id, ? FROM pages WHERE path = ?"
    snapshot.cache.db.executemany(query, rows)


def stored_profiles(snapshot: Snapshot) -> list[Any]:
    """Return the profile of each open feature, in order of name. All must have been stored."""
    rows = snapshot.cache.db.execute(f"SELECT json {_OPEN_FEATURES} ORDER BY name, path")
    return [json.loads(stored) for (stored,) in rows]


def confirmed_pastes(snapshot: Snapshot, feature: Page, limit: int) -> list[str]:
    """Return the paths of the newest feedback and bugs that list a feature in `features`."""
    rows = snapshot.cache.db.execute(_CONFIRMED, (json.dumps(snapshot.link_keys(feature)), limit))
    return [path for (path,) in rows]


def feature_ids(snapshot: Snapshot) -> tuple[int, int]:
    """Return a value that changes with any feature, since a changed page gets a higher id."""
    query = "SELECT count(*), max(id) FROM pages WHERE type = 'feature'"
    count, highest = snapshot.cache.db.execute(query).fetchone()
    return count, highest


def newest_row(snapshot: Snapshot, up_to: int = 2**62) -> PageRow:
    """Return the row of the page with the highest id that is at most `up_to`."""
    query = "SELECT id, path, meta FROM pages WHERE id <= ? ORDER BY id DESC LIMIT 1"
    return PageRow(*snapshot.cache.db.execute(query, (up_to,)).fetchone() or ())
