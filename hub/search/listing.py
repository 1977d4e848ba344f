"""The pages that pass some filters, with no words to rank them by."""

import sys

from hub.errors import InputError
from hub.schema.page import Page
from hub.search.filters import Filters, page_scope
from hub.store.snapshot import NEWEST_FIRST, Snapshot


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
