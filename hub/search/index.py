"""The full-text index, in the catalog's database. All of search's SQL is here."""

import heapq
import json
import math
import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from hub.search.terms import any_of, index_terms
from hub.store.cache import Cache
from hub.store.queries import Condition

TITLE_WEIGHT = 3
LABEL_WEIGHT = 2

_COLUMNS = "title_terms, label_terms, body_terms"

# An index is built from a source table that has `id`, `path` and `date`. The source's rows are
# never updated, and its ids only grow.
_TABLES = (
    "CREATE TABLE {name} (id INTEGER PRIMARY KEY, {columns}, heading TEXT, passages TEXT)",
    "CREATE VIRTUAL TABLE {name}_fts USING fts5({columns}, content='', tokenize='ascii')",
    "CREATE TABLE {name}_terms (term TEXT PRIMARY KEY, entries INTEGER) WITHOUT ROWID",
    "CREATE TABLE {name}_state (last_id INTEGER, entries INTEGER, length INTEGER)",
    "INSERT INTO {name}_state VALUES (0, 0, 0)",
    "CREATE TABLE {name}_vectors (id INTEGER PRIMARY KEY, model TEXT, data BLOB)",
    "CREATE TABLE {name}_gone (id INTEGER PRIMARY KEY)",
    """CREATE TRIGGER {name}_follows AFTER DELETE ON {source}
        BEGIN INSERT INTO {name}_gone SELECT id FROM {name} WHERE id = old.id; END""",
)


class Entry(NamedTuple):
    """The searchable text of one file. Labels are its name, tags, paths and the like."""

    title: str
    labels: str
    passages: list[str]


class Terms(NamedTuple):
    """An entry's terms, with spaces between them, and a line for each passage of the body."""

    title: str
    labels: str
    body: str

    def weighted(self) -> list[str]:
        return (
            self.title.split() * TITLE_WEIGHT + self.labels.split() * LABEL_WEIGHT
        ) + self.body.split()


def terms_of(entry: Entry) -> Terms:
    title, labels, *body = (
        " ".join(index_terms(text)) for text in (entry.title, entry.labels, *entry.passages)
    )
    return Terms(title, labels, "\n".join(body))


def rarity_of(having: int, entries: int) -> float:
    """BM25's inverse document frequency, in the form that stays positive in a small hub."""
    return math.log((entries + 1) / (having + 0.5))


