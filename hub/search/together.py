"""Ranks the hub's pages and the project's documents on one scale.

Each index gives its best match about 1, however poor that match is. So the two are compared by
how much of the query their best matches hold.
"""

from dataclasses import replace
from typing import NamedTuple

from hub.search.documents import DocumentHit, open_documents
from hub.search.filters import Filters
from hub.search.index import rarity_of
from hub.search.indexed_text import page_index
from hub.search.matches import coverage
from hub.search.rank import Ranked, rank, strength
from hub.search.terms import read_query
from hub.store.snapshot import Snapshot


class Together(NamedTuple):
    """Both lists are best first. Every coverage weighs words by their rarity in both indexes."""

    pages: list[Ranked]
    documents: list[DocumentHit]
    frequencies: dict[str, int]  # How many pages and sections have each of the query's terms.


def rank_together(
    snapshot: Snapshot,
    text: str,
    filters: Filters,
    *,
    limit: int,
    raw: bool = False,
    comparable: bool = False,
) -> Together:
    """A filter leaves documents out. With `comparable`, scores compare with another hub's."""
    pages = rank(snapshot, text, filters, limit=limit, raw=raw, semantic=True)
    index, terms = page_index(snapshot), read_query(text).terms
    frequencies, entries = index.frequencies(terms), index.size()[0]
    hits: list[DocumentHit] = []
    if not any(vars(filters).values()):
        with open_documents(snapshot) as documents:
            hits = documents.search(text, limit)
            more, sections = documents.frequencies(terms)
        frequencies = {term: having + more[term] for term, having in frequencies.items()}
        entries += sections
    rarity = {term: rarity_of(having, entries) for term, having in frequencies.items()}
    pages = [
        one._replace(match=one.match._replace(coverage=coverage(one.match.held, rarity)))
        for one in pages
    ]
    hits = [replace(hit, coverage=coverage(hit.held, rarity)) for hit in hits]

    scale = max((strength(hit.coverage, hit.closeness) for hit in hits), default=1.0)
    strengths = [strength(one.match.coverage, one.match.closeness) for one in pages]
    if comparable:
        pages = [p._replace(score=p.score * s) for p, s in zip(pages, strengths, strict=True)]
    else:
        scale /= max(strengths, default=scale)
    hits = [replace(hit, score=hit.score * scale) for hit in hits]
    return Together(pages, hits, frequencies)
