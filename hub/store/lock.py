"""One writer at a time.

The lock is an exclusive transaction on an empty SQLite file: it works on every system, between
threads too, costs no import, and dies with its process.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager

from hub.errors import ConflictError, StorageError
from hub.store.location import Location


class BusyError(ConflictError):
    pass


@contextmanager
def locked(location: Location, patience: float) -> Iterator[None]:
    try:
        path = location.private("lock")
        if path.exists() and path.stat().st_size:
            path.write_bytes(b"")
        db = sqlite3.connect(path, timeout=patience, isolation_level=None)
    except (OSError, sqlite3.Error) as error:
        raise _unwritable(location, error) from error
    with closing(db):
        try:
            db.execute("PRAGMA journal_mode = OFF")
            db.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise BusyError("Another hub command is still writing. Try again.") from None
            raise _unwritable(location, error) from error
        yield


def _unwritable(location: Location, error: Exception) -> StorageError:
    cause = error.strerror if isinstance(error, OSError) else error
    return StorageError(f"Cannot write in {location.root}: {cause}. Check its permissions.")
