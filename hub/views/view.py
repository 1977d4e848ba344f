"""What a view is, and the pieces that views are made of."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib import import_module

from hub.markdown.escape import literal, shorten
from hub.markdown.links import wikilink
from hub.resources import modules_in
from hub.schema.page import Page, text_of
from hub.store.snapshot import Snapshot

GUESS = "a guess"

# A full list has thousands of lines, and most titles are a few plain words.
_NEEDS_NOTHING = re.compile(r"(?=.{1,110}\Z)[A-Za-z](?: ?[A-Za-z0-9,.'?!:()/…-]++)*+")


@dataclass(frozen=True)
class Listing:
    """Lines in order of importance. Past `cap`, the rest are on a linked full list."""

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
    # A view follows its host and the pages that link to it. One that shows pages with no link
    # to it names their types here.
    shows: tuple[str, ...] = ()
    # An optional view is filled where its markers stand, and is not added where they do not.
    optional: bool = False
    # Whether it has items that open with no link or path, and so look like someone's own.
    has_plain_items: bool = False


@cache
def all_views() -> tuple[View, ...]:
    modules = (import_module(f"hub.views.kinds.{name}") for name in modules_in("hub.views.kinds"))
    return tuple(view for module in modules for view in module.VIEWS)


def describe(page: Page) -> str:
    """A page's one line, as markdown."""
    return _one_line(text_of(page, "summary") or page.title)


def _one_line(text: str) -> str:
    return text if _NEEDS_NOTHING.fullmatch(text) else literal(shorten(text, 110))


def bullet(page: Page, *details: str) -> str:
    return bullet_for(page.name, text_of(page, "summary") or page.title, *details)


def bullet_for(name: str, text: str, *details: str) -> str:
    return f"- {wikilink(name)} — {_one_line(text)}{_bracketed(details)}"


@lru_cache(256)
def _bracketed(details: tuple[str, ...]) -> str:
    said = ", ".join(literal(detail) for detail in details if detail)
    return f" ({said})" if said else ""
