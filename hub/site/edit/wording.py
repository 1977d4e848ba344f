"""Puts what a command would print into the site's terms: titles for names, fields for flags.

It reads a snapshot and not the built site, so that an answer never waits for a rebuild.
"""

import re
from collections.abc import Callable, Sequence
from functools import partial

from markupsafe import Markup

from hub.changeset.result import Result
from hub.markdown.document import Document
from hub.markdown.escape import shorten
from hub.markdown.links import Link, wikilinks_in
from hub.schema.page import Page, layer_of
from hub.site.html.from_markdown import Destination, to_html
from hub.site.html.jinja import with_code
from hub.site.html.link_tags import page_address, page_link
from hub.store.access import reading
from hub.store.location import Location
from hub.store.snapshot import Snapshot

_REWORDINGS = {
    r"Pass --date-order dmy or --date-order mdy": "Choose the order of dates under Columns",
    r"--column FIELD=NAME reads one": "To read one, name it under Columns",
    r"\bpass (?=--column)": "use ",
    r"--column ([a-z]+)=(?:NAME)?": r"“\1” under Columns",
    r" Name a file, pipe the text in, or use --text\.": "",
    # A sentence that only offers a command or a flag.
    r"(?<=\.) (?:`hub [^`]+`|--keep-secrets) [a-z ]+\.": "",
}


def for_the_site(message: str) -> str:
    for pattern, words in _REWORDINGS.items():
        message = re.sub(pattern, words, message)
    return message


def is_warning(note: str) -> bool:
    return "Warning:" in note or note.startswith("Masked")


def side_effects(location: Location, results: Sequence[Result]) -> list[str]:
    """The notes of these results as plain text, such as which decision is now superseded."""
    notes = [for_the_site(note) for result in results for note in result.notes]

    def quoted(hub: Snapshot) -> list[str]:
        return ["".join(_parts(hub, n, str, lambda p: f"“{shorten(p.title, 70)}”")) for n in notes]

    return reading(location, quoted) if notes else []


def note_html(hub: Snapshot, note: str) -> Markup:
    """A note, with a link for each page that it names. It is for a screen at the site's root."""

    def link(page: Page) -> str:
        return page_link(page_address(page.path), layer_of(page), page.title)

    return Markup().join(_parts(hub, note, with_code, link))


def body_html(hub: Snapshot, document: Document) -> Markup:
    return to_html(document.body, partial(_follow, hub))


def _follow(hub: Snapshot, link: Link) -> Destination:
    page = hub.linked(link.target)
    return (
        Destination(page_address(page.path), page.title, layer_of(page)) if page else Destination()
    )


def _parts(
    hub: Snapshot, note: str, plain: Callable[[str], str], named: Callable[[Page], str]
) -> list[str]:
    parts, done = [], 0
    for link in wikilinks_in(note, note):
        page = hub.linked(link.target)
        parts += [plain(note[done : link.start]), named(page) if page else plain(link.target)]
        done = link.end
    return [*parts, plain(note[done:])]
