"""The HTML of links. A large site has hundreds of thousands, too many for Jinja macros."""

from functools import lru_cache
from urllib.parse import quote

from markupsafe import Markup, escape

from hub.markdown.escape import shorten
from hub.site import addresses
from hub.site.charts.orbit import two_lines
from hub.site.html.jinja import cached_macro, with_code

_LONGEST_TITLE = 140
_LINE_HEIGHT = 12
_cached = lru_cache(maxsize=1 << 13)


def internal_link(href: str, kind: str, html: str) -> str:
    """A link within the site. Without an `href`, `html` is returned as it is."""
    if not href:
        return html
    if kind == "outside":
        return external_link(href, html)
    aside = '<span class="unseen"> (wanted page)</span>' if kind == "wanted" else ""
    return f'<a class="to-{escape(kind or "file")}" href="{escape(href)}">{html}{aside}</a>'


def is_external(address: str) -> bool:
    """Whether the address is one that the site may link out to: http, https or mailto."""
    return address.lower().startswith(("http://", "https://", "mailto:"))


def external_link(address: str, html: str) -> str:
    return f'<a class="outside" rel="noreferrer" href="{escape(address)}">{html}</a>'


@_cached
def page_address(path: str) -> str:
    return quote(addresses.of_page(path))


@_cached
def page_link(href: str, layer: str, title: str) -> Markup:
    return Markup(internal_link(href, layer, with_code(shorten(title, _LONGEST_TITLE))))


@_cached
def satellite_label(type: str, layer: str, title: str, is_above: bool) -> str:
    """A neighbour's mark in the orbit chart, with its title on the side away from the centre."""
    lines = two_lines(title)
    top = -18 - _LINE_HEIGHT * len(lines) if is_above else 13
    words = "".join(
        f'<text class="halo" y="{top + _LINE_HEIGHT * number}">{escape(line)}</text>'
        for number, line in enumerate(lines, 1)
    )
    tip = escape(shorten(title, _LONGEST_TITLE))
    return f"<title>{tip}</title>{cached_macro('node', type, layer, 12)}{words}"
