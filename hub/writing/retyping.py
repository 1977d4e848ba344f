"""Giving a page another type, as when a bug was filed as feedback. Its name stays."""

import posixpath

from hub.errors import InputError
from hub.schema.page import Page, layer_of
from hub.writing.changeset import Changeset
from hub.writing.relinking import move_page


def retype(changes: Changeset, page: Page, type: str) -> Page:
    """Returns the page as it now is. It keeps a status that the new type has too."""
    schema = changes.snapshot.schema
    kind = schema.type(type)
    if kind.layer != layer_of(page):
        raise InputError(f"{kind.name} pages live in {kind.place}. Move the file there first.")
    if kind.name == page.type:
        return page
    status = page.status if page.status in kind.statuses else kind.statuses[0]
    changes.set(page.path, {"type": kind.name, "status": status})
    folder, file = posixpath.split(page.path)
    was_filed = page.type in schema.types and schema.types[page.type].place == folder
    if was_filed and not kind.is_single:
        move_page(changes, page, f"{kind.place}/{file}")
    return changes.page(changes.subject)
