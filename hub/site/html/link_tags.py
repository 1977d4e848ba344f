"""Links, which a large site has by the hundred thousand: too many to render with macros."""

from functools import lru_cache
from urllib.parse import quote

from markupsafe import Markup, escape

from hub.markdown.escape import shorten
from hub.site import addresses
from hub.site.charts.orbit import two_lines
from hub.site.html.jinja import piece, with_code

_LONGEST_TITLE = 140
_LINE_HEIGHT = 12
_remembered = lru_cache(maxsize=1 << 13)


def lead(href: str, kind: str, html: str) -> str:
    """`html` as a link, or as it is without an `href`."""
    if not href:
        return html
    aside = '<span class="unseen"> (wanted page)</span>' if kind == "wanted" else ""
    return f'<a class="to-{escape(kind or "file")}" href="{escape(href)}">{html}{aside}</a>'


def is_outside(address: str) -> bool:
    """Whether it is of a kind that the site may link to, beyond its own."""
    return address.lower().startswith(("http://", "https://", "mailto:"))


def outside(address: str, html: str) -> str:
    return f'<a class="outside" rel="noreferrer" href="{escape(address)}">{html}</a>'


@_remembered
def page_address(path: str) -> str:
    return quote(addresses.of_page(path))


@_remembered
def page_link(href: str, layer: str, title: str) -> Markup:
    return Markup(lead(href, layer, with_code(shorten(title, _LONGEST_TITLE))))


@_remembered
def satellite_label(type: str, layer: str, title: str, is_above: bool) -> str:
    """A page's mark in an orbit, with its title on the side that faces away from the middle."""
    lines = two_lines(title)
    top = -18 - _LINE_HEIGHT * len(lines) if is_above else 13
    words = "".join(
        f'<text class="halo" y="{top + _LINE_HEIGHT * number}">{escape(line)}</text>'
        for number, line in enumerate(lines, 1)
    )
    tip = escape(shorten(title, _LONGEST_TITLE))
    return f"<title>{tip}</title>{piece('node', type, layer, 12)}{words}"
