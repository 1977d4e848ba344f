"""Renders templates and links for one address of the site.

Links are relative to that address, so the site works from disk and under any URL prefix.
"""

from base64 import b64encode
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

from markupsafe import Markup

from hub.common.phrases import and_more
from hub.markdown.escape import printable
from hub.markdown.links import Link
from hub.schema.page import Page, layer_of
from hub.site import addresses
from hub.site.charts.orbit import Orbit
from hub.site.contents import Contents
from hub.site.html.from_markdown import Destination, heading_id
from hub.site.html.jinja import cached_macro, environment
from hub.site.html.link_tags import page_address, page_link, satellite_label
from hub.site.project_links import ProjectLinks, document_address
from hub.store.catalog import link_key

if TYPE_CHECKING:
    from hub.site.edit.screens import Editing

# An address, and the function that renders its content.
Route = tuple[str, Callable[["Renderer"], bytes]]

_ITEMS_PER_SHEET = 200


@dataclass(frozen=True)
class Renderer:
    """Every template gets one as `renderer`, and the site's contents as `hub`."""

    contents: Contents
    address: str
    revision: str  # a served screen reloads when the server's revision differs from this
    links_out: ProjectLinks
    editing: "Editing | None" = None  # with `hub serve --edit`

    @cached_property
    def root(self) -> str:
        return "../" * self.address.count("/")

    def render(self, template: str, **values: Any) -> bytes:
        html = (
            environment().get_template(template).render(renderer=self, hub=self.contents, **values)
        )
        is_clean = html.replace("\n", "").isprintable()
        return (html if is_clean else printable(html)).encode()

    def href(self, address: str) -> str:
        return self.root + quote(address)

    def page_href(self, page: Page) -> str:
        return self.root + page_address(self.contents.public.path(page.path))

    def file_href(self, path: str) -> str:
        return self.href(addresses.of_file(self.contents.public.path(path)))

    def type_href(self, type: str, status: str = "") -> str:
        return self.href(addresses.of_type(type, status))

    def wanted_href(self, key: str) -> str:
        return self.href(addresses.of_wanted(key))

    def graph_href(self, page: Page) -> str:
        return f"{self.root}graph.html#{page_address(self.contents.public.path(page.path))}"

    def link(self, page: Page) -> Markup:
        return page_link(self.page_href(page), layer_of(page), page.title)

    def links(self, pages: Sequence[Page], most: int = 6) -> Markup:
        return Markup(", ".join(map(self.link, pages[:most])) + and_more(len(pages) - most))

    def marked(self, pages: Sequence[Page]) -> Markup:
        """A list of links, each after the icon of its page's type."""
        items = (
            f"<li>{cached_macro('mark', p.type, layer_of(p))}{self.link(p)}</li>\n" for p in pages
        )
        return Markup(f'<ul class="marked">\n{"".join(items)}</ul>')

    def satellites(self, orbit: Orbit) -> Markup:
        groups = (
            f'<g transform="translate({x} {y})"><a href="{self.page_href(page)}">'
            f"{satellite_label(page.type, layer_of(page), page.title, y < 0)}</a></g>"
            for page, x, y in orbit.satellites
        )
        return Markup("\n".join(groups))

    def follow(self, source: str, link: Link) -> Destination:
        """Where a link in the file at `source` leads."""
        anchor = f"#{quote(heading_id(link.anchor))}" if link.anchor else ""
        if not link.target:
            return Destination(anchor, link.anchor)
        path = self.contents.resolve(source, link)
        if page := self.contents.pages.get(path):
            return Destination(self.page_href(page) + anchor, page.title, layer_of(page))
        if path in self.contents.files:
            return self._file_destination(path, anchor)
        if not path and (key := link_key(link.target)) in self.contents.wanted:
            return Destination(self.wanted_href(key), kind="wanted")
        if path or link.kind != "markdown":
            return Destination()
        return self.to_project(self.links_out.from_page(source, link.target), link.anchor)

    def to_project(self, path: str, anchor: str, *, stays: bool = False) -> Destination:
        """A project's file on its hosting site. Failing that, or if it `stays`, as served here."""
        url = self.links_out.file_url(path, anchor)
        if (stays or not url) and self.revision and path in self.links_out.documents:
            fragment = f"#{quote(heading_id(anchor))}" if anchor else ""
            return Destination(self.href(document_address(path)) + fragment, kind="file")
        return Destination(url, kind="outside")

    def _file_destination(self, path: str, anchor: str) -> Destination:
        if addresses.is_svg(path):
            # An SVG's scripts cannot run inside an <img>, but could if it were served as a file.
            data = b64encode(self.contents.read(path)).decode()
            return Destination(f"data:image/svg+xml;base64,{data}", kind="image")
        if addresses.is_image(path):
            return Destination(self.file_href(path), kind="image")
        return Destination(self.file_href(path) + anchor, kind="file")


def from_template(template: str, **values: Any) -> Callable[[Renderer], bytes]:
    return lambda renderer: renderer.render(template, **values)


def paged(address: str, template: str, items: Sequence[Any], **values: Any) -> Iterator[Route]:
    """Routes for a long list, split into sheets. The first sheet is at `address` itself."""
    starts = range(0, len(items) or 1, _ITEMS_PER_SHEET)
    stem = address.removesuffix(".html")
    sheets = [address, *(f"{stem}.{number}.html" for number in range(2, len(starts) + 1))]
    for sheet, start in zip(sheets, starts, strict=True):
        shown = values | {"items": items[start : start + _ITEMS_PER_SHEET], "sheets": sheets}
        yield sheet, from_template(template, **shown)
