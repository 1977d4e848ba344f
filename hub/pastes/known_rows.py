"""Rows that an earlier import read with more columns, or fewer, and so kept in other bytes.

A duplicate is better than a lost row, so a page stands for one row at most, and only if it came
from a row itself.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from hub.markdown.escape import one_line
from hub.pastes.event import Paste, readable_text
from hub.pastes.identify import earlier_page, was_filed_as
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


def with_known_rows(snapshot: Snapshot, events: Sequence[Paste]) -> list[Paste]:
    """The events, with `known_as` on each row that only its reading sets apart from a page."""
    trigger = events[0].trigger
    types = [trigger] if trigger in PASTED_TYPES else PASTED_TYPES
    if not any(map(snapshot.count, PASTED_TYPES)):
        return list(events)
    taken: set[str] = set()
    by_title = defaultdict(list)
    for event in events:
        pages = [page for type in types if (page := earlier_page(snapshot, type, event))]
        taken.update(page.path for page in pages)
        if event.is_a_row and not pages:
            by_title[_title(event)].append(event)
    known: dict[bytes | None, str] = {}
    for title, unknown in by_title.items():
        free = {
            page.path: _row_of(snapshot, page)
            for page in snapshot.answering_to(one_line(title))
            if page.path not in taken and any(was_filed_as(snapshot, page, one) for one in types)
        }
        for event in (event for event in unknown if event.original not in known):
            row = _row((event.original or b"").decode(), one_line(event.source))
            if path := next((path for path, kept in free.items() if _is_same(kept, row)), ""):
                known[event.original] = path
                taken.add(path)
                del free[path]
    return [replace(event, known_as=known.get(event.original, "")) for event in events]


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
    """Whether one tells all that the other does and more, and that is beyond chance."""
    if kept.words != new.words or len({kept.source, new.source} - {""}) > 1:
        return False
    has_its_id = bool(kept.source and new.source)
    came_from_a_row = bool(kept.facts) or has_its_id
    has_its_author = "Author" in kept.facts and "Author" in new.facts
    is_telling = has_its_id or has_its_author or len(new.words) > _MOST_WORDS_ALIKE_BY_CHANCE
    is_nested = kept.facts.items() < new.facts.items() or new.facts.items() < kept.facts.items()
    return came_from_a_row and is_telling and is_nested
