"""Quotes a hub's text for an agent: short, on one line, and clearly marked as data.

The after-edit hook imports this file, so it is kept apart from the code that fits sections.
"""

from typing import TYPE_CHECKING

from hub.markdown.escape import shorten
from hub.schema.page import Page, list_of
from hub.store.memos import page_memos
from hub.store.snapshot import Snapshot

if TYPE_CHECKING:
    from hub.markdown.document import Document

_LONGEST_BAN = 200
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


def opening_of_part(document: "Document", name: str) -> str:
    """Returns the `opening_words` of the page's section or labelled paragraph with this name."""
    from hub.markdown.outline import part

    return opening_words(part(document, name))


def bans(snapshot: Snapshot) -> dict[str, str]:
    """Returns accepted decisions' quoted Never sections by path: project-wide, then newest."""

    def collect() -> dict[str, str]:
        in_force = snapshot.pages("decision", only_open=True, status="accepted")
        in_force.sort(key=lambda decision: bool(list_of(decision, "features")))
        return {page.path: ban for page, ban in page_memos(snapshot, _ban, in_force) if ban}

    return dict(snapshot.cache.remember("bans", snapshot.revision("decision"), collect))


def _ban(decision: Page, document: "Document") -> str:
    # Most decisions lack the word, and need not be parsed.
    text = opening_of_part(document, "Never") if "never" in document.text.lower() else ""
    return quoted(text, _LONGEST_BAN) if text else ""
