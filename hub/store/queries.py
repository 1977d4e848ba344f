"""The filters and orders that a query for pages can name, and the SQL for each."""

import json
from collections.abc import Collection, Iterator, Mapping, Sequence
from datetime import date
from typing import Any, Literal, NamedTuple, TypedDict

from hub.schema.page import SEVERITIES

# One name, or any of several. An empty collection matches no page.
Names = str | Collection[str]
Order = Literal["newest", "updated", "gravest", "name", "path"]

# When the page's subject happened, or else when the page last changed.
_DAY = "coalesce(json_extract(meta, '$.date'), json_extract(meta, '$.last_updated'), date)"
_UPDATED = "coalesce(json_extract(meta, '$.last_updated'), date)"
_NEWEST = "date DESC, name, path"
_MOST_PARAMETERS = 20
_GRAVITY = " ".join(f"WHEN '{name}' THEN {rank}" for rank, name in enumerate(SEVERITIES))

ORDERS: dict[Order, str] = {
    "newest": _NEWEST,
    "updated": f"{_UPDATED} DESC, name, path",
    "gravest": f"CASE severity {_GRAVITY} END DESC, {_NEWEST}",
    "name": "name, date DESC, path",
    "path": "path",
}
TAGS = "json_each(meta, '$.tags') AS tag"


class Filters(TypedDict, total=False):
    """A page must pass every filter that is given."""

    only_open: bool  # A page is open unless it is retired or its status closes it.
    only_closed: bool
    retired: bool
    not_type: Names
    status: Names
    not_status: Names
    severity: Names
    layer: str
    path: Names
    path_after: str
    name_like: Sequence[str]  # The name fits one of these glob patterns.
    id: int
    fingerprint: str  # Of the paste that the page was made from.
    has_key: Names  # The frontmatter has one of these keys.
    fields: Mapping[str, Names]  # Each of these frontmatter keys has one of its values.
    tags: Sequence[Names]  # The page has a tag from each group.
    called: tuple[str, int | None]  # A folded name, and its rank in the catalog (None for any).
    links_to: tuple[Names, Sequence[str]]  # Link keys, and the frontmatter keys (empty for any).
    since: date
    until: date
    updated_since: date


class Condition(NamedTuple):
    """A WHERE clause over the table `pages`, with its parameters."""

    sql: str = "1"
    parameters: Sequence[Any] = ()


def condition(type: Names, filters: Filters) -> Condition:
    """Returns the condition that picks pages of this type ("" for any) which pass the filters."""
    tests = list(_tests(filters))
    if type != "":
        # These filters have better indexes. The plus keeps SQLite from using the index of types.
        is_narrow = filters.keys() & {"called", "links_to", "path", "fingerprint"}
        tests.append(_one_of("+type" if is_narrow else "type", type))
    return _joined("AND", tests) if tests else Condition()


def json_path(key: str) -> str:
    """Returns the path of a frontmatter key, for SQLite's JSON functions."""
    return f'$."{key}"'


def _tests(filters: Filters) -> Iterator[Condition]:
    if filters.get("only_open"):
        yield Condition("open")
    if filters.get("only_closed"):
        yield Condition("NOT open")
    if "retired" in filters:
        yield Condition("retired = ?", [filters["retired"]])
    if "not_type" in filters:
        yield _one_of("NOT type", filters["not_type"])
    if "status" in filters:
        yield _one_of("status", filters["status"])
    if "not_status" in filters:
        yield _one_of("NOT status", filters["not_status"])
    if "severity" in filters:
        yield _one_of("severity", filters["severity"])
    if "layer" in filters:
        yield Condition("+path GLOB ?", [f"{filters['layer']}/*"])
    if "path" in filters:
        yield _one_of("path", filters["path"])
    if "path_after" in filters:
        yield Condition("path > ?", [filters["path_after"]])
    if "name_like" in filters:
        yield _joined("OR", [Condition("name GLOB ?", [glob]) for glob in filters["name_like"]])
    if "id" in filters:
        yield Condition("id = ?", [filters["id"]])
    if "fingerprint" in filters:
        yield Condition("fingerprint = ?", [filters["fingerprint"]])
    if "has_key" in filters:
        keys = filters["has_key"]
        yield _joined("OR", [_has_key(key) for key in ([keys] if isinstance(keys, str) else keys)])
    for key, values in filters.get("fields", {}).items():
        sql, parameters = _one_of("json_extract(meta, ?)", values)
        yield Condition(sql, [json_path(key), *parameters])
    for group in filters.get("tags", ()):
        sql, parameters = _one_of("tag.value", group)
        yield Condition(f"EXISTS (SELECT 1 FROM {TAGS} WHERE {sql})", parameters)
    if "called" in filters:
        yield _called(*filters["called"])
    if "links_to" in filters:
        yield _links_to(*filters["links_to"])
    if "since" in filters:
        yield Condition(f"{_DAY} >= ?", [str(filters["since"])])
    if "until" in filters:
        yield Condition(f"{_DAY} BETWEEN '0' AND ?", [str(filters["until"])])
    if "updated_since" in filters:
        yield Condition(f"{_UPDATED} BETWEEN ? AND '9999'", [str(filters["updated_since"])])


def _has_key(key: str) -> Condition:
    # The search for a substring spares most pages a parse of their JSON.
    sql = "instr(meta, ?) AND json_type(meta, ?) IS NOT NULL"
    return Condition(sql, [json.dumps(key), json_path(key)])


def _called(name: str, rank: int | None) -> Condition:
    if rank is None:
        return Condition("id IN (SELECT page FROM names WHERE key = ?)", [name])
    return Condition("id IN (SELECT page FROM names WHERE key = ? AND rank = ?)", [name, rank])


def _links_to(targets: Names, keys: Sequence[str]) -> Condition:
    under = [_one_of("key", keys)] if keys else []
    sql, parameters = _joined("AND", [_one_of("target", targets), *under])
    return Condition(f"id IN (SELECT page FROM links WHERE {sql})", parameters)


def _one_of(column: str, names: Names) -> Condition:
    if isinstance(names, str):
        return Condition(f"{column} = ?", [names])
    if len(names) <= _MOST_PARAMETERS:
        return Condition(f"{column} IN ({','.join('?' * len(names))})", list(names))
    # A JSON list is slower to set up, but SQLite limits the number of parameters.
    return Condition(f"{column} IN (SELECT value FROM json_each(?))", [json.dumps(list(names))])


def _joined(operator: str, tests: Sequence[Condition]) -> Condition:
    sql = f" {operator} ".join(test.sql for test in tests) or "0"
    return Condition(f"({sql})", [value for test in tests for value in test.parameters])
