"""Recognises rows that an earlier import read with more or fewer columns.

Such a row has other bytes in `raw/`, so its fingerprint does not find it. A duplicate page is
better than a lost row, so a page matches at most one row, and only if a row made that page.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from hub.markdown.escape import one_line
from hub.pastes.event import Paste, readable_text
from hub.pastes.identify import earlier_pages, was_filed_as
from hub.pastes.prepared import Prepared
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


def known_rows(snapshot: Snapshot, pastes: Sequence[Prepared]) -> dict[bytes, str]:
    """Return the path of the page that each such row made, by the row's raw bytes."""
    if not any(map(snapshot.count, PASTED_TYPES)):
        return {}
    types = pastes[0].event.page_types
    taken: set[str] = set()
    by_title = defaultdict(list)
    for paste in pastes:
        paths = [page.path for page in earlier_pages(snapshot, paste)]
        taken.update(paths)
        if paste.arrival.is_a_row and not paths:
            by_title[_title(paste.event)].append(paste)
    known: dict[bytes, str] = {}
    for title, unknown in by_title.items():
        free = {
            page.path: _row_of(snapshot, page)
            for page in snapshot.answering_to(one_line(title))
            if page.path not in taken and any(was_filed_as(snapshot, page, one) for one in types)
        }
        for paste in (paste for paste in unknown if paste.raw not in known):
            row = _row(paste.raw.decode(), one_line(paste.event.source))
            if path := next((path for path, kept in free.items() if _is_same(kept, row)), ""):
                known[paste.raw] = path
                taken.add(path)
                del free[path]
    return known


def _title(event: Paste) -> str:
    from hub.pastes.understand.gist import headline

    return event.title.strip() or headline(readable_text(event))


def _row_of(snapshot: Snapshot, page: Page) -> _Row:
    path = text_of(page, "raw")
    return _row(
        raw_text(snapshot, path) if path.startswith(f"{RAW}/") else "", text_of(page, "source")
    )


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
