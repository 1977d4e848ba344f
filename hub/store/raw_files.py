"""The table `raw_files`, which lists the files in `raw/` for the search index."""

from hub.store.layout import RAW
from hub.store.queries import Condition
from hub.store.snapshot import Snapshot
from hub.store.stamps import UNSETTLED
from hub.store.walk import other_stamps

_TABLE = """CREATE TABLE IF NOT EXISTS raw_files (
    id INTEGER PRIMARY KEY AUTOINCREMENT, path TEXT UNIQUE, date TEXT, stamp INTEGER)"""


def update_raw_files(snapshot: Snapshot) -> None:
    """Brings the table up to date. A file that has changed gets a new id."""
    stamps = other_stamps(snapshot.location, RAW)
    stamps.pop(f"{RAW}/README.md", None)
    with snapshot.cache.updating():
        db = snapshot.cache.db
        db.execute(_TABLE)
        for path, known in db.execute("SELECT path, stamp FROM raw_files").fetchall():
            if known == UNSETTLED or known != stamps.get(path):
                db.execute("DELETE FROM raw_files WHERE path = ?", (path,))
        db.executemany("INSERT OR IGNORE INTO raw_files VALUES (NULL, ?, '', ?)", stamps.items())


def raw_scope(pages: Condition) -> Condition:
    """Returns the condition that picks the raw files of these pages, or all if none is set."""
    if pages == Condition():
        return pages
    paths = f"SELECT json_extract(meta, '$.raw') FROM pages WHERE {pages.sql}"
    return Condition(f"path IN ({paths})", pages.parameters)
