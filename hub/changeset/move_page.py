"""Move a page or change its type, and update the links to it.

Links in raw files, logs and sealed decisions are not changed.
"""

import posixpath
import re
from collections.abc import Iterator
from urllib.parse import quote

from hub.changeset.changeset import Changeset
from hub.changeset.field_values import items_of
from hub.common.names import fold_name, page_name_of
from hub.common.phrases import some_of
from hub.errors import InputError, SealedError
from hub.graph.link_graph import hub_graph
from hub.graph.resolver import Resolver
from hub.markdown.document import Document
from hub.markdown.frontmatter_edits import render
from hub.markdown.links import Link, markdown_link, wikilink
from hub.schema.fields import LINK_KEYS, LIST_KEYS
from hub.schema.model import PageType
from hub.schema.page import Page, is_sealed, layer_of
from hub.schema.parse_page import parse_document
from hub.store.layout import INDEX, LISTS, REGISTER
from hub.store.walk import walk
from hub.views.derive import Reach, derive
from hub.views.page_views import all_views

_DESTINATION = re.compile(r"(?<=\]\()(?:<[^<>#]*|[^()\s#]*(?:\([^()\s]*\)[^()\s#]*)*)")
# The parser reports where a reference is used, and not where it is defined.
_DEFINITION = re.compile(r"(?m)^[ \t>*+-]*\[(?!\^)[^\]\n]+\]:\s*(<[^<>#\n]*|[^\s#]+)")


def relink(changes: Changeset, old: Page, new_path: str) -> None:
    """Point the links that use the old page's name at `new_path`. Links by alias still work."""
    snapshot = changes.snapshot
    web = hub_graph(snapshot)
    sources = {source for source, link, to in web.references if _links_by_name(link, to.paths, old)}
    sealed = sorted(path for path in sources if is_sealed(web.pages[path]))
    overviews = (path for path in (INDEX, REGISTER) if snapshot.read(path) is not None)
    for path in [*sorted(sources.difference(sealed)), *overviews]:
        document = changes.document(path)
        links = _links_to(old, web.resolver, document, changes)
        for link in sorted(links, key=lambda link: link.start, reverse=True):
            retargeted = _retargeted(document.text[link.start : link.end], link, path, new_path)
            document = document.spliced(link.start, link.end, retargeted)
        document = _with_definitions(document, old, web.resolver, new_path)
        changes.save(_without_repeats(document), touch=False)
    if sealed and page_name_of(new_path) != old.name:
        names = some_of([wikilink(page_name_of(path)) for path in sealed], 5)
        changes.notes.append(f"These sealed pages link by the old name, now an alias: {names}.")


def move_page(changes: Changeset, page: Page, path: str) -> None:
    """Move the file, update the links to it, and make it the changeset's subject."""
    relink(changes, page, path)
    changes.files |= {path: changes.document(page.path).to_bytes(), page.path: None}
    changes.moved[path], changes.subject = page.path, path
    drop_lists(changes, page)


def drop_lists(changes: Changeset, page: Page, *, with_views: bool = False) -> None:
    """Remove the files in `lists/` that hold the full lists of the page's views.

    Words that someone typed into them are quoted, and those in its views if these go too.
    """
    snapshot = changes.snapshot
    for path, _ in walk(snapshot.location, LISTS):
        if page_name_of(path).rpartition(".")[0] == page.name:
            changes.files[path] = None
    typed = derive(snapshot, Reach({page.path})).overwritten
    changes.notes += (note for path, note in typed if with_views or path != page.path)


def retype(changes: Changeset, page: Page, type: str) -> Page:
    """Change a page's type, and return the page. It keeps its name, and stays open or closed."""
    schema = changes.snapshot.schema
    old, new = schema.types.get(page.type), schema.type(type)
    if old == new:
        return page
    _check_retype(changes, page, old, new)
    status = page.status
    if status not in new.statuses:
        was_closed = old and status in old.closed
        status = new.closed[0] if was_closed and new.closed else new.statuses[0]
    changes.set(page.path, {"type": new.name, "status": status})
    folder, file = posixpath.split(page.path)
    if old and old.place == folder:
        move_page(changes, page, f"{new.place}/{file}")
    return changes.page(changes.subject)


def _check_retype(changes: Changeset, page: Page, old: PageType | None, new: PageType) -> None:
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


def _links_to(
    old: Page, resolver: Resolver, document: Document, changes: Changeset
) -> Iterator[Link]:
    for link in parse_document(document, changes.snapshot.schema).links:
        if not link.in_view and _links_by_name(
            link, resolver.resolve(link, document.path).paths, old
        ):
            yield link


def _links_by_name(link: Link, paths: tuple[str, ...], page: Page) -> bool:
    return paths == (page.path,) and fold_name(page_name_of(link.target)) == fold_name(page.name)


def _retargeted(source: str, link: Link, holder: str, new_path: str) -> str:
    name = page_name_of(new_path)
    if link.kind == "name":
        return render(name, in_flow=True) if link.key == "readiness" or source[0] in "'\"" else name
    if link.kind == "markdown":
        return _DESTINATION.sub(lambda old: _url(old[0], holder, new_path), source, 1)
    return source.replace(link.target, new_path[:-3] if "/" in link.target else name, 1)


def _with_definitions(document: Document, old: Page, resolver: Resolver, new_path: str) -> Document:
    """Retarget the definitions of reference-style links, as in `[label]: page.md`."""
    for found in reversed(list(_DEFINITION.finditer(document.structure.visible))):
        link = markdown_link(found[1].removeprefix("<"), *found.span(1))
        if link and _links_by_name(link, resolver.resolve(link, document.path).paths, old):
            document = document.spliced(*found.span(1), _url(found[1], document.path, new_path))
    return document


def _url(old: str, holder: str, new_path: str) -> str:
    url = quote(posixpath.relpath(new_path, posixpath.dirname(holder) or "."))
    return f"<{url}" if old.startswith("<") else url


def _without_repeats(document: Document) -> Document:
    """Remove repeated links, which a page gets if it linked to both of two merged pages."""
    for key in set(LINK_KEYS).intersection(LIST_KEYS):
        items = items_of(document, key)
        once = [item for place, item in enumerate(items) if item not in items[:place]]
        document = document if once == items else document.with_values({key: once})
    return document
