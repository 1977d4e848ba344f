"""The catalog: the cache's tables of pages, names and links, kept up to date with the files.

A page's `id` changes whenever its bytes do, and is never reused. Anything derived from pages
can therefore stay current by comparing ids.
"""

import json
import re
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from hub.common.names import fold_name, page_name_of
from hub.errors import StorageError
from hub.schema.model import Schema
from hub.schema.page import Page, date_of, is_retired, list_of, text_of
from hub.store.cache import Cache
from hub.store.location import Location
from hub.store.pending import Pending
from hub.store.stamps import UNSETTLED
from hub.store.walk import page_stamps, read_scanned

if TYPE_CHECKING:
    from hub.schema.parse_page import ParsedPage

TABLES = """
CREATE TABLE files (path TEXT PRIMARY KEY, stamp INTEGER, digest BLOB) WITHOUT ROWID;
CREATE TABLE pages (
    id INTEGER PRIMARY KEY AUTOINCREMENT, path TEXT UNIQUE, name TEXT, type TEXT, status TEXT,
    title TEXT, meta TEXT, date TEXT, open INTEGER, retired INTEGER, severity TEXT,
    fingerprint TEXT);
CREATE INDEX pages_by_type ON pages (type, date, open, severity);
CREATE INDEX pages_by_fingerprint ON pages (fingerprint) WHERE fingerprint IS NOT NULL;
CREATE TABLE outlines (page INTEGER PRIMARY KEY, links TEXT);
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
_PAGES_A_BATCH = 200
_FINGERPRINT = re.compile(r"-([0-9a-f]{12})\.\w+$")


class PageRows(NamedTuple):
    """One page, ready to be stored."""

    page: tuple[Any, ...]
    links: str  # as JSON
    names: list[tuple[str, int]]
    link_keys: list[tuple[str, str]]


class Scanned(NamedTuple):
    """What a read of one page's file found."""

    path: str
    digest: bytes | None  # None if the file is gone, and empty if it cannot be opened
    rows: PageRows | None = None  # None if the page has not changed


# Takes each page's path with the digest that the catalog has for it, and yields batches.
Reader = Callable[[Sequence[tuple[str, bytes | None]]], Iterable[Sequence[Scanned]]]


def digest(data: bytes) -> bytes:
    import hashlib  # A command that finds nothing changed starts without it.

    return hashlib.sha1(data, usedforsecurity=False).digest()


@lru_cache(1 << 14)
def link_key(target: str) -> str:
    """Returns the form in which a link's target and a page's name are compared."""
    return fold_name(page_name_of(target))


