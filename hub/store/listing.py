"""Pages picked by type, status and tag."""

from hub.errors import InputError
from hub.pages.names import did_you_mean, fold
from hub.schema.model import plain_word
from hub.schema.page import Page, list_of
from hub.store.snapshot import Snapshot


def list_pages(snapshot: Snapshot, type: str = "", status: str = "", tag: str = "") -> list[Page]:
    """In SCHEMA.md's order of types, newest first within each."""
    kinds = [snapshot.schema.type(type)] if type else list(snapshot.schema.types.values())
    pages = snapshot.pages(kinds[0].name if type else "")
    if status:
        pages = [page for page in pages if page.status == plain_word(status)]
        known = list(dict.fromkeys(name for kind in kinds for name in kind.statuses))
        if not pages and plain_word(status) not in known:
            hint = did_you_mean(status, known) or f" There are {', '.join(known)}."
            raise InputError(f"No {type or 'page'} can have the status '{status}'.{hint}")
    if tag:
        pages = [page for page in pages if _plain(tag) in map(_plain, list_of(page, "tags"))]
    order = {kind.name: place for place, kind in enumerate(kinds)}
    return sorted(pages, key=lambda page: order.get(page.type, len(order)))


def _plain(tag: str) -> str:
    return fold(tag.lstrip("#"))
