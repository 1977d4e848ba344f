"""The screens that show one thing: a page, a wanted page, a raw input or another hub file."""

import json
from collections.abc import Collection, Iterator
from functools import partial
from typing import Any, NamedTuple

from markupsafe import Markup, escape

from hub.common.decode import check_size, decode
from hub.common.names import page_name_of
from hub.common.phrases import and_more, days_from
from hub.errors import InputError
from hub.markdown.document import Document
from hub.markdown.escape import shorten
from hub.markdown.links import is_wikilink, plain_link, target_of, wikilinks_in
from hub.schema.fields import DATE_KEYS, LINK_KEYS
from hub.schema.page import Page, day_of, list_of, readiness_of, text_of
from hub.schema.staleness import last_checked
from hub.site import addresses
from hub.site.charts.orbit import orbit
from hub.site.contents import Contents
from hub.site.html.from_markdown import to_html
from hub.site.html.jinja import cached_macro, long_date
from hub.site.html.link_tags import external_link, internal_link, is_external
from hub.site.html.renderer import Renderer, Route, from_template
from hub.views.derive import FULL_LIST

# Keys left out of the facts: the screen shows them elsewhere, or they mean nothing to a reader.
_NOT_FACTS = {
    *("type", "status", "title", "summary", "trust", "last_updated", "last_refreshed"),
    *("seal", "raw_seal", "inferred", "lint_ignore"),
}
_LABELS = {"inferred_features": "Features", "raw": "Original"}
_LINEAGE_KEYS = ("supersedes", "superseded_by")
_STARS = tuple("12345")
_PATH_KEYS = ("code", "applies_to")


class Fact(NamedTuple):
    """A frontmatter key, as it is shown beside a page's text."""

    label: str
    values: list[str]
    is_guess: bool


def routes(contents: Contents) -> Iterator[Route]:
    for path, page in contents.pages.items():
        yield addresses.of_page(contents.public.path(path)), partial(_page, page)
    for key, wanted in contents.wanted.items():
        yield addresses.of_wanted(key), from_template("wanted.html", wanted=wanted)
    made_from = {text_of(page, "raw"): page for page in contents.pages.values()}
    for path in contents.files:
        address = addresses.of_file(contents.public.path(path))
        if addresses.is_image(path):
            yield address, partial(_image, path)
        elif addresses.is_raw(path):
            yield address, partial(_raw, path, made_from.get(path))
        elif not addresses.is_svg(path) and not addresses.screen_for(path):
            yield address, partial(_other_file, path)


def _page(page: Page, renderer: Renderer) -> bytes:
    hub = renderer.contents
    neighbours, lineage = hub.neighbours(page), hub.lineages.get(page.path)
    document = hub.document(page.path)
    # Finding the views needs a parse, so skip that for the many pages that have none.
    views = document.regions.whole if "hub:view" in document.text else {}
    summary = text_of(page, "summary")
    checked = last_checked(page)
    return renderer.render(
        "page.html",
        page=page,
        lede="" if summary.rstrip("…") in document.body else summary,
        body=_body(renderer, document),
        original=_raw_text(hub, text_of(page, "raw")),
        facts=_facts(renderer, page, [*views, *(_LINEAGE_KEYS if lineage else ())]),
        checked=checked,
        age=days_from(hub.today, checked) if checked else "",
        lineage=lineage,
        milestone=next((m for m in hub.milestones if m.page.path == page.path), None),
        backlinks=hub.backlinks(page),
        neighbours=len(neighbours),
        orbit=orbit(neighbours, hub.are_linked),
    )


def _other_file(path: str, renderer: Renderer) -> bytes:
    """SCHEMA.md, or a view's full list in lists/."""
    document, host = renderer.contents.document(path), renderer.contents.host_of(path)
    body = _body(renderer, document)
    title = document.title or page_name_of(renderer.contents.public.path(path))
    return renderer.render("file.html", path=path, host=host, title=title, body=body)


