"""The opening words of a page, for the site's lists and search results."""

import re
from html import unescape

from hub.markdown.document import Document
from hub.markdown.plain import opening_prose
from hub.markdown.structure import blank

_TAG = re.compile(r"<[^<>]*+>")


def own_words(document: Document) -> str:
    """A page's markdown without its frontmatter, views and comments."""
    if "<!--" not in document.text:
        return document.body
    return blank(document.own_text, document.structure.comments)


def plain_text(html: str) -> str:
    """The text of rendered HTML. It is not made safe: escape it wherever it is shown."""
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
    return opening_prose(markdown, longest)