class Catalog:
    def __init__(self, cache: Cache, location: Location, schema: Schema, pending: Pending) -> None:
        self._cache = cache
        self._location = location
        self._schema = schema
        self._pending = pending

    def catch_up(self, read: Reader | None = None) -> None:
        """Reads the pages that have changed on disk. Lint gives a reader that also checks them."""
        stamps = page_stamps(self._location)
        moved = [path for path in self._pending.touched if path not in stamps]
        self._pending.follow(self._new_paths(moved))
        self._catch_up(self._pending.stamped(stamps), read)
        # A page that has just been read may be one that moved.
        if self._pending.follow(self._new_paths(moved)):
            self._catch_up(self._pending.stamped(stamps), read)

    def _new_paths(self, old_paths: Sequence[str]) -> dict[str, str]:
        """Finds renamed pages by their old names, which are now aliases."""
        query = """SELECT path FROM names JOIN pages ON page = id WHERE key = ? AND rank < ?
                   ORDER BY rank, path LIMIT 1"""
        db = self._cache.db
        return {
            old: new for old in old_paths for (new,) in db.execute(query, (link_key(old), TITLE))
        }

    def _catch_up(self, stamps: dict[str, int], read: Reader | None) -> None:
        # Most of the time nothing has changed, and one number says so.
        state = str(hash((*stamps.values(), zlib.crc32("".join(stamps).encode()))))
        if self._cache.recall(_CAUGHT_UP, state):
            return
        # A hook is cut off after a few seconds, so a long job is saved as it goes.
        done: set[str] = set()
        while True:
            with self._cache.updating():
                # Another process may have updated the cache in the meantime.
                known = dict(self._cache.db.execute("SELECT path, stamp FROM files"))
                self._store([Scanned(path, None) for path in known.keys() - stamps.keys()], {})
                waiting = [path for path in _changed(stamps, known) if path not in done]
                paths = waiting[:_PAGES_A_TRANSACTION]
                pages = [(p, self.digest_of(p) if p in known else None) for p in paths]
                for batch in (read or self._read)(pages):
                    self._store(batch, stamps)
                is_last = len(paths) == len(waiting)
                self._cache.keep(_CAUGHT_UP, is_last and UNSETTLED not in stamps.values(), state)
            if is_last:
                return
            done.update(paths)

    def stage(self, path: str, data: bytes | None) -> None:
        """Stores a page whose bytes are not on disk yet."""
        self._cache.keep(_CAUGHT_UP, False)
        self._store([self._parse(path, data, self.digest_of(path))], {})

    def digest_of(self, path: str) -> bytes | None:
        row = self._cache.db.execute("SELECT digest FROM files WHERE path = ?", (path,)).fetchone()
        return row[0] if row else None

    def _read(self, pages: Sequence[tuple[str, bytes | None]]) -> Iterator[list[Scanned]]:
        for start in range(0, len(pages), _PAGES_A_BATCH):
            yield [self._read_one(*page) for page in pages[start : start + _PAGES_A_BATCH]]

    def _read_one(self, path: str, known: bytes | None) -> Scanned:
        try:
            data = self._pending.applied(path, read_scanned(self._location, path))
            return self._parse(path, data, known)
        except StorageError as error:
            from hub.schema.parse_page import unreadable_page

            parsed = unreadable_page(path, str(error), self._schema)
            return Scanned(path, b"", page_rows(parsed, self._schema))

    def _parse(self, path: str, data: bytes | None, known: bytes | None) -> Scanned:
        found = None if data is None else digest(data)
        if data is None or found == known:
            return Scanned(path, found)
        # The parsers are imported only once a page has changed.
        from hub.schema import parse_page, skim_page

        schema = self._schema
        parsed = skim_page.skim(path, data, schema) or parse_page.read_page(path, data, schema)
        return Scanned(path, found, page_rows(parsed, schema))

    def _store(self, batch: Sequence[Scanned], stamps: dict[str, int]) -> None:
        db = self._cache.db
        self._forget([path for path, found, rows in batch if rows or found is None])
        files, outlines, names, links = [], [], [], []
        for path, found, rows in batch:
            if found is None:
                db.execute("DELETE FROM files WHERE path = ?", (path,))
                continue
            files.append((path, stamps.get(path, UNSETTLED), found))
            if rows:
                insert = "INSERT INTO pages VALUES (NULL,?,?,?,?,?,?,?,?,?,?,?)"
                id = db.execute(insert, rows.page).lastrowid
                outlines.append((id, rows.links))
                names += [(key, rank, id) for key, rank in rows.names]
                links += [(target, key, id) for target, key in rows.link_keys]
        db.executemany("REPLACE INTO files VALUES (?, ?, ?)", files)
        db.executemany("INSERT INTO outlines VALUES (?, ?)", outlines)
        db.executemany("INSERT INTO names VALUES (?, ?, ?)", names)
        db.executemany("INSERT INTO links VALUES (?, ?, ?)", links)

    def _forget(self, paths: Sequence[str]) -> None:
        db = self._cache.db
        query = """SELECT id, links FROM pages JOIN outlines ON page = id
                   WHERE path IN (SELECT value FROM json_each(?))"""
        for id, links in db.execute(query, (json.dumps(paths),)).fetchall():
            targets = [(link_key(target), id) for target, *_ in json.loads(links)]
            db.executemany("DELETE FROM links WHERE target = ? AND page = ?", targets)
            for table in ("names", "outlines", "page_memos"):
                db.execute(f"DELETE FROM {table} WHERE page = ?", (id,))
            db.execute("DELETE FROM pages WHERE id = ?", (id,))


def page_rows(parsed: "ParsedPage", schema: Schema) -> PageRows:
    page = parsed.page
    pasted = _FINGERPRINT.search(text_of(page, "raw"))
    row = (
        *(page.path, page.name, page.type, page.status, page.title, json.dumps(page.meta)),
        date_of(page),
        schema.is_open(page),
        is_retired(page),
        text_of(page, "severity"),
        pasted[1] if pasted else None,
    )
    keys = {(link_key(link.target), link.key) for link in parsed.links if not link.in_view}
    return PageRows(row, json.dumps(parsed.links), list(names_of(page)), list(keys))


def names_of(page: Page) -> set[tuple[str, int]]:
    """Returns the folded names that a page goes by, each with its rank."""
    # A merged page's name is an alias of the page that took it in, and that comes first.
    own_rank = TITLE if "merged_into" in page.meta else NAME
    aliases = ((fold_name(alias), ALIAS) for alias in list_of(page, "aliases"))
    return {(fold_name(page.name), own_rank), (fold_name(page.title), TITLE), *aliases}


def stored_links(cache: Cache) -> Iterator[tuple[str, list[list[Any]]]]:
    """Yields each page's path with the fields of its links, in order of path."""
    query = "SELECT path, links FROM pages JOIN outlines ON page = id ORDER BY path"
    cursor = cache.db.execute(query)
    while rows := cursor.fetchmany(_PAGES_A_BATCH):
        # One parse for many rows is faster than one each.
        links = json.loads(f"[{','.join([links for _, links in rows])}]")
        yield from zip([path for path, _ in rows], links, strict=True)


def _changed(stamps: dict[str, int], known: dict[str, int]) -> list[str]:
    return sorted(p for p, stamp in stamps.items() if stamp == UNSETTLED or known.get(p) != stamp)