def _raw(path: str, page: Page | None, renderer: Renderer) -> bytes:
    return renderer.render(
        "raw.html", path=path, page=page, text=_raw_text(renderer.contents, path)
    )


def _raw_text(hub: Contents, path: str) -> str:
    """The text of a published file in raw/. Empty for any other path, and for a binary file."""
    if path not in hub.files or not addresses.is_raw(path):
        return ""
    data = hub.read(path)
    try:
        check_size(len(data), path)
        return decode(data, path)
    except InputError:
        return ""


def _image(path: str, renderer: Renderer) -> bytes:
    return renderer.contents.read(path)


def _body(renderer: Renderer, document: Document) -> Markup:
    text = document.text
    if FULL_LIST in text:
        for start, end in sorted(document.view_spans, reverse=True):
            text = (
                text[:start]
                + _with_the_rest_counted(renderer.contents, text[start:end])
                + text[end:]
            )
    return to_html(text[document.body_start :], partial(renderer.follow, document.path))


def _with_the_rest_counted(hub: Contents, view: str) -> str:
    """If a view is cut short, its link to the full list says by how many."""
    links = list(wikilinks_in(view, view))
    path = hub.resolve("", links[-1]) if links else ""
    if not hub.host_of(path):
        return view
    rest = _item_count(hub.document(path).body) - _item_count(view)
    return view.replace(f"|{FULL_LIST}]]", f"|{and_more(rest).strip() or FULL_LIST}]]")


def _item_count(markdown: str) -> int:
    return sum(line.startswith(("- ", "* ", "|")) for line in markdown.split("\n"))


def _facts(renderer: Renderer, page: Page, shown: Collection[str]) -> list[Fact]:
    """The page's frontmatter as labelled values, without the keys that are already `shown`."""
    found = []
    for key in page.meta:
        if (
            key not in _NOT_FACTS
            and key not in shown
            and (values := list(_fact_values(renderer, page, key)))
        ):
            label = _LABELS.get(key) or key.replace("_", " ").capitalize()
            is_guess = key == "inferred_features" or key in list_of(page, "inferred")
            found.append(Fact(label, values, is_guess))
    return found


def _fact_values(renderer: Renderer, page: Page, key: str) -> Iterator[str]:
    value = page.meta[key]
    if key == "raw":
        if isinstance(value, str) and value in renderer.contents.files:
            yield Markup('<a href="{}">As it was received</a>').format(renderer.file_href(value))
    elif key == "readiness":
        hub = renderer.contents
        today = {m.page.path: m.readiness_of(page) for m in hub.milestones}
        for milestone, marked in readiness_of(page).items():
            state = today.get(hub.resolve(page.path, plain_link(milestone))) or marked
            yield Markup(" ").join(
                [_fact_link(renderer, page, milestone), cached_macro("badge", state)]
            )
    elif key in DATE_KEYS and (day := day_of(page, key)):
        yield long_date(day)
    else:
        items = value if isinstance(value, list) else [value]
        yield from (_fact_item(renderer, page, key, item) for item in items if item != "")


def _fact_item(renderer: Renderer, page: Page, key: str, item: Any) -> str:
    text = item if isinstance(item, str) else json.dumps(item, ensure_ascii=False)
    if key in LINK_KEYS or is_wikilink(text):
        return _fact_link(renderer, page, target_of(text))
    if is_external(text) and " " not in text:
        return Markup(external_link(text, escape(shorten(text, 60))))
    if key == "rating" and text in _STARS:
        return f"{text} of 5 stars"
    if key in ("severity", "sentiment"):
        return cached_macro("badge", text)
    return Markup("<code>{}</code>").format(text) if key in _PATH_KEYS else shorten(text, 200)


def _fact_link(renderer: Renderer, page: Page, target: str) -> Markup:
    href, title, kind = renderer.follow(page.path, plain_link(target))
    return Markup(internal_link(href, kind, escape(title or target)))