class Index:
    """Keeps all its state in the database, so a rollback undoes changes to the index too.

    With `type`, the source must be `pages`, and only pages of that type are indexed.
    """

    def __init__(self, cache: Cache, name: str, source: str, type: str = "") -> None:
        self.cache = cache
        self.name = name
        self.source = source
        # The plus makes SQLite read the new ids only, and not every page of the type.
        self._only = Condition("+type = ?", [type]) if type else Condition()

    def catch_up(self, read: Callable[[str], Entry]) -> None:
        """Adds the source's new rows, calling `read` with each path, and drops deleted rows."""
        if self.exists() and not self._is_behind():
            return
        with self.cache.updating():
            db = self.cache.db
            if not self.exists():
                for statement in _TABLES:
                    db.execute(
                        statement.format(name=self.name, source=self.source, columns=_COLUMNS)
                    )
            totals = _Totals()
            for (id,) in db.execute(f"SELECT id FROM {self.name}_gone").fetchall():
                totals.count(self._remove(id), -1)
            for id, path in db.execute(self._new_rows(), self._only.parameters).fetchall():
                totals.count(self._add(id, read(path)), 1)
            self._record(totals)

    def size(self) -> tuple[int, float]:
        """The number of entries, and their mean length in terms."""
        entries, length = self._one(f"SELECT entries, length FROM {self.name}_state")
        return entries, max(1, length) / max(1, entries)

    def frequencies(self, terms: Iterable[str]) -> dict[str, int]:
        """Returns the number of entries that each term occurs in."""
        frequencies = dict.fromkeys(terms, 0)
        query = f"""SELECT term, entries FROM json_each(?)
                    CROSS JOIN {self.name}_terms ON term = value"""
        return frequencies | dict(self.cache.db.execute(query, [json.dumps(list(frequencies))]))

    def completions(self, start: str) -> dict[str, int]:
        """The terms that start with these letters, and the number of entries that each is in."""
        query = f"SELECT term, entries FROM {self.name}_terms WHERE term BETWEEN ? AND ?"
        return dict(self.cache.db.execute(query, [start, f"{start}\U0010ffff"]))

    def rarity(self, frequencies: Mapping[str, int]) -> dict[str, float]:
        entries, _ = self.size()
        return {term: rarity_of(n, entries) for term, n in frequencies.items()}

    def matching(self, phrases: list[list[str]], limit: int, scope: Condition) -> list[int]:
        """Returns the best entries that have any of these phrases. Ties go by date, then path."""
        if not phrases:
            return []
        fts = f"{self.name}_fts"
        # Fetching a page's row costs more than scoring it, so the join is made only to filter.
        joined = f"CROSS JOIN {self.source} ON id = {fts}.rowid" if scope != Condition() else ""
        query = f"""
            SELECT {fts}.rowid, bm25({fts}, {TITLE_WEIGHT}, {LABEL_WEIGHT}, 1) FROM {fts} {joined}
            WHERE {fts} MATCH ? AND {scope.sql}"""
        costs = dict(self.cache.db.execute(query, [any_of(phrases), *scope.parameters]))
        bar = max(heapq.nsmallest(limit, costs.values()), default=0)
        best = json.dumps([entry for entry, cost in costs.items() if cost <= bar])
        query = f"""SELECT {self.source}.id FROM json_each(?) AS best
                    CROSS JOIN {self.source} ON {self.source}.id = best.value
                    ORDER BY date DESC, {self.source}.path"""
        return sorted(self._ids(query, [best]), key=costs.__getitem__)[:limit]

    def tally(self, term: str, column: str) -> dict[str, int]:
        """Counts the entries that have a term, by this column of the source table."""
        fts = f"{self.name}_fts"
        query = f"""SELECT {column}, count(*) FROM {fts}
                    CROSS JOIN {self.source} ON id = {fts}.rowid
                    WHERE {fts} MATCH ? GROUP BY {column}"""
        return dict(self.cache.db.execute(query, [any_of([[term]])]))

    def containing(self, text: str, limit: int, scope: Condition) -> list[int]:
        """Returns the newest entries that contain this exact text. It scans every entry."""
        query = f"""
            SELECT id FROM {self.name} JOIN {self.source} USING (id)
            WHERE (heading LIKE ?1 ESCAPE '\\' OR passages LIKE ?1 ESCAPE '\\')
            AND {scope.sql} ORDER BY date DESC, path LIMIT ?"""
        pattern = re.sub(r"[%_\\]", r"\\\g<0>", text)
        return self._ids(query, [f"%{pattern}%", *scope.parameters, limit])

    def within(self, scope: Condition) -> list[int]:
        query = f"""SELECT id FROM {self.name} JOIN {self.source} USING (id)
                    WHERE {scope.sql} ORDER BY path"""
        return self._ids(query, scope.parameters)

    def terms(self, id: int) -> Terms:
        return Terms(*self._one(f"SELECT {_COLUMNS} FROM {self.name} WHERE id = ?", id))

    def text(self, id: int) -> tuple[str, list[str]]:
        """An entry's title and passages."""
        title, lines = self._one(f"SELECT heading, passages FROM {self.name} WHERE id = ?", id)
        return title, lines.split("\n")

    def path(self, id: int) -> str:
        return str(self._one(f"SELECT path FROM {self.source} WHERE id = ?", id)[0])

    def vectors(self, model: str) -> dict[int, bytes]:
        """Returns the vectors that this model made, by entry."""
        query = f"SELECT id, data FROM {self.name}_vectors WHERE model = ?"
        return dict(self.cache.db.execute(query, [model]))

    def save_vectors(self, model: str, vectors: Mapping[int, bytes]) -> None:
        rows = [(id, model, data) for id, data in vectors.items()]
        with self.cache.updating():
            self.cache.db.executemany(f"REPLACE INTO {self.name}_vectors VALUES (?, ?, ?)", rows)

    def exists(self) -> bool:
        return bool(self._one("SELECT count(*) FROM sqlite_master WHERE name = ?", self.name)[0])

    def _is_behind(self) -> bool:
        query = f"SELECT EXISTS (SELECT 1 FROM {self.name}_gone) OR EXISTS ({self._new_rows()})"
        return bool(self._one(query, *self._only.parameters)[0])

    def _new_rows(self) -> str:
        is_new = f"id > (SELECT last_id FROM {self.name}_state)"
        return f"SELECT id, path FROM {self.source} WHERE {is_new} AND {self._only.sql} ORDER BY id"

    def _add(self, id: int, entry: Entry) -> Terms:
        db, terms = self.cache.db, terms_of(entry)
        row = (id, *terms, entry.title, "\n".join(entry.passages))
        db.execute(f"INSERT INTO {self.name} VALUES (?, ?, ?, ?, ?, ?)", row)
        db.execute(f"INSERT INTO {self.name}_fts (rowid, {_COLUMNS}) VALUES (?, ?, ?, ?)", row[:4])
        return terms

    def _remove(self, id: int) -> Terms:
        db, terms, fts = self.cache.db, self.terms(id), f"{self.name}_fts"
        command = f"INSERT INTO {fts} ({fts}, rowid, {_COLUMNS}) VALUES ('delete', ?, ?, ?, ?)"
        db.execute(command, (id, *terms))
        for table in (self.name, f"{self.name}_vectors", f"{self.name}_gone"):
            db.execute(f"DELETE FROM {table} WHERE id = ?", (id,))
        return terms

    def _record(self, totals: "_Totals") -> None:
        db = self.cache.db
        db.executemany(
            f"""INSERT INTO {self.name}_terms VALUES (?, ?)
                ON CONFLICT (term) DO UPDATE SET entries = entries + excluded.entries""",
            totals.frequencies.items(),
        )
        db.executemany(
            f"DELETE FROM {self.name}_terms WHERE term = ? AND entries = 0",
            [(term,) for term, change in totals.frequencies.items() if change < 0],
        )
        db.execute(
            f"""UPDATE {self.name}_state SET entries = entries + ?, length = length + ?,
                last_id = (SELECT coalesce(max(id), 0) FROM {self.source})""",
            (totals.entries, totals.length),
        )

    def _one(self, query: str, *parameters: object) -> tuple[Any, ...]:
        return tuple(self.cache.db.execute(query, parameters).fetchone())

    def _ids(self, query: str, parameters: Sequence[object]) -> list[int]:
        return [id for (id,) in self.cache.db.execute(query, parameters)]


class _Totals:
    """How one round of additions and removals changes the index's totals."""

    def __init__(self) -> None:
        self.frequencies: Counter[str] = Counter()
        self.entries = 0
        self.length = 0

    def count(self, terms: Terms, sign: int) -> None:
        weighted = terms.weighted()
        (self.frequencies.update if sign > 0 else self.frequencies.subtract)(set(weighted))
        self.entries += sign
        self.length += sign * len(weighted)
