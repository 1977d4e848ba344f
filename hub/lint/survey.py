"""One pass over the pages' text, for the rules that see a page alone. Its results are cached."""

import json
from array import array
from collections.abc import Iterator

from hub.errors import HubError
from hub.findings import Fault
from hub.lint.guard import guarded
from hub.lint.rule import all_rules
from hub.lint.shingles import page_shingles
from hub.lint.subject import PageText, Subject
from hub.pages.decoding import check_size, decode_exactly
from hub.store.scanning import read_scanned

_TABLE = """CREATE TABLE IF NOT EXISTS surveys (
    page INTEGER PRIMARY KEY, faults TEXT, sketch BLOB)"""
# Apart from the rest, which is read far more often.
_SHINGLES = "CREATE TABLE IF NOT EXISTS shingles (page INTEGER PRIMARY KEY, shingles BLOB)"
_FEWEST_SKETCHED = 20


def survey(subject: Subject) -> None:
    cache = subject.snapshot.cache
    checks = [(rule.id, rule.on_page) for rule in all_rules() if rule.on_page]
    with cache.updating():
        cache.db.execute(_TABLE)
        cache.db.execute(_SHINGLES)
        gone = "SELECT page FROM surveys WHERE page NOT IN (SELECT id FROM pages)"
        for table in ("shingles", "surveys"):
            cache.db.execute(f"DELETE FROM {table} WHERE page IN ({gone})")
        unseen = "SELECT id, path FROM pages WHERE id NOT IN (SELECT page FROM surveys)"
        for number, path in cache.db.execute(unseen).fetchall():
            page = PageText(subject.web.pages[path], _text(subject, path), subject.snapshot)
            faults = [(id, f) for id, check in checks for f in guarded(id, check, page, path)]
            shingles = page_shingles(page.text)
            # Two texts that are nearly the same almost always share one of their extremes.
            sketch = [min(shingles), max(shingles)] if len(shingles) >= _FEWEST_SKETCHED else []
            row = (number, json.dumps(faults) if faults else "[]", array("i", sketch).tobytes())
            cache.db.execute("INSERT INTO surveys VALUES (?, ?, ?)", row)
            cache.db.execute("INSERT INTO shingles VALUES (?, ?)", (number, shingles.tobytes()))


def _text(subject: Subject, path: str) -> str:
    try:
        data = read_scanned(subject.snapshot.location, path) or b""
        check_size(len(data), path)
        return decode_exactly(data, path)[0]
    except HubError:
        return ""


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
