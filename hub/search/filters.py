"""Checks the filters of `hub list` and `hub search`, and lists the pages that pass them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from hub.common.dates import read_date
from hub.common.names import did_you_mean, fold_name
from hub.errors import InputError
from hub.schema.model import plain_word
from hub.schema.page import SEVERITIES, Page
from hub.store import queries
from hub.store.snapshot import FEATURE_KEYS, Snapshot

Names = str | Sequence[str]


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


def list_pages(snapshot: Snapshot, filters: Filters, limit: int | None = None) -> list[Page]:
    """Returns the newest `limit` pages, grouped in SCHEMA.md's order of types, newest first."""
    if limit is not None and limit < 0:
        raise InputError(f"The limit is {limit}. It cannot be negative.")
    types, checked = _checked(snapshot, filters)
    pages = snapshot.pages(types, limit=limit, **checked)
    order = {type: place for place, type in enumerate(snapshot.schema.types)}
    return sorted(pages, key=lambda page: order.get(page.type, len(order)))


def page_scope(snapshot: Snapshot, filters: Filters) -> queries.Condition:
    """Returns the filters in the form that the search index takes."""
    return queries.condition(*_checked(snapshot, filters))


def _checked(snapshot: Snapshot, filters: Filters) -> tuple[Names, queries.Filters]:
    """Turns what the user typed into the store's types and filters. An unknown name raises."""
    checked: queries.Filters = {}
    types = [snapshot.schema.type(name).name for name in _several(filters.type)]
    if statuses := [_status(snapshot, name, types) for name in _several(filters.status)]:
        checked["status"] = statuses
    if tags := [_spellings(snapshot, tag) for tag in _several(filters.tag)]:
        checked["tags"] = tags
    if features := [snapshot.find(name, "feature") for name in _several(filters.feature)]:
        keys = [key for feature in features for key in snapshot.link_keys(feature)]
        checked["links_to"] = (keys, FEATURE_KEYS)
    if severities := [*map(_severity, _several(filters.severity))]:
        checked["severity"] = severities
    if filters.since:
        checked["since"] = read_date(str(filters.since))
    if filters.until:
        checked["until"] = read_date(str(filters.until))
    return types or "", checked


def _several(names: Names) -> list[str]:
    return [name for name in ([names] if isinstance(names, str) else names) if name]


def _status(snapshot: Snapshot, name: str, types: list[str]) -> str:
    status, schema = plain_word(name), snapshot.schema
    known = [status for type in types or schema.types for status in schema.types[type].statuses]
    # A status that SCHEMA.md does not allow is accepted if some page has it.
    if status not in known and not snapshot.count(status=status):
        known = list(dict.fromkeys(known))
        hint = did_you_mean(name, known) or f" There are {', '.join(known)}."
        raise InputError(f"No {' or '.join(types) or 'page'} can have the status '{name}'.{hint}")
    return status


def _severity(name: str) -> str:
    if plain_word(name) not in SEVERITIES:
        raise InputError(f"'{name}' is not a severity. Use one of {', '.join(SEVERITIES)}.")
    return plain_word(name)


def _spellings(snapshot: Snapshot, tag: str) -> list[str]:
    """Returns every spelling of a tag in the hub. SQLite could ignore case in ASCII only."""
    wanted = fold_name(tag.lstrip("#"))
    return [spelling for spelling in snapshot.tags() if fold_name(spelling.lstrip("#")) == wanted]
