"""What a page says in its own words."""

import re
from html import unescape

import pyromark

from hub.markdown.document import Document
from hub.markdown.escape import shorten
from hub.markdown.structure import blank

_OPTIONS = pyromark.Options.ENABLE_WIKILINKS
_TAG = re.compile(r"<[^<>]*+>")
_CODE_BLOCK = re.compile(r"<pre><code[^<]*+</code></pre>")
_BETWEEN_ITEMS = re.compile(r"</li>\n<li>|</[ou]l>\n<p>")
_NOT_PROSE = re.compile(r"(?m)^(?:#{1,6} |\||<!--).*")


def own_words(document: Document) -> str:
    """A page's markdown without its frontmatter, views and comments."""
    if "<!--" not in document.text:
        return document.body
    return blank(document.own_text, document.structure.comments)


def plain_text(html: str) -> str:
    """Not a safety measure: the result is text, to be escaped wherever it is shown."""
    return unescape(_TAG.sub("", html))


def beyond(title: str, text: str) -> str:
    """What a text adds to a title that it may open with. Either may have been cut short."""
    start, said = title.rstrip("…"), text.rstrip("…")
    if start.startswith(said):
        return ""
    repeat = re.match(r"[.:!?]++(?: ·)?(?: |$)| · ", text[len(start) :])
    return text[len(start) + repeat.end() :] if repeat and text.startswith(start) else text


def excerpt(markdown: str, longest: int) -> str:
    """The opening prose as one line of text, with a dot between the items of a list."""
    opening = _NOT_PROSE.sub("", markdown).strip()[: longest * 3]
    html = _CODE_BLOCK.sub("", pyromark.html(opening, options=_OPTIONS))
    return shorten(plain_text(_BETWEEN_ITEMS.sub(" · ", html)), longest)
