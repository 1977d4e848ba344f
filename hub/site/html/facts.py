"""A page's frontmatter, as labelled values for people."""

import json
from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

from markupsafe import Markup, escape

from hub.markdown.escape import shorten
from hub.markdown.links import is_wikilink, target_of
from hub.schema.fields import DATE_KEYS, LINK_KEYS
from hub.schema.page import Page, day_of, list_of, readiness_of
from hub.site.html.jinja import long_date, piece
from hub.site.html.link_tags import is_outside, lead, outside
from hub.site.html.renderer import Viewpoint
from hub.site.model.contents import plain_link

# The page shows these in a place of their own, or they mean nothing to a reader.
_ELSEWHERE = {
    *("type", "status", "title", "summary", "trust", "last_updated", "last_refreshed"),
    *("seal", "raw_seal", "inferred", "lint_ignore"),
}
_LABELS = {"inferred_features": "Features", "raw": "Original"}
_STARS = tuple("12345")
_PATH_KEYS = ("code", "applies_to")


class Fact(NamedTuple):
    label: str
    values: list[str]
    is_guess: bool


def facts(at: Viewpoint, page: Page, shown: Collection[str]) -> list[Fact]:
    """Less the keys that are `shown` already."""
    found = []
    for key in page.meta:
        if key not in _ELSEWHERE and key not in shown and (values := list(_values(at, page, key))):
            label = _LABELS.get(key) or key.replace("_", " ").capitalize()
            is_guess = key == "inferred_features" or key in list_of(page, "inferred")
            found.append(Fact(label, values, is_guess))
    return found


def _values(at: Viewpoint, page: Page, key: str) -> Iterator[str]:
    value = page.meta[key]
    if key == "raw":
        if isinstance(value, str) and value in at.contents.files:
            yield Markup('<a href="{}">As it was received</a>').format(at.file_href(value))
    elif key == "readiness":
        for milestone, state in readiness_of(page).items():
            yield Markup(" ").join([_link(at, page, milestone), piece("badge", state)])
    elif key in DATE_KEYS and (day := day_of(page, key)):
        yield long_date(day)
    elif key != "author" or at.contents.audience.people:
        items = value if isinstance(value, list) else [value]
        yield from (_item(at, page, key, item) for item in items if item != "")


def _item(at: Viewpoint, page: Page, key: str, item: Any) -> str:
    text = item if isinstance(item, str) else json.dumps(item, ensure_ascii=False)
    if key in LINK_KEYS or is_wikilink(text):
        return _link(at, page, target_of(text))
    if is_outside(text) and " " not in text:
        return Markup(outside(text, escape(shorten(text, 60))))
    if key == "rating" and text in _STARS:
        return f"{text} of 5 stars"
    if key in ("severity", "sentiment"):
        return piece("badge", text)
    return Markup("<code>{}</code>").format(text) if key in _PATH_KEYS else shorten(text, 200)


def _link(at: Viewpoint, page: Page, target: str) -> Markup:
    href, title, kind = at.follow(page.path, plain_link(target))
    return Markup(lead(href, kind, escape(title or target)))
