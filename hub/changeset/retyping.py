"""Giving a page another type, as when a bug was filed as feedback. Its name stays."""

import posixpath

from hub.changeset.changeset import Changeset
from hub.changeset.move_page import move_page
from hub.errors import InputError, SealedError
from hub.schema.model import PageType
from hub.schema.page import Page, is_sealed, layer_of
from hub.views.view import all_views


def retype(changes: Changeset, page: Page, type: str) -> Page:
    """Returns the page as it now is. It stays open or closed, as it was."""
    schema = changes.snapshot.schema
    old, new = schema.types.get(page.type), schema.type(type)
    if old == new:
        return page
    _check(changes, page, old, new)
    status = page.status
    if status not in new.statuses:
        was_closed = old and status in old.closed
        status = new.closed[0] if was_closed and new.closed else new.statuses[0]
    changes.set(page.path, {"type": new.name, "status": status})
    folder, file = posixpath.split(page.path)
    if old and old.place == folder:
        move_page(changes, page, f"{new.place}/{file}")
    return changes.page(changes.subject)


def _check(changes: Changeset, page: Page, old: PageType | None, new: PageType) -> None:
    if is_sealed(page):
        raise SealedError(f"{page.name} is sealed. Record a decision that supersedes it.")
    if new.layer != layer_of(page) or (new.is_single and page.path != new.place):
        raise InputError(f"{new.name} pages live in {new.place}. Move the file there first.")
    if old and old.is_single and page.path == old.place:
        raise InputError(f"{page.path} is the hub's one {old.name} page. Make another instead.")
    marked = changes.document(page.path).regions.whole
    if any(view.host == page.type and view.name in marked for view in all_views()):
        raise InputError(
            f"{page.name} has the views of a {page.type}, which would go stale. "
            f"Make the page with `hub new {new.name}`, and retire this one."
        )
