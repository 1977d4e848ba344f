"""Which pages a list or a search looks at.

The pages that pass some filters, with no words to rank them by.
"""

import json
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from hub.common.dates import read_date
from hub.common.names import did_you_mean, fold
from hub.errors import InputError
from hub.schema.model import plain_word
from hub.schema.page import SEVERITIES, Page
from hub.search.index import Scope
from hub.store.snapshot import FEATURE_KEYS, NEWEST_FIRST, Snapshot

Names = str | Sequence[str]

_ONE_OF = "IN (SELECT value FROM json_each(?))"
_TAGS = "json_each(meta, '$.tags') AS tag"
_CONCERNS = f"id IN (SELECT page FROM links WHERE key IN {FEATURE_KEYS} AND target {_ONE_OF})"
# The day that a page speaks of: when it happened, or else when it last changed.
_DAY = "coalesce(json_extract(meta, '$.date'), json_extract(meta, '$.last_updated'), date)"


@dataclass(frozen=True)
class Filters:
    """A page must have all of the tags, and one of the names in each other list."""

    type: Names = ()
    status: Names = ()
    tag: Names = ()
    feature: Names = ()
    severity: Names = ()
    since: str | date = ""
    until: str | date = ""


def page_scope(snapshot: Snapshot, filters: Filters) -> Scope:
    tests: list[tuple[str, str]] = []
    if types := [snapshot.schema.type(name).name for name in _several(filters.type)]:
        tests.append((f"type {_ONE_OF}", json.dumps(types)))
    if statuses := [_status(snapshot, name, types) for name in _several(filters.status)]:
        tests.append((f"status {_ONE_OF}", json.dumps(statuses)))
    for tag in _several(filters.tag):
        has_tag = f"EXISTS (SELECT 1 FROM {_TAGS} WHERE tag.value {_ONE_OF})"
        tests.append((has_tag, json.dumps(_spellings(snapshot, tag))))
    if features := [snapshot.find(name, "feature") for name in _several(filters.feature)]:
        keys = [key for feature in features for key in snapshot.link_keys(feature)]
        tests.append((_CONCERNS, json.dumps(keys)))
    if severities := [*map(_severity, _several(filters.severity))]:
        tests.append((f"severity {_ONE_OF}", json.dumps(severities)))
    if filters.since:
        tests.append((f"{_DAY} >= ?", str(read_date(str(filters.since)))))
    if filters.until:
        tests.append((f"{_DAY} BETWEEN '0' AND ?", str(read_date(str(filters.until)))))
    return Scope(" AND ".join(test for test, _ in tests) or "1", [value for _, value in tests])


def raw_scope(pages: Scope) -> Scope:
    """A raw input passes the filters that its page passes."""
    if not pages.parameters:
        return pages
    owned = f"SELECT json_extract(meta, '$.raw') FROM pages WHERE {pages.condition}"
    return Scope(f"path IN ({owned})", pages.parameters)


def _several(names: Names) -> list[str]:
    return [name for name in ([names] if isinstance(names, str) else names) if name]


def _status(snapshot: Snapshot, name: str, types: list[str]) -> str:
    status, schema = plain_word(name), snapshot.schema
    known = [status for type in types or schema.types for status in schema.types[type].statuses]
    # A page with a status that it should not have can still be looked for.
    if status not in known and not snapshot.select("WHERE status = ? LIMIT 1", status):
        known = list(dict.fromkeys(known))
        hint = did_you_mean(name, known) or f" There are {', '.join(known)}."
        raise InputError(f"No {' or '.join(types) or 'page'} can have the status '{name}'.{hint}")
    return status


def _severity(name: str) -> str:
    if plain_word(name) not in SEVERITIES:
        raise InputError(f"'{name}' is not a severity. Use one of {', '.join(SEVERITIES)}.")
    return plain_word(name)


def _spellings(snapshot: Snapshot, tag: str) -> list[str]:
    """How the hub writes a tag. SQLite itself folds only ASCII."""
    query = f"SELECT DISTINCT tag.value FROM pages, {_TAGS} WHERE tag.type = 'text'"
    written = (spelling for (spelling,) in snapshot.cache.db.execute(query))
    return [spelling for spelling in written if fold(spelling.lstrip("#")) == fold(tag.lstrip("#"))]


def list_pages(snapshot: Snapshot, filters: Filters, limit: int | None = None) -> list[Page]:
    """The newest `limit` of them, in SCHEMA.md's order of types and newest first within each."""
    if limit is not None and limit < 0:
        raise InputError(f"The limit is {limit}. It cannot be negative.")
    scope = page_scope(snapshot, filters)
    most = sys.maxsize if limit is None else min(limit, sys.maxsize)
    clauses = f"WHERE {scope.condition} {NEWEST_FIRST} LIMIT ?"
    pages = snapshot.select(clauses, *scope.parameters, most)
    order = {type: place for place, type in enumerate(snapshot.schema.types)}
    return sorted(pages, key=lambda page: order.get(page.type, len(order)))
