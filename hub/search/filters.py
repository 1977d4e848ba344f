"""Which pages a search looks at."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from hub.errors import InputError
from hub.pages.dates import read_date
from hub.pages.names import did_you_mean, fold
from hub.schema.model import Schema, plain_word
from hub.search.index import Scope
from hub.store.snapshot import Snapshot

Names = str | Sequence[str]

_ONE_OF = "IN (SELECT value FROM json_each(?))"
_TAGS = "json_each(meta, '$.tags') AS tag"
# The day that a page speaks of: when it happened, or else when it last changed.
_DAY = "coalesce(json_extract(meta, '$.date'), json_extract(meta, '$.last_updated'), date)"


@dataclass(frozen=True, kw_only=True)
class Filters:
    """A page must have one of the types, one of the statuses, and all of the tags."""

    type: Names = ()
    status: Names = ()
    tag: Names = ()
    since: str | date = ""
    until: str | date = ""


def page_scope(snapshot: Snapshot, filters: Filters) -> Scope:
    tests: list[tuple[str, str]] = []
    if types := [snapshot.schema.type(name).name for name in _several(filters.type)]:
        tests.append((f"type {_ONE_OF}", json.dumps(types)))
    if statuses := [_status(name, snapshot.schema) for name in _several(filters.status)]:
        tests.append((f"status {_ONE_OF}", json.dumps(statuses)))
    for tag in _several(filters.tag):
        has_tag = f"EXISTS (SELECT 1 FROM {_TAGS} WHERE tag.value {_ONE_OF})"
        tests.append((has_tag, json.dumps(_spellings(snapshot, tag))))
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


def _status(name: str, schema: Schema) -> str:
    known = sorted({status for kind in schema.types.values() for status in kind.statuses})
    if plain_word(name) not in known:
        hint = did_you_mean(name, known) or f" There are {', '.join(known)}."
        raise InputError(f"No page can have the status '{name}'.{hint}")
    return plain_word(name)


def _spellings(snapshot: Snapshot, tag: str) -> list[str]:
    """How the hub writes a tag. SQLite itself folds only ASCII."""
    query = f"SELECT DISTINCT tag.value FROM pages, {_TAGS} WHERE tag.type = 'text'"
    written = (spelling for (spelling,) in snapshot.cache.db.execute(query))
    return [spelling for spelling in written if fold(spelling.lstrip("#")) == fold(tag.lstrip("#"))]
