"""One pass over the pages' text, for the rules that see a page alone. Its results are cached."""

import json
from array import array
from collections.abc import Iterator

from hub.findings import Fault
from hub.lint.guard import guarded
from hub.lint.rule import all_rules
from hub.lint.shingles import page_shingles
from hub.lint.subject import Subject

_TABLE = """CREATE TABLE IF NOT EXISTS surveys (
    page INTEGER PRIMARY KEY, faults TEXT, sketch BLOB)"""
# Apart from the rest, which is read far more often.
_SHINGLES = "CREATE TABLE IF NOT EXISTS shingles (page INTEGER PRIMARY KEY, shingles BLOB)"
_GONE = "SELECT page FROM surveys WHERE page NOT IN (SELECT id FROM pages)"
_UNSEEN = "SELECT id, path FROM pages WHERE id NOT IN (SELECT page FROM surveys)"
_FEWEST_SKETCHED = 20


def survey(subject: Subject) -> None:
    """Catches up with the pages that are new or changed, and forgets those that are gone."""
    cache = subject.snapshot.cache
    checks = [(rule.id, rule.on_page) for rule in all_rules() if rule.on_page]
    with cache.updating():
        cache.db.execute(_TABLE)
        cache.db.execute(_SHINGLES)
        for table in ("shingles", "surveys"):
            cache.db.execute(f"DELETE FROM {table} WHERE page IN ({_GONE})")
        for id, path in cache.db.execute(_UNSEEN).fetchall():
            source = subject.page_text(subject.web.pages[path])
            faults: list[tuple[str, Fault]] = []
            for rule, check in checks:
                faults += [(rule, fault) for fault in guarded(rule, check, source, path)]
            shingles = page_shingles(source.text)
            row = (id, json.dumps(faults) if faults else "[]", _sketch(shingles).tobytes())
            cache.db.execute("INSERT INTO surveys VALUES (?, ?, ?)", row)
            cache.db.execute("INSERT INTO shingles VALUES (?, ?)", (id, shingles.tobytes()))


def _sketch(shingles: "array[int]") -> "array[int]":
    """Two texts that are nearly the same almost always share one of their extremes."""
    return array("i", [min(shingles), max(shingles)] if len(shingles) >= _FEWEST_SKETCHED else [])


def surveyed_faults(subject: Subject) -> Iterator[tuple[str, Fault]]:
    query = "SELECT faults FROM surveys JOIN pages ON id = page WHERE faults != '[]' ORDER BY path"
    for (faults,) in subject.snapshot.cache.db.execute(query).fetchall():
        yield from ((rule, Fault(*fault)) for rule, fault in json.loads(faults))


def surveyed_shingles(
    subject: Subject, layer: str, after: int = 0
) -> Iterator[tuple[str, "array[int]"]]:
    """Those of a layer's pages, or only of the ones with an id above `after`."""
    query = "SELECT path, shingles FROM pages CROSS JOIN shingles ON id = page"
    query += " WHERE id > ? AND +path GLOB ?"
    for path, data in subject.snapshot.cache.db.execute(query, (after, f"{layer}/*")):
        yield path, array("i", data)


def surveyed_sketches(subject: Subject) -> Iterator[tuple[str, "array[int]"]]:
    query = "SELECT path, sketch FROM pages JOIN surveys ON id = page ORDER BY path"
    return ((path, array("i", data)) for path, data in subject.snapshot.cache.db.execute(query))


def shingles_of(subject: Subject, path: str) -> set[int]:
    query = "SELECT shingles FROM pages JOIN shingles ON id = page WHERE path = ?"
    return set(array("i", subject.snapshot.cache.db.execute(query, (path,)).fetchone()[0]))
