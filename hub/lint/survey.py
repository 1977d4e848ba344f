"""One pass over the pages' text, for the rules that see a page alone. Its results are cached."""

import heapq
import json
from array import array
from collections.abc import Iterator

from hub.lint.finding import Fault
from hub.lint.guard import guarded
from hub.lint.rule import all_rules
from hub.lint.shingles import page_shingles
from hub.lint.subject import PageText, Subject

_TABLE = """CREATE TABLE IF NOT EXISTS surveys (
    page INTEGER PRIMARY KEY, faults TEXT, sketch BLOB, shingles BLOB)"""
# Two texts that are nearly the same almost always share one of their few lowest shingles.
_SKETCH = 3
_FEWEST_SKETCHED = 20


def survey(subject: Subject) -> None:
    cache = subject.snapshot.cache
    checks = [(rule.id, rule.on_page) for rule in all_rules() if rule.on_page]
    with cache.updating():
        cache.db.execute(_TABLE)
        cache.db.execute("DELETE FROM surveys WHERE page NOT IN (SELECT id FROM pages)")
        unseen = "SELECT id, path FROM pages WHERE id NOT IN (SELECT page FROM surveys)"
        for number, path in cache.db.execute(unseen).fetchall():
            page = PageText(subject.web.pages[path], subject.text(path), subject.snapshot)
            faults = [(id, f) for id, check in checks for f in guarded(id, check, page, path)]
            shingles = page_shingles(page.text)
            lowest = heapq.nsmallest(_SKETCH, shingles) if len(shingles) >= _FEWEST_SKETCHED else []
            row = (number, json.dumps(faults), array("q", lowest).tobytes(), shingles.tobytes())
            cache.db.execute("INSERT INTO surveys VALUES (?, ?, ?, ?)", row)


def surveyed_faults(subject: Subject) -> Iterator[tuple[str, Fault]]:
    query = "SELECT faults FROM surveys JOIN pages ON id = page WHERE faults != '[]' ORDER BY path"
    for (faults,) in subject.snapshot.cache.db.execute(query).fetchall():
        yield from ((rule, Fault(*fault)) for rule, fault in json.loads(faults))


def surveyed_shingles(subject: Subject, layer: str) -> Iterator[tuple[str, "array[int]"]]:
    query = "SELECT path, shingles FROM pages JOIN surveys ON id = page WHERE path GLOB ?"
    for path, data in subject.snapshot.cache.db.execute(f"{query} ORDER BY path", (f"{layer}/*",)):
        yield path, array("q", data)


def surveyed_sketches(subject: Subject) -> Iterator[tuple[str, "array[int]"]]:
    query = "SELECT path, sketch FROM pages JOIN surveys ON id = page ORDER BY path"
    return ((path, array("q", data)) for path, data in subject.snapshot.cache.db.execute(query))


def shingles_of(subject: Subject, path: str) -> set[int]:
    query = "SELECT shingles FROM pages JOIN surveys ON id = page WHERE path = ?"
    return set(array("q", subject.snapshot.cache.db.execute(query, (path,)).fetchone()[0]))
