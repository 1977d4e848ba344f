import posixpath
import re
from dataclasses import dataclass
from typing import Annotated

from hub.changeset.changeset import Changeset
from hub.changeset.event import Event, Key, PageName
from hub.changeset.field_values import with_items, without_items
from hub.changeset.move_page import move_page
from hub.changeset.new_page import is_free, nameable
from hub.common.names import fold_name, is_safe_name, slug
from hub.errors import InputError
from hub.markdown.document import Document
from hub.markdown.escape import literal
from hub.schema.fields import DATED_TYPES
from hub.schema.page import Page, is_sealed, list_of
from hub.store.snapshot import Snapshot

_DATE_PREFIX = re.compile(r"\d{4}-\d\d-\d\d-")


@dataclass(frozen=True, kw_only=True)
class Rename(Event):
    """Rename a page, and update every link to it. The old name stays as an alias.

    A NAME with spaces also becomes the title. Raw files, logs and sealed decisions are not changed.
    """

    example = "hub rename csv-export data-export"
    group = "Maintain"

    page: PageName
    name: Annotated[str, Key("The new name.", argument=True)]


def write(snapshot: Snapshot, event: Rename) -> Changeset:
    page, wanted = snapshot.find(event.page), event.name.strip().removesuffix(".md")
    is_title = " " in wanted
    date = _DATE_PREFIX.match(page.name) if page.type in DATED_TYPES else None
    name = f"{date[0] if date else ''}{slug(nameable(wanted))}" if is_title else wanted
    changes = Changeset(snapshot, page.path, log_title=f"{page.name} is now {name}")
    if is_title and is_sealed(page):
        changes.notes.append("Its title is sealed, so only its name changes.")
    elif is_title:
        changes.save(_retitled(changes.document(page.path), wanted))
    if fold_name(name) != fold_name(page.name):
        _move(changes, page, name)
    return changes


def _move(changes: Changeset, page: Page, name: str) -> None:
    snapshot = changes.snapshot
    own_aliases = [
        alias for alias in list_of(page, "aliases") if fold_name(alias) == fold_name(name)
    ]
    if any(kind.place == page.path for kind in snapshot.schema.types.values()):
        raise InputError(f"{page.path} has its name from SCHEMA.md's table. Change it there.")
    if not is_safe_name(name):
        raise InputError(f"'{name}' cannot be a file's name everywhere. Try '{slug(name)}'.")
    if not is_free(changes, name) and not (own_aliases and snapshot.linked(name) == page):
        raise InputError(f"The name '{name}' is taken. Choose another, or use `hub merge`.")
    path = posixpath.join(posixpath.dirname(page.path), f"{name}.md")
    move_page(changes, page, path)
    document = without_items(changes.document(path), "aliases", own_aliases)
    # The old name becomes an alias only if no other page has it.
    if len(snapshot.called(page.name)) == 1:
        document = with_items(document, "aliases", [page.name])
    changes.save(document, touch=False)


def _retitled(document: Document, title: str) -> Document:
    heading = next((h for h in document.structure.headings if h.level == 1), None)
    if heading is None:
        return document.with_values({"title": title})
    return document.spliced(heading.start, heading.end, f"# {literal(title)}\n")
