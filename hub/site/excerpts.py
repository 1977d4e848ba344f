"""What a page says in its own words."""

import re

import pyromark

from hub.pages.document import Document
from hub.pages.escaping import shorten
from hub.pages.markdown import blank
from hub.site.markdown import plain_text

_OPTIONS = pyromark.Options.ENABLE_WIKILINKS
_FRONTMATTER = re.compile(r"---\n(?:(?!---).*+\n)*+---\n")
_CODE_BLOCK = re.compile(r"<pre><code[^<]*+</code></pre>")
_BETWEEN_ITEMS = re.compile(r"</li>\n<li>|</[ou]l>\n<p>")
_NOT_PROSE = re.compile(r"(?m)^(?:#{1,6} |\||<!--).*")


def body_of(document: Document) -> str:
    """`document.body`, without the parse of the frontmatter, which the catalog has done."""
    usual = _FRONTMATTER.match(document.text)
    return document.text[usual.end() :] if usual else document.body


def own_words(document: Document) -> str:
    """A page's markdown without its frontmatter, views and comments."""
    if "<!--" not in document.text:
        return body_of(document)
    return blank(document.own_text, document.structure.comments)


def excerpt(markdown: str, longest: int) -> str:
    """The opening prose as one line of text, with a dot between the items of a list."""
    opening = _NOT_PROSE.sub("", markdown).strip()[: longest * 3]
    html = _CODE_BLOCK.sub("", pyromark.html(opening, options=_OPTIONS))
    return shorten(plain_text(_BETWEEN_ITEMS.sub(" · ", html)), longest)
