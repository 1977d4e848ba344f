"""A page's opening words, as plain text."""

import re
from html import unescape

import pyromark

from hub.pages.escaping import shorten

_OPTIONS = pyromark.Options.ENABLE_WIKILINKS
_NOT_PROSE = re.compile(r"(?m)^(?:#{1,6} |\||<!--).*")
# Not a safety measure: the result is text, and is escaped wherever it is shown.
_TAG = re.compile(r"<[^<>]*+>")


def excerpt(markdown: str, longest: int) -> str:
    opening = _NOT_PROSE.sub("", markdown).strip()[: longest * 3]
    return shorten(unescape(_TAG.sub("", pyromark.html(opening, options=_OPTIONS))), longest)
