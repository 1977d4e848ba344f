"""What a page says in its own words."""

import re

import pyromark

from hub.pages.document import Document
from hub.pages.escaping import shorten
from hub.pages.markdown import blank
from hub.site.markdown import plain_text

_OPTIONS = pyromark.Options.ENABLE_WIKILINKS
_NOT_PROSE = re.compile(r"(?m)^(?:#{1,6} |\||<!--).*")


def own_words(document: Document) -> str:
    """A page's markdown without its frontmatter, views and comments."""
    if "<!--" not in document.text:
        return document.body
    return blank(document.own_text, document.structure.comments)


def excerpt(markdown: str, longest: int) -> str:
    opening = _NOT_PROSE.sub("", markdown).strip()[: longest * 3]
    return shorten(plain_text(pyromark.html(opening, options=_OPTIONS)), longest)
