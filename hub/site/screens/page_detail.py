"""The hub's own files: its pages, the pages that it wants, full lists, raw inputs and images."""

from collections.abc import Iterator
from functools import partial

from markupsafe import Markup

from hub.common.decode import check_size, decode
from hub.common.names import stem
from hub.common.phrases import days_from
from hub.errors import InputError
from hub.markdown.document import Document
from hub.markdown.links import wikilinks_in
from hub.markdown.structure import Span
from hub.schema.page import Page, text_of
from hub.schema.staleness import last_checked
from hub.site import addresses
from hub.site.charts.orbit import orbit
from hub.site.html.facts import facts
from hub.site.html.from_markdown import to_html
from hub.site.html.renderer import Route, Viewpoint, showing
from hub.site.model.contents import Contents
from hub.site.screens.decisions import LINEAGE_KEYS, lineages


def routes(contents: Contents) -> Iterator[Route]:
    lines = lineages(contents)
    for path, page in contents.pages.items():
        yield addresses.of_page(path), partial(_page, page, lines.get(path, []))
    for key, wanted in contents.wanted.items():
        yield addresses.of_wanted(key), showing("wanted.html", wanted=wanted)
    made_from = {text_of(page, "raw"): page for page in contents.pages.values()}
    for path in contents.files:
        if addresses.is_image(path):
            yield addresses.of_file(path), partial(_image, path)
        elif addresses.is_raw(path):
            yield addresses.of_file(path), partial(_raw, path, made_from.get(path))
        elif not addresses.is_drawing(path) and not addresses.stand_in(path):
            yield addresses.of_file(path), partial(_plain, path)


def _page(page: Page, lineage: list[Page], at: Viewpoint) -> bytes:
    hub = at.contents
    neighbours = hub.neighbours(page)
    document = hub.document(page.path)
    # Finding the views takes a parse, which most pages can be spared.
    views = document.regions.whole if "hub:view" in document.text else {}
    summary = text_of(page, "summary")
    checked = last_checked(page)
    return at.render(
        "page.html",
        page=page,
        lede="" if summary.rstrip("…") in document.body else summary,
        body=_body(at, document, sorted((view.start, view.end) for view in views.values())),
        original=_raw_text(hub, text_of(page, "raw")),
        facts=facts(at, page, [*views, *(LINEAGE_KEYS if lineage else ())]),
        checked=checked,
        age=days_from(hub.today, checked) if checked else "",
        lineage=lineage,
        milestone=next((m for m in hub.milestones if m.page.path == page.path), None),
        backlinks=hub.backlinks(page),
        neighbours=len(neighbours),
        orbit=orbit(neighbours, hub.are_linked),
    )


def _plain(path: str, at: Viewpoint) -> bytes:
    document, host = at.contents.document(path), at.contents.host_of(path)
    # A full list is one view from end to end.
    body = _body(at, document, [(document.body_start, len(document.text))] if host else [])
    title = document.title or stem(path)
    return at.render("file.html", path=path, host=host, title=title, body=body)


def _raw(path: str, page: Page | None, at: Viewpoint) -> bytes:
    return at.render("raw.html", path=path, page=page, text=_raw_text(at.contents, path))


def _raw_text(hub: Contents, path: str) -> str:
    """Empty unless the path is of a raw file that is shown, and is text."""
    if path not in hub.files or not addresses.is_raw(path):
        return ""
    data = hub.read(path)
    try:
        check_size(len(data), path)
        return decode(data, path)
    except InputError:
        return ""


def _image(path: str, at: Viewpoint) -> bytes:
    return at.contents.read(path)


def _body(at: Viewpoint, document: Document, views: list[Span]) -> Markup:
    text, parts = document.text, []
    done = document.body_start
    for start, end in views:
        lines = text[start:end].splitlines(keepends=True)
        parts += [text[done:start], *(x for x in lines if _may_show(at.contents, document.path, x))]
        done = end
    return to_html("".join([*parts, text[done:]]), partial(at.follow, document.path))


def _may_show(hub: Contents, source: str, line: str) -> bool:
    """A view's line is about the first page that it links to."""
    link = next(wikilinks_in(line, line), None)
    return not link or hub.resolve(source, link) not in hub.withheld
