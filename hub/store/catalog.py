"""What the cache knows of each page, kept in step with the files.

A page's `id` changes whenever its bytes do, and is never reused. Anything derived from pages
can therefore stay current by comparing ids.
"""

import json
import re
import zlib
from functools import lru_cache
from typing import TYPE_CHECKING

from hub.common.names import fold, stem
from hub.errors import StorageError
from hub.schema.model import Schema
from hub.schema.page import Page, date_of, is_retired, list_of, text_of
from hub.store.cache import Cache
from hub.store.location import Location
from hub.store.scan import page_stamps, read_scanned
from hub.store.stamps import UNSETTLED

if TYPE_CHECKING:
    from hub.schema.parse_page import Reading

TABLES = """
CREATE TABLE files (path TEXT PRIMARY KEY, stamp INTEGER, digest BLOB) WITHOUT ROWID;
CREATE TABLE pages (
    id INTEGER PRIMARY KEY AUTOINCREMENT, path TEXT UNIQUE, name TEXT, type TEXT, status TEXT,
    title TEXT, meta TEXT, date TEXT, open INTEGER, retired INTEGER, severity TEXT,
    fingerprint TEXT);
CREATE INDEX pages_by_type ON pages (type, date, open, severity);
CREATE INDEX pages_by_fingerprint ON pages (fingerprint) WHERE fingerprint IS NOT NULL;
CREATE TABLE outlines (page INTEGER PRIMARY KEY, links TEXT, problems TEXT);
CREATE TABLE names (key TEXT, rank INTEGER, page INTEGER, PRIMARY KEY (key, rank, page))
    WITHOUT ROWID;
CREATE INDEX names_by_page ON names (page);
CREATE TABLE links (target TEXT, key TEXT, page INTEGER, PRIMARY KEY (target, key, page))
    WITHOUT ROWID;
CREATE TABLE page_memos (
    page INTEGER, reader TEXT, version TEXT, value TEXT, PRIMARY KEY (page, reader))
"""
# Ranks in `names`: a name beats an alias, which beats a title. Links do not reach titles.
NAME, ALIAS, TITLE = range(3)

_CAUGHT_UP = "caught up"  # a memo, whose version is the state of the files
_PAGES_A_TRANSACTION = 12_000
_FINGERPRINT = re.compile(r"-([0-9a-f]{12})\.\w+$")


def digest(data: bytes) -> bytes:
    import hashlib  # A command that finds nothing changed starts without it.

    return hashlib.sha1(data, usedforsecurity=False).digest()


@lru_cache(1 << 14)
def link_key(target: str) -> str:
    """What a link's target and the name of the page that it means have in common."""
    return fold(stem(target))


