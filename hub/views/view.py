"""The types that describe a view, and the list items that views are made of."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from hub.markdown.escape import literal, shorten
from hub.markdown.links import wikilink
from hub.schema.page import Page, text_of
from hub.store.snapshot import Snapshot

GUESS = "a guess"

# A fast path for lists of thousands of lines: most titles need no escaping and no shortening.
_SHORT_AND_PLAIN = re.compile(r"(?=.{1,110}\Z)[A-Za-z](?: ?[A-Za-z0-9,.'?!:()/…-]++)*+")


@dataclass(frozen=True)
class Listing:
    """A view's lines, the most important first. With more than `cap`, it links to a full list."""

    lines: Sequence[str]
    header: str = ""
    empty: str = "_None yet._"
    cap: int = 15


@dataclass(frozen=True)
class View:
    name: str
    host: str  # the type of page that shows it
    heading: str
    render: Callable[[Snapshot, Page], Listing]
    # A view is rendered again when its host changes, or a page that links to the host. A view
    # that also shows pages without such a link lists their types here.
    shows: tuple[str, ...] = ()
    # An optional view is filled only on pages that already have its markers.
    optional: bool = False
    # Whether some items start without a link or path, and so look as if a person typed them.
    has_plain_items: bool = False
    # For a view that also shows what moves without a write, such as a change's tasks: returns its
    # text without that part. A view that is behind only in that part is not reported as stale.
    steady_part: Callable[[str], str] = str


def describe(page: Page) -> str:
    """Returns the page's summary, or else its title, as one line of markdown."""
    return _one_line(text_of(page, "summary") or page.title)


def _one_line(text: str) -> str:
    return text if _SHORT_AND_PLAIN.fullmatch(text) else literal(shorten(text, 110))


def bullet(page: Page, *details: str) -> str:
    return bullet_for(page.name, text_of(page, "summary") or page.title, *details)


def bullet_for(name: str, text: str, *details: str) -> str:
    return f"- {wikilink(name)} — {_one_line(text)}{_bracketed(details)}"


@lru_cache(256)
def _bracketed(details: tuple[str, ...]) -> str:
    text = ", ".join(literal(detail) for detail in details if detail)
    return f" ({text})" if text else ""
