"""How the hub's words appear in the context: short, and plainly data."""

from hub.markdown.escape import shorten
from hub.markdown.labels import spoken
from hub.schema.page import Page

_LONGEST_QUOTE = 80


def quoted(text: str, longest: int = _LONGEST_QUOTE) -> str:
    """Short, on one line, and unable to close its own quotes or to open a tag or a link."""
    return f'"{plain(text, longest)}"'


def plain(text: str, longest: int = 100) -> str:
    return shorten(text, longest).translate(str.maketrans('"<>[]`', "'‹›()'"))


def link(page: Page, project: str = "") -> str:
    name = plain(page.name)
    return f"[[{project}:{name}]]" if project else f"[[{name}]]"


def opening_words(markdown: str) -> str:
    """As plain words, and more of them than any quote shows."""
    return spoken(markdown[:2000])
