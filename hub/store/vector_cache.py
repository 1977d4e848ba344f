"""Keeps the model's vectors in `.hub/`. If the file is damaged, the vectors are made again."""

import contextlib
import sqlite3
from collections.abc import Collection, Mapping
from pathlib import Path

_KEYS_PER_QUERY = 500


class VectorCache:
    """Bytes by key, in an SQLite file."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / "vectors.sqlite"

    def read(self, keys: Collection[bytes]) -> dict[bytes, bytes]:
        """Returns the stored vectors for these keys."""
        found: dict[bytes, bytes] = {}
        wanted = list(keys)
        with contextlib.suppress(sqlite3.Error, OSError), self._open() as database:
            for start in range(0, len(wanted), _KEYS_PER_QUERY):
                some = wanted[start : start + _KEYS_PER_QUERY]
                marks = ",".join("?" * len(some))
                found.update(database.execute(f"SELECT * FROM vector WHERE key IN ({marks})", some))
        return found

    def write(self, vectors: Mapping[bytes, bytes]) -> None:
        try:
            with self._open() as database, database:
                database.execute("CREATE TABLE IF NOT EXISTS vector (key BLOB PRIMARY KEY, value)")
                database.executemany("REPLACE INTO vector VALUES (?, ?)", vectors.items())
        except (sqlite3.OperationalError, OSError):
            return  # Locked, read-only or full: the next run tries again.
        except sqlite3.Error:
            with contextlib.suppress(OSError):
                self._path.unlink()

    def _open(self) -> contextlib.closing[sqlite3.Connection]:
        if self._path.is_symlink():
            raise OSError("a link could lead out of the hub")
        database = sqlite3.connect(self._path, timeout=0.2)
        return contextlib.closing(database)
