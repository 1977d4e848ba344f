"""A full-text index inside the catalog's database."""

import heapq
import json
import math
import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from hub.search.terms import any_of, index_terms
from hub.store.cache import Cache

TITLE_WEIGHT = 3
LABEL_WEIGHT = 2

_COLUMNS = "title_terms, label_terms, body_terms"

# An index follows a source: a table of `id`, `path` and `date`, whose rows never change and
# whose ids only grow.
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
    """What is searchable of one file. Labels are its name, tags, paths and the like."""

    title: str
    labels: str
    passages: list[str]


class Scope(NamedTuple):
    """A condition on the source's rows, in SQL."""

    condition: str = "1"
    parameters: Sequence[str] = ()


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


class Index:
    """Holds no state outside the database, so a rollback takes the index back with it."""

    def __init__(self, cache: Cache, name: str, source: str) -> None:
        self.cache = cache
        self.name = name
        self.source = source

    def catch_up(self, read: Callable[[str], Entry], only: str = "1") -> None:
        """Indexes the source's new rows that meet `only`, by their path, and drops those gone."""
        if self._exists() and not self._is_behind(only):
            return
        with self.cache.updating():
            db = self.cache.db
            if not self._exists():
                for statement in _TABLES:
                    db.execute(
                        statement.format(name=self.name, source=self.source, columns=_COLUMNS)
                    )
            tally = _Tally()
            for (number,) in db.execute(f"SELECT id FROM {self.name}_gone").fetchall():
                tally.count(self._remove(number), -1)
            for number, path in db.execute(self._new_rows(only)).fetchall():
                tally.count(self._add(number, read(path)), 1)
            self._record(tally)

    def size(self) -> tuple[int, float]:
        """The number of entries, and their mean length in terms."""
        entries, length = self._one(f"SELECT entries, length FROM {self.name}_state")
        return entries, max(1, length) / max(1, entries)

    def spread(self, terms: Iterable[str]) -> dict[str, int]:
        """In how many entries each term occurs."""
        spread = dict.fromkeys(terms, 0)
        query = (
            f"SELECT term, entries FROM json_each(?) CROSS JOIN {self.name}_terms ON term = value"
        )
        return spread | dict(self.cache.db.execute(query, [json.dumps(list(spread))]))

    def rarity(self, spread: Mapping[str, int]) -> dict[str, float]:
        """BM25's inverse document frequency, in the form that stays positive in a small hub."""
        entries, _ = self.size()
        return {term: math.log((entries + 1) / (count + 0.5)) for term, count in spread.items()}

    def matching(self, runs: list[list[str]], limit: int, scope: Scope) -> list[int]:
        """The best entries with any of these runs of terms. Ties do not depend on ids."""
        if not runs:
            return []
        fts = f"{self.name}_fts"
        # A page's row costs more to fetch than its score, so only a filter reads them all.
        joined = f"CROSS JOIN {self.source} ON id = {fts}.rowid" if scope.parameters else ""
        query = f"""
            SELECT {fts}.rowid, bm25({fts}, {TITLE_WEIGHT}, {LABEL_WEIGHT}, 1) FROM {fts} {joined}
            WHERE {fts} MATCH ? AND {scope.condition}"""
        costs = dict(self.cache.db.execute(query, [any_of(runs), *scope.parameters]))
        bar = max(heapq.nsmallest(limit, costs.values()), default=0)
        best = json.dumps([entry for entry, cost in costs.items() if cost <= bar])
        query = f"""SELECT {self.source}.id FROM json_each(?) AS best
                    CROSS JOIN {self.source} ON {self.source}.id = best.value
                    ORDER BY date DESC, {self.source}.path"""
        return sorted(self._ids(query, [best]), key=costs.__getitem__)[:limit]

    def containing(self, text: str, limit: int, scope: Scope) -> list[int]:
        """The newest entries that hold this very text. It reads them all."""
        query = f"""
            SELECT id FROM {self.name} JOIN {self.source} USING (id)
            WHERE (heading LIKE ?1 ESCAPE '\\' OR passages LIKE ?1 ESCAPE '\\')
            AND {scope.condition} ORDER BY date DESC, path LIMIT ?"""
        pattern = re.sub(r"[%_\\]", r"\\\g<0>", text)
        return self._ids(query, [f"%{pattern}%", *scope.parameters, limit])

    def within(self, scope: Scope) -> list[int]:
        query = f"""SELECT id FROM {self.name} JOIN {self.source} USING (id)
                    WHERE {scope.condition} ORDER BY path"""
        return self._ids(query, scope.parameters)

    def terms(self, number: int) -> Terms:
        return Terms(*self._one(f"SELECT {_COLUMNS} FROM {self.name} WHERE id = ?", number))

    def text(self, number: int) -> tuple[str, list[str]]:
        """An entry's title and passages."""
        title, lines = self._one(f"SELECT heading, passages FROM {self.name} WHERE id = ?", number)
        return title, lines.split("\n")

    def _exists(self) -> bool:
        return bool(self._one("SELECT count(*) FROM sqlite_master WHERE name = ?", self.name)[0])

    def _is_behind(self, only: str) -> bool:
        gone = f"SELECT 1 FROM {self.name}_gone"
        return bool(self._one(f"SELECT EXISTS ({gone}) OR EXISTS ({self._new_rows(only)})")[0])

    def _new_rows(self, only: str) -> str:
        last = f"(SELECT last_id FROM {self.name}_state)"
        return f"SELECT id, path FROM {self.source} WHERE id > {last} AND +{only} ORDER BY id"

    def _add(self, number: int, entry: Entry) -> Terms:
        db, terms = self.cache.db, terms_of(entry)
        row = (number, *terms, entry.title, "\n".join(entry.passages))
        db.execute(f"INSERT INTO {self.name} VALUES (?, ?, ?, ?, ?, ?)", row)
        db.execute(f"INSERT INTO {self.name}_fts (rowid, {_COLUMNS}) VALUES (?, ?, ?, ?)", row[:4])
        return terms

    def _remove(self, number: int) -> Terms:
        db, terms, fts = self.cache.db, self.terms(number), f"{self.name}_fts"
        command = f"INSERT INTO {fts} ({fts}, rowid, {_COLUMNS}) VALUES ('delete', ?, ?, ?, ?)"
        db.execute(command, (number, *terms))
        for table in (self.name, f"{self.name}_vectors", f"{self.name}_gone"):
            db.execute(f"DELETE FROM {table} WHERE id = ?", (number,))
        return terms

    def _record(self, tally: "_Tally") -> None:
        db = self.cache.db
        db.executemany(
            f"""INSERT INTO {self.name}_terms VALUES (?, ?)
                ON CONFLICT (term) DO UPDATE SET entries = entries + excluded.entries""",
            tally.spread.items(),
        )
        db.executemany(
            f"DELETE FROM {self.name}_terms WHERE term = ? AND entries = 0",
            [(term,) for term, change in tally.spread.items() if change < 0],
        )
        db.execute(
            f"""UPDATE {self.name}_state SET entries = entries + ?, length = length + ?,
                last_id = (SELECT coalesce(max(id), 0) FROM {self.source})""",
            (tally.entries, tally.length),
        )

    def _one(self, query: str, *parameters: object) -> tuple[Any, ...]:
        return tuple(self.cache.db.execute(query, parameters).fetchone())

    def _ids(self, query: str, parameters: Sequence[object]) -> list[int]:
        return [number for (number,) in self.cache.db.execute(query, parameters)]


class _Tally:
    """How one round of additions and removals changes the index's totals."""

    def __init__(self) -> None:
        self.spread: Counter[str] = Counter()
        self.entries = 0
        self.length = 0

    def count(self, terms: Terms, sign: int) -> None:
        weighted = terms.weighted()
        (self.spread.update if sign > 0 else self.spread.subtract)(set(weighted))
        self.entries += sign
        self.length += sign * len(weighted)
