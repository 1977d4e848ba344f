"""Pending changes to a page's lists: lines such as `code+=src/export.py` and `code-=src/old.py`.

git cannot merge two additions to one list, and `hub archive` adds to a feature's lists on every
branch that ships a change to it.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache

from hub.errors import HubError
from hub.markdown.document import Document
from hub.markdown.values import Value, plain_key
from hub.store.pending_file import LIST_KEYS


def with_stored_lists(
    stored: Document, shown: Document, after: Document, *, all_wait: bool
) -> Document:
    """`after`, with each unchanged list as it is stored. With `all_wait`, each changed one too.

    `shown` is `stored` with what is pending.
    """
    for key in LIST_KEYS:
        old, seen, new = (_items(document, key) for document in (stored, shown, after))
        if None not in (old, new) and old != new and (all_wait or new == seen):
            after = after.with_values({key: _value(stored, key)})
    return after


def list_changes(page: Document, wanted: Document) -> Iterator[str]:
    """The pending lines that give `page` the items of `wanted`."""
    for key in LIST_KEYS:
        old, new = _items(page, key), _items(wanted, key)
        if old is not None and new is not None:
            yield from (f"{key}-={item}" for item in old if item not in new)
            yield from (f"{key}+={item}" for item in new if item not in old)


# One command may read a page many times.
@lru_cache(maxsize=256)
def with_list_changes(page: bytes, changes: tuple[tuple[str, str, str], ...]) -> bytes:
    """Applies each key, sign and item in turn. A page that cannot be edited is left to lint."""
    with suppress(HubError):
        document = Document.read(page, "")
        for key in LIST_KEYS:
            if (old := _items(document, key)) is None:
                continue
            new = list(old)
            for sign, item in (change[1:] for change in changes if change[0] == key):
                if sign == "-":
                    new = [other for other in new if other != item]
                elif item not in new:
                    new.append(item)
            document = document if new == old else document.with_values({key: [*new] or None})
        return document.to_bytes()
    return page


def _value(document: Document, key: str) -> Value | None:
    return {plain_key(name): value for name, value in document.values.items()}.get(key)


def _items(document: Document, key: str) -> list[str] | None:
    """The list's items, or None if it is no list or a line cannot hold each of them."""
    value = _value(document, key) or []
    if document.frontmatter.error or not isinstance(value, list):
        return None
    items = [item for item in value if isinstance(item, str) and [item.strip()] == item.split("\n")]
    return items if items == value and all(items) else None
