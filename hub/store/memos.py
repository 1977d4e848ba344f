"""Caches what a function computes from a page's text, until the page changes."""

import json
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from hub.errors import InputError, StorageError
from hub.schema.page import Page
from hub.store.snapshot import Snapshot

if TYPE_CHECKING:
    from hub.markdown.document import Document

Reader = Callable[[Page, "Document"], Any]

_LOOKUP = """SELECT id, value FROM pages
             LEFT JOIN page_memos ON page = id AND reader = ? AND version = ?
             WHERE path = ?"""


def page_memos(
    snapshot: Snapshot, reader: Reader, pages: list[Page], version: str = ""
) -> list[tuple[Page, Any]]:
    """Returns each page with `reader`'s result, as JSON data. An unreadable page reads as empty.

    `version` must change when anything else that the result depends on changes.
    """
    cache, name = snapshot.cache, f"{reader.__module__}.{reader.__name__}"
    found, fresh = [], []
    for page in pages:
        id, value = cache.db.execute(_LOOKUP, (name, version, page.path)).fetchone()
        if value is None:
            value = json.dumps(reader(page, _document(snapshot, page)))
            fresh.append((id, name, version, value))
        found.append((page, json.loads(value)))
    if fresh:
        with cache.updating():
            cache.db.executemany("REPLACE INTO page_memos VALUES (?, ?, ?, ?)", fresh)
    return found


def _document(snapshot: Snapshot, page: Page) -> "Document":
    from hub.markdown.document import Document

    try:
        return Document.read(snapshot.peek(page.path) or b"", page.path)
    except (InputError, StorageError):
        return Document("", page.path)
