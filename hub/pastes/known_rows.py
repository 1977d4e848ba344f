"""Recognises rows that an earlier import read with more or fewer columns, or with markup.

Such a row has other bytes in `raw/`, so its fingerprint does not find it. A duplicate page is
better than a lost row, so a page matches at most one row, and only if a row made that page.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from hub.markdown.escape import one_line
from hub.pastes.event import Paste, readable_text
from hub.pastes.identify import earlier_pages, fingerprint_of, was_filed_as
from hub.pastes.mask import mask_file
from hub.pastes.prepared import Prepared
from hub.pastes.read.records import Former
from hub.pastes.triage import PASTED_TYPES
from hub.schema.page import Page, text_of
from hub.search.indexed_text import raw_text
from hub.store.layout import RAW
from hub.store.snapshot import Snapshot
from hub.text.row_header import facts_in, without_heading

# Two people may well write the same few words.
_MOST_WORDS_ALIKE_BY_CHANCE = 4


class _Row(NamedTuple):
    words: list[str]
    facts: dict[str, str]
    source: str


def known_rows(
    snapshot: Snapshot, pastes: Sequence[Prepared], formers: Sequence[Former | None]
) -> dict[bytes, str]:
    """Return the path of the page that each such row made, by the row's raw bytes.

    `formers` has each paste as release 1.0 read it.
    """
    if not any(map(snapshot.count, PASTED_TYPES)):
        return {}
    repeats = {paste.raw: list(earlier_pages(snapshot, paste)) for paste in pastes}
    taken = {page.path for pages in repeats.values() for page in pages}
    found: dict[bytes, Page] = {}
    by_title = defaultdict(list)
    for paste, former in zip(pastes, formers, strict=True):
        if not paste.arrival.is_a_row or repeats[paste.raw] or paste.raw in found:
            continue
        if free := [
            page for page in _former_pages(snapshot, paste, former) if page.path not in taken
        ]:
            found[paste.raw] = free[0]
            taken.add(free[0].path)
        else:
            by_title[_title(paste.event)].append(paste)
    for title, unknown in by_title.items():
        found |= _by_words(snapshot, title, unknown, taken)
    return {raw: page.path for raw, page in found.items()}


def _former_pages(snapshot: Snapshot, paste: Prepared, former: Former | None) -> list[Page]:
    """Return the pages that release 1.0 made of this row. An issue of another id is not it."""
    if former is None:
        return []
    fingerprint = fingerprint_of(mask_file(former.raw, paste.arrival.suffix).data)
    pages = earlier_pages(snapshot, replace(paste, fingerprint=fingerprint))
    sources = ("", one_line(former.source or ""), one_line(paste.event.source))
    return [page for page in pages if text_of(page, "source") in sources]


def _by_words(
    snapshot: Snapshot, title: str, pastes: list[Prepared], taken: set[str]
) -> dict[bytes, Page]:
    """Match rows to the pages of their title, and add each match to `taken`."""
    types = pastes[0].event.page_types
    free = [
        (page, _row(_raw_of(snapshot, page), text_of(page, "source")))
        for page in snapshot.answering_to(one_line(title))
        if any(was_filed_as(snapshot, page, one) for one in types)
    ]
    found = {}
    for paste in pastes:
        row = _row(paste.raw.decode(), one_line(paste.event.source))
        for page, kept in free:
            if paste.raw not in found and page.path not in taken and _is_same(kept, row):
                found[paste.raw] = page
                taken.add(page.path)
    return found


def _title(event: Paste) -> str:
    from hub.pastes.understand.gist import headline

    return event.title.strip() or headline(readable_text(event))


def _raw_of(snapshot: Snapshot, page: Page) -> str:
    path = text_of(page, "raw")
    return raw_text(snapshot, path) if path.startswith(f"{RAW}/") else ""


def _row(raw: str, source: str) -> _Row:
    return _Row(without_heading(raw).split(), facts_in(raw), source)


def _is_same(kept: _Row, new: _Row) -> bool:
    """Say whether one row has all that the other has and more, and chance cannot explain that."""
    if kept.words != new.words or len({kept.source, new.source} - {""}) > 1:
        return False
    has_its_id = bool(kept.source and new.source)
    came_from_a_row = bool(kept.facts) or has_its_id
    has_its_author = "Author" in kept.facts and "Author" in new.facts
    is_distinctive = has_its_id or has_its_author or len(new.words) > _MOST_WORDS_ALIKE_BY_CHANCE
    is_nested = kept.facts.items() < new.facts.items() or new.facts.items() < kept.facts.items()
    return came_from_a_row and is_distinctive and is_nested