class Catalog:
    def __init__(self, cache: Cache, location: Location, schema: Schema) -> None:
        self._cache = cache
        self._location = location
        self._schema = schema

    def catch_up(self) -> None:
        """Reads the pages that changed on disk since the last time."""
        stamps = page_stamps(self._location)
        # Most of the time nothing has changed, and one number says so.
        state = str(hash((*stamps.values(), zlib.crc32("".join(stamps).encode()))))
        if self._cache.recall(_CAUGHT_UP, state):
            return
        # A hook is cut off after a few seconds, so a long job is saved as it goes.
        waiting = _changed(stamps, self._known_stamps())
        while len(waiting) > _PAGES_A_TRANSACTION:
            with self._cache.updating():
                self._cache.keep(_CAUGHT_UP, False)
                for path in waiting[:_PAGES_A_TRANSACTION]:
                    self._load(path, stamps[path])
            del waiting[:_PAGES_A_TRANSACTION]
        with self._cache.updating():
            # Another process may have been at the cache since.
            known = self._known_stamps()
            for path in known.keys() - stamps.keys():
                self._put(path, None)
            for path in _changed(stamps, known):
                self._load(path, stamps[path])
            self._cache.keep(_CAUGHT_UP, UNSETTLED not in stamps.values(), state)

    def stage(self, path: str, data: bytes | None) -> None:
        """Takes in bytes that are not on disk yet."""
        self._cache.keep(_CAUGHT_UP, False)
        self._put(path, data)

    def digest_of(self, path: str) -> bytes | None:
        row = self._cache.db.execute("SELECT digest FROM files WHERE path = ?", (path,)).fetchone()
        return row[0] if row else None

    def _known_stamps(self) -> dict[str, int]:
        return dict(self._cache.db.execute("SELECT path, stamp FROM files"))

    def _load(self, path: str, stamp: int) -> None:
        try:
            self._put(path, read_scanned(self._location, path), stamp)
        except StorageError as error:
            self._forget(path)
            self._record(_unreadable(path, str(error), self._schema))
            self._cache.db.execute("REPLACE INTO files VALUES (?, ?, '')", (path, stamp))

    def _put(self, path: str, data: bytes | None, stamp: int = UNSETTLED) -> None:
        db = self._cache.db
        if data is None:
            self._forget(path)
            db.execute("DELETE FROM files WHERE path = ?", (path,))
            return
        known, fresh = self.digest_of(path), digest(data)
        if known != fresh:
            if known is not None:
                self._forget(path)
            self._record(_read(path, data, self._schema))
        db.execute("REPLACE INTO files VALUES (?, ?, ?)", (path, stamp, fresh))

    def _record(self, reading: "Reading") -> None:
        db, page = self._cache.db, reading.page
        pasted = _FINGERPRINT.search(text_of(page, "raw"))
        row = (
            *(page.path, page.name, page.type, page.status, page.title, json.dumps(page.meta)),
            date_of(page),
            self._schema.is_open(page),
            is_retired(page),
            text_of(page, "severity"),
            pasted[1] if pasted else None,
        )
        id = db.execute("INSERT INTO pages VALUES (NULL,?,?,?,?,?,?,?,?,?,?,?)", row).lastrowid
        problems = json.dumps(reading.problems) if reading.problems else "[]"
        db.execute(
            "INSERT INTO outlines VALUES (?, ?, ?)", (id, json.dumps(reading.links), problems)
        )
        db.executemany("INSERT INTO names VALUES (?, ?, ?)", [(*name, id) for name in _names(page)])
        own = (link for link in reading.links if not link.in_view)
        links = {(link_key(link.target), link.key, id) for link in own}
        db.executemany("INSERT INTO links VALUES (?, ?, ?)", links)

    def _forget(self, path: str) -> None:
        db = self._cache.db
        query = "SELECT id, links FROM pages JOIN outlines ON page = id WHERE path = ?"
        for id, links in db.execute(query, (path,)).fetchall():
            targets = [(link_key(target), id) for target, *_ in json.loads(links)]
            db.executemany("DELETE FROM links WHERE target = ? AND page = ?", targets)
            for table in ("names", "outlines", "page_memos"):
                db.execute(f"DELETE FROM {table} WHERE page = ?", (id,))
            db.execute("DELETE FROM pages WHERE id = ?", (id,))


def _changed(stamps: dict[str, int], known: dict[str, int]) -> list[str]:
    return sorted(p for p, stamp in stamps.items() if stamp == UNSETTLED or known.get(p) != stamp)


def _names(page: Page) -> set[tuple[str, int]]:
    # A merged page's name is an alias of the page that took it in, and that comes first.
    own_rank = TITLE if "merged_into" in page.meta else NAME
    aliases = ((fold(alias), ALIAS) for alias in list_of(page, "aliases"))
    return {(fold(page.name), own_rank), (fold(page.title), TITLE), *aliases}


def _read(path: str, data: bytes, schema: Schema) -> "Reading":
    # The parsers are imported only once a page has changed.
    from hub.schema import parse_page, skim_page

    return skim_page.skim(path, data, schema) or parse_page.read_page(path, data, schema)


def _unreadable(path: str, cause: str, schema: Schema) -> "Reading":
    from hub.schema.parse_page import unreadable_page

    return unreadable_page(path, cause, schema)
