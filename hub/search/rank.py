"""`hub search`: ranks the pages that match a query, best first."""

from dataclasses import dataclass
from typing import NamedTuple

from hub.common.names import page_name_of
from hub.errors import InputError
from hub.schema.page import Page, day_of, is_retired
from hub.search.filters import Filters, page_scope
from hub.search.indexed_text import page_index, raw_index
from hub.search.matches import Match, blended, matches
from hub.search.semantic import embedder_for
from hub.search.terms import read_query
from hub.store.raw_files import raw_scope
from hub.store.snapshot import Snapshot

RAW_TYPE = "raw"

_LEAST_DEPTH = 50
_LEAST_WEIGHT = 0.1
_RECENCY_BOOST = 0.06
_RECENCY_HALF_LIFE_DAYS = 180
_OUTDATED_FACTOR = 0.8
_OUTDATED = ("superseded", "outdated", "duplicate")


@dataclass(frozen=True, slots=True)
class Hit(Page):
    """A page, or a raw input, with the passage that matched. Scores compare within one search."""

    passage: str
    score: float


class Ranked(NamedTuple):
    page: Page
    score: float
    match: Match


def search(
    snapshot: Snapshot,
    text: str,
    filters: Filters | None = None,
    *,
    limit: int = 10,
    raw: bool = False,
    semantic: bool = True,
) -> list[Hit]:
    """Returns the hits for any text. Without `semantic`, the model is never loaded."""
    found = rank(snapshot, text, filters or Filters(), limit=limit, raw=raw, semantic=semantic)
    return list(map(hit_of, found))


def rank(
    snapshot: Snapshot, text: str, filters: Filters, *, limit: int, raw: bool, semantic: bool
) -> list[Ranked]:
    if limit < 1:
        raise InputError(f"The limit is {limit}. It must be 1 or more.")
    query, scope = read_query(text), page_scope(snapshot, filters)
    if not query.text:
        return []
    embedder = embedder_for(snapshot) if semantic else None
    depth = max(_LEAST_DEPTH, 2 * min(limit, 10**9))
    found = [
        (page, match)
        for match in matches(page_index(snapshot), query, scope, depth, embedder)
        for page in snapshot.pages(id=match.entry)
        if "merged_into" not in page.meta
    ]
    if raw:
        index = raw_index(snapshot)
        in_raw = matches(index, query, raw_scope(scope), depth, embedder)
        found += [(_raw_input(index.path(match.entry)), match) for match in in_raw]

    best = max((match.score for _, match in found), default=0.0)
    ranked = [
        Ranked(p, blended(match, best) * _freshness(p, snapshot), match) for p, match in found
    ]
    return sorted(ranked, key=lambda one: (-one.score, one.page.path))[:limit]


def strength(coverage: float, closeness: float) -> float:
    """How well a match fits the query, up to 1. Unlike a score, it compares between indexes."""
    return _LEAST_WEIGHT + (1 - _LEAST_WEIGHT) * max(coverage, closeness)


def hit_of(ranked: Ranked) -> Hit:
    page, score, match = ranked
    identity = (page.name, page.path, page.type, page.status, page.title, page.meta)
    return Hit(*identity, match.passage, round(score, 3))


def _freshness(page: Page, snapshot: Snapshot) -> float:
    """Returns a factor that raises a recent page's score and lowers an outdated page's."""
    day = day_of(page, "date", "last_updated", "created")
    age = max(0, (snapshot.today - day).days) if day else None
    recency = 0.0 if age is None else 0.5 ** (age / _RECENCY_HALF_LIFE_DAYS)
    is_outdated = is_retired(page) or page.status in _OUTDATED
    return float(1 + _RECENCY_BOOST * recency) * (_OUTDATED_FACTOR if is_outdated else 1)


def _raw_input(path: str) -> Page:
    return Page(page_name_of(path), path, RAW_TYPE, "", path.rpartition("/")[2], {})
