"""The tables that say which documents and commits are indexed, and where each section stands.

They are in a database of their own, so that building it never keeps a hook from the catalog.
"""

import json
import os
import stat
import time
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from hub.store.cache import DOCUMENTS, Cache
from hub.store.layout import REDACTIONS
from hub.store.queries import Condition
from hub.store.snapshot import Snapshot
from hub.store.stamps import UNSETTLED, changed_at, facts_of, is_settled
from hub.version import __version__

_TABLES = """
    CREATE TABLE sources (name TEXT PRIMARY KEY, kind TEXT, is_archived INTEGER, original TEXT,
        stamp INTEGER, day TEXT) WITHOUT ROWID;
    CREATE TABLE sections (id INTEGER PRIMARY KEY AUTOINCREMENT, path TEXT, date TEXT,
        source TEXT, kind TEXT, place TEXT);
    CREATE INDEX sections_by_source ON sections (source)"""


class Source(NamedTuple):
    """A file or a commit."""

    name: str  # The file's path, or the commit's id.
    kind: str
    is_archived: bool
    original: str
    stamp: int = UNSETTLED
    date: str = ""


class Place(NamedTuple):
    """Where a section stands in its source."""

    headings: Sequence[str]
    blocks: Sequence[Sequence[int]]  # The line and the length of each paragraph, item or row.


class Sources:
    def __init__(self, snapshot: Snapshot) -> None:
        location = snapshot.location
        # Installs from git share a version number, so the time of the install counts too.
        release = (__version__, os.stat(__file__).st_mtime_ns)
        # A redaction, also one pulled from a teammate, empties the database.
        self.redactions = (snapshot.peek(REDACTIONS) or b"").decode(errors="replace")
        key = ascii((release, str(location.project), self.redactions))
        self.cache = Cache(location, key, _TABLES, DOCUMENTS)

    def freeze(self) -> None:
        """From here on, reads see one state of the database, whatever another process writes."""
        self.cache.db.execute("BEGIN")

    def of_kind(self, kind: str) -> list[str]:
        query = "SELECT name FROM sources WHERE kind = ?"
        return [name for (name,) in self.cache.db.execute(query, [kind])]

    def except_kind(self, kind: str) -> set[Source]:
        rows = self.cache.db.execute("SELECT * FROM sources WHERE kind != ?", [kind])
        return set(map(Source._make, rows))

    def counts(self) -> dict[str, int]:
        """The number of sources that have text, by kind."""
        query = """SELECT kind, count(*) FROM sources
                   WHERE EXISTS (SELECT 1 FROM sections WHERE source = name) GROUP BY kind"""
        return dict(self.cache.db.execute(query))

    def sizes(self) -> dict[str, int]:
        """The number of sections in each source that has any."""
        return dict(self.cache.db.execute("SELECT source, count(*) FROM sections GROUP BY source"))

    def remove(self, names: Iterable[str]) -> None:
        rows = [(name,) for name in names]
        self.cache.db.executemany("DELETE FROM sections WHERE source = ?", rows)
        self.cache.db.executemany("DELETE FROM sources WHERE name = ?", rows)

    def replace(self, source: Source, places: Sequence[Place]) -> list[str]:
        """Records a source and its sections. Returns a key for each section."""
        self.remove([source.name])
        keys = [f"{source.name}:{number}" for number in range(len(places))]
        self.cache.db.execute("INSERT INTO sources VALUES (?, ?, ?, ?, ?, ?)", source)
        self.cache.db.executemany(
            "INSERT INTO sections VALUES (NULL, ?, ?, ?, ?, ?)",
            [
                (key, source.date, source.name, source.kind, json.dumps(place))
                for key, place in zip(keys, places, strict=True)
            ],
        )
        return keys

    def section(self, id: int) -> tuple[Source, Place]:
        query = "SELECT sources.*, place FROM sections JOIN sources ON name = source WHERE id = ?"
        *source, place = self.cache.db.execute(query, [id]).fetchone()
        return Source(*source), Place(*json.loads(place))


def sections_of_kinds(kinds: Sequence[str]) -> Condition:
    """The condition that picks the sections of these kinds, or all if none is given."""
    if not kinds:
        return Condition()
    return Condition("kind IN (SELECT value FROM json_each(?))", [json.dumps(list(kinds))])


def file_stamp(project: Path, path: str) -> int | None:
    """A number that changes when the file does. None for a link, or for a missing file."""
    try:
        status = os.lstat(f"{project}/{path}")
    except OSError:
        return None
    if not stat.S_ISREG(status.st_mode):
        return None
    return hash(facts_of(status)) if is_settled(changed_at(status), time.time_ns()) else UNSETTLED
