"""The site as seen from one address. Links are relative, so it works from disk or any prefix."""

from base64 import b64encode
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any
from urllib.parse import quote

from markupsafe import Markup

from hub.common.phrases import and_more
from hub.markdown.escape import printable
from hub.markdown.links import Link
from hub.schema.page import Page, layer_of
from hub.site import addresses
from hub.site.charts.orbit import Orbit
from hub.site.html.from_markdown import Lead, heading_id
from hub.site.html.jinja import environment, piece
from hub.site.html.link_tags import page_address, page_link, satellite_label
from hub.site.model.contents import Contents
from hub.store.catalog import link_key

# An address, and the function that makes what is there.
Route = tuple[str, Callable[["Viewpoint"], bytes]]

_SHEET = 200


@dataclass(frozen=True)
class Viewpoint:
    contents: Contents
    address: str
    revision: str  # what a served page compares to know that it is out of date

    @cached_property
    def root(self) -> str:
        return "../" * self.address.count("/")

    def render(self, template: str, **values: Any) -> bytes:
        html = environment().get_template(template).render(at=self, hub=self.contents, **values)
        is_clean = html.replace("\n", "").isprintable()
        return (html if is_clean else printable(html)).encode()

    def href(self, address: str) -> str:
        return self.root + quote(address)

    def page_href(self, page: Page) -> str:
        return self.root + page_address(page.path)

    def file_href(self, path: str) -> str:
        return self.href(addresses.of_file(path))

    def type_href(self, type: str, status: str = "") -> str:
        return self.href(addresses.of_type(type, status))

    def wanted_href(self, key: str) -> str:
        return self.href(addresses.of_wanted(key))

    def graph_href(self, page: Page) -> str:
        return f"{self.root}graph.html#{page_address(page.path)}"

    def link(self, page: Page) -> Markup:
        return page_link(self.page_href(page), layer_of(page), page.title)

    def links(self, pages: Sequence[Page], most: int = 6) -> Markup:
        return Markup(", ".join(map(self.link, pages[:most])) + and_more(len(pages) - most))

    def marked(self, pages: Sequence[Page]) -> Markup:
        """A list of links, each behind the mark of its page's type."""
        items = (f"<li>{piece('mark', p.type, layer_of(p))}{self.link(p)}</li>\n" for p in pages)
        return Markup(f'<ul class="marked">\n{"".join(items)}</ul>')

    def satellites(self, orbit: Orbit) -> Markup:
        groups = (
            f'<g transform="translate({x} {y})"><a href="{self.page_href(page)}">'
            f"{satellite_label(page.type, layer_of(page), page.title, y < 0)}</a></g>"
            for page, x, y in orbit.satellites
        )
        return Markup("\n".join(groups))

    def follow(self, source: str, link: Link) -> Lead:
        """Where a link in the file at `source` leads."""
        anchor = f"#{quote(heading_id(link.anchor))}" if link.anchor else ""
        if not link.target:
            return Lead(anchor, link.anchor)
        path = self.contents.resolve(source, link)
        if page := self.contents.pages.get(path):
            return Lead(self.page_href(page) + anchor, page.title, layer_of(page))
        if path in self.contents.files:
            return self._lead_to_file(path, anchor)
        if not path and (key := link_key(link.target)) in self.contents.wanted:
            return Lead(self.wanted_href(key), kind="wanted")
        return Lead()

    def _lead_to_file(self, path: str, anchor: str) -> Lead:
        if addresses.is_drawing(path):
            # Inside an <img> its scripts cannot run; as a file of the site they could.
            data = b64encode(self.contents.read(path)).decode()
            return Lead(f"data:image/svg+xml;base64,{data}", kind="image")
        if addresses.is_image(path):
            return Lead(self.file_href(path), kind="image")
        return Lead(self.file_href(path) + anchor, kind="file")


def showing(template: str, **values: Any) -> Callable[[Viewpoint], bytes]:
    return lambda at: at.render(template, **values)


def paged(address: str, template: str, items: Sequence[Any], **values: Any) -> Iterator[Route]:
    """A long list on as many sheets as it needs. The first has the address itself."""
    starts = range(0, len(items) or 1, _SHEET)
    stem = address.removesuffix(".html")
    sheets = [address, *(f"{stem}.{number}.html" for number in range(2, len(starts) + 1))]
    for sheet, start in zip(sheets, starts, strict=True):
        shown = values | {"items": items[start : start + _SHEET], "sheets": sheets}
        yield sheet, showing(template, **shown)
