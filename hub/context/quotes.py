"""Quotes a hub's text for an agent: short, on one line, and clearly marked as data.

The after-edit hook imports this file, so it is kept apart from the code that fits sections.
"""

from typing import TYPE_CHECKING

from hub.markdown.escape import shorten
from hub.schema.page import Page

if TYPE_CHECKING:
    from hub.markdown.document import Document

_LONGEST_QUOTE = 80


def quoted(text: str, longest: int = _LONGEST_QUOTE) -> str:
    """Returns the text shortened and in quotes. It cannot end the quote or open a tag or link."""
    return f'"{sanitised(text, longest)}"'


def sanitised(text: str, longest: int = 100) -> str:
    return shorten(text, longest).translate(str.maketrans('"<>[]`', "'‹›()'"))


def link(page: Page, project: str = "") -> str:
    name = sanitised(page.name)
    return f"[[{project}:{name}]]" if project else f"[[{name}]]"


def opening_words(markdown: str) -> str:
    """Returns the start of some markdown as plain text, longer than any quote needs.

    This loads the markdown parser, so cache the result: a hook with a warm cache must not load it.
    """
    from hub.markdown.plain import plain_text

    return plain_text(markdown[:2000])


def opening_of_part(document: "Document", *names: str) -> str:
    """Returns the `opening_words` of the page's section or labelled paragraph of such a name."""
    from hub.markdown.outline import part

    return opening_words(part(document, *names))
