"""The tables of lint's cache by file, and the other queries that only lint makes."""

import json
from collections.abc import Collection, Iterator, Sequence
from typing import Any, NamedTuple

from hub.store.cache import Cache
from hub.store.catalog import digest

_TABLES = (
    """CREATE TABLE lint_files (
        path TEXT PRIMARY KEY, version TEXT, frontmatter INTEGER, links INTEGER) WITHOUT ROWID""",
    "CREATE TABLE lint_facts (name TEXT, path TEXT, checksum INTEGER, value)",
    "CREATE INDEX lint_facts_by_name ON lint_facts (name, path, checksum)",
)
_MEMO = "lint records"


class RecordRows(NamedTuple):
    """One file's record, ready to be stored."""

    file: tuple[str, str, int, int]
    facts: list[tuple[str, str, int, str | bytes]]


def record_rows(
    path: str, version: str, facts: dict[str, Any], frontmatter: str = "", links: str = ""
) -> RecordRows:
    """Of `frontmatter` and `links` only a checksum is kept, which shows when they change."""
    name = path.encode()
    rows = []
    for fact, value in facts.items():
        stored = value if isinstance(value, bytes) else json.dumps(value)
        rows.append((fact, path, _checksum(name, stored), stored))
    sums = (_checksum(name, frontmatter), _checksum(name, links)) if frontmatter else (0, 0)
    return RecordRows((path, version, *sums), rows)


class Records:
    """The stored records. Those that were made under another `key` are dropped."""

    def __init__(self, cache: Cache, key: str) -> None:
        self._cache = cache
        if not cache.recall(_MEMO, key):
            with cache.updating():
                for table in ("lint_files", "lint_facts"):
                    cache.db.execute(f"DROP TABLE IF EXISTS {table}")
                for statement in _TABLES:
                    cache.db.execute(statement)
                cache.keep(_MEMO, True, key)

    def versions(self) -> dict[str, str]:
        """Returns, by path, the version of the file that each record was made from."""
        return dict(self._cache.db.execute("SELECT path, version FROM lint_files"))

    def save(self, records: Sequence[RecordRows]) -> None:
        with self._cache.updating():
            self.forget([record.file[0] for record in records])
            db = self._cache.db
            db.executemany("INSERT INTO lint_files VALUES (?, ?, ?, ?)", [r.file for r in records])
            facts = [fact for record in records for fact in record.facts]
            db.executemany("INSERT INTO lint_facts VALUES (?, ?, ?, ?)", facts)

    def forget(self, paths: Collection[str]) -> None:
        listed, given = "path IN (SELECT value FROM json_each(?))", [json.dumps(list(paths))]
        with self._cache.updating():
            db = self._cache.db
            if db.execute(f"DELETE FROM lint_files WHERE {listed}", given).rowcount:
                names = "name IN (SELECT DISTINCT name FROM lint_facts)"
                db.execute(f"DELETE FROM lint_facts WHERE {names} AND {listed}", given)

    def facts(self, name: str, paths: Collection[str] | None = None) -> Iterator[tuple[str, Any]]:
        """Yields one fact of every file that has it, or only of these files, in order of path."""
        query, given = "SELECT path, value FROM lint_facts WHERE name = ?", [name]
        if paths is not None:
            query += " AND path IN (SELECT value FROM json_each(?))"
            given.append(json.dumps(list(paths)))
        cursor = self._cache.db.execute(f"{query} ORDER BY path", given)
        while rows := cursor.fetchmany(500):
            if isinstance(rows[0][1], bytes):
                yield from rows
            else:
                # One parse for many rows is several times faster than one each.
                values = json.loads(f"[{','.join([value for _, value in rows])}]")
                yield from zip([path for path, _ in rows], values, strict=True)

    def fact_checksums(self, name: str) -> dict[str, int]:
        query = "SELECT path, checksum FROM lint_facts WHERE name = ?"
        return dict(self._cache.db.execute(query, (name,)))

    def fact_checksum(self, name: str) -> int | None:
        return self._sum("checksum", "lint_facts WHERE name = ?", name)

    def frontmatter_checksum(self) -> int | None:
        return self._sum("frontmatter", "lint_files")

    def links_checksum(self) -> int | None:
        return self._sum("links", "lint_files")

    def _sum(self, column: str, source: str, *given: str) -> int | None:
        query = f"SELECT sum({column}) FROM {source}"
        total: int | None = self._cache.db.execute(query, given).fetchone()[0]
        return total


def page_versions(cache: Cache) -> dict[str, str]:
    """Returns `page_version` of each page, by path."""
    return dict(cache.db.execute("SELECT path, hex(substr(digest, 1, 8)) FROM files"))


def page_version(page_digest: bytes) -> str:
    return page_digest[:8].hex().upper()


def feature_revisions(cache: Cache) -> dict[str, list[int]]:
    """Returns, by link key, numbers that change when a page that names that feature does."""
    query = """SELECT target, count(*), max(page) FROM links
               WHERE key IN ('features', 'inferred_features') GROUP BY target"""
    return {target: numbers for target, *numbers in cache.db.execute(query)}


def _checksum(path: bytes, value: str | bytes) -> int:
    """Five bytes, so that the sum over millions of files fits SQLite's integers."""
    data = value if isinstance(value, bytes) else value.encode(errors="replace")
    return int.from_bytes(digest(path + b"\0" + data)[:5])
