"""An SQLite database in `.hub/`. It can be deleted, and no command waits long for its lock."""

import json
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import product
from typing import Any

from hub.errors import StorageError
from hub.store.location import Location

# What any query raises when the database is damaged or busy.
CacheError = sqlite3.DatabaseError

CATALOG, DOCUMENTS = "catalog.db", "documents.db"
_PATIENCE_SECONDS = 0.1


class Cache:
    """A database that was written under another `key` is emptied.

    `db` may be replaced by a copy in memory, so do not keep a reference to it.
    """

    def __init__(
        self, location: Location | None, key: str, tables: str, name: str = CATALOG
    ) -> None:
        self.db = _connect(location, name)
        if self._stored_key() != key:
            with self.updating():
                if self._stored_key() != key:
                    self._reset(key, tables)

    def close(self) -> None:
        self.db.close()

    @contextmanager
    def updating(self) -> Iterator[None]:
        """A write transaction. If the file is busy or read-only, it runs on a copy in memory."""
        if self.db.in_transaction:
            yield
            return
        try:
            self.db.execute("BEGIN IMMEDIATE")
            self.db.execute("PRAGMA user_version = 1")
        except sqlite3.OperationalError:
            self._move_to_memory()
            self.db.execute("BEGIN IMMEDIATE")
        try:
            yield
        except BaseException:
            self.db.rollback()
            raise
        # A cache that cannot be saved is no reason to fail the command.
        with suppress(sqlite3.OperationalError):
            self.db.commit()

    def remember(self, name: str, version: str, compute: Callable[[], Any]) -> Any:
        """Returns the result of `compute` as JSON data. It runs only if `version` has changed."""
        value = self.recall(name, version)
        return json.loads(self.keep(name, compute(), version)) if value is None else value

    def recall(self, name: str, version: str = "") -> Any:
        query = "SELECT value FROM memos WHERE name = ? AND version = ?"
        row = self.db.execute(query, (name, version)).fetchone()
        return json.loads(row[0]) if row else None

    def keep(self, name: str, value: Any, version: str = "") -> str:
        text = json.dumps(value)
        with self.updating():
            self.db.execute("REPLACE INTO memos VALUES (?, ?, ?)", (name, version, text))
        return text

    def _stored_key(self) -> str | None:
        try:
            row = self.db.execute("SELECT version FROM memos WHERE name = 'key'").fetchone()
        except sqlite3.OperationalError:
            return None
        return row[0] if row else None

    def _reset(self, key: str, tables: str) -> None:
        # Virtual tables go first, and take their own inner tables with them.
        query = """SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'
                   ORDER BY sql NOT LIKE 'CREATE VIRTUAL%'"""
        for (name,) in self.db.execute(query).fetchall():
            self.db.execute('DROP TABLE IF EXISTS "{}"'.format(name.replace('"', '""')))
        self.db.execute("CREATE TABLE memos (name TEXT PRIMARY KEY, version TEXT, value TEXT)")
        for statement in tables.split(";"):
            self.db.execute(statement)
        self.db.execute("INSERT INTO memos VALUES ('key', ?, '')", (key,))

    def _move_to_memory(self) -> None:
        self.db.rollback()
        copy = _connect(None)
        # Reading first raises if the file is locked outright, where a backup would spin.
        self.db.execute("SELECT count(*) FROM sqlite_master").fetchone()
        self.db.backup(copy)
        self.db.close()
        self.db = copy


def discard_cache(location: Location) -> None:
    for name, suffix in product((CATALOG, DOCUMENTS), ("", "-wal", "-shm")):
        with suppress(OSError, StorageError):
            location.private(name + suffix).unlink()


def _connect(location: Location | None, name: str = "") -> sqlite3.Connection:
    if location:
        with suppress(OSError, StorageError, sqlite3.OperationalError):
            file = location.private(name)
            db = sqlite3.connect(file, timeout=_PATIENCE_SECONDS, isolation_level=None)
            try:
                db.execute("PRAGMA journal_mode = WAL")
                db.execute("PRAGMA synchronous = NORMAL")
                db.execute("PRAGMA cache_size = -12000")
            except sqlite3.DatabaseError:
                db.close()
                raise
            return db
    return sqlite3.connect(":memory:", isolation_level=None)
