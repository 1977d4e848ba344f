"""Finds passages in the project's documents and commit messages."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from typing import Any

from hub.codebase.documents import COMMIT
from hub.search import document_index
from hub.search.matches import Match, blended, matches
from hub.search.sections import Section
from hub.search.terms import read_query
from hub.store.document_sources import Source, Sources, sections_of_kinds
from hub.store.snapshot import Snapshot

_LEAST_DEPTH = 150
_ARCHIVED_FACTOR = 0.7


@dataclass(frozen=True)
class DocumentHit:
    """A passage of a file, or of a commit's message."""

    source: Source
    line: int
    section: Section
    passage: str
    score: float
    # The share of the query's words, weighted by their rarity, that its section holds.
    coverage: float

    @property
    def headings(self) -> Sequence[str]:
        """The headings above the passage, the nearest last. A commit's first is its subject."""
        return self.section.headings

    @property
    def is_commit(self) -> bool:
        return self.source.kind == COMMIT

    @property
    def citation(self) -> str:
        return (
            f"commit {self.source.name[:10]}"
            if self.is_commit
            else f"{self.source.name}:{self.line}"
        )

    def to_json(self) -> dict[str, Any]:
        found = {"passage": self.passage, "score": round(self.score, 3)}
        if self.is_commit:
            return {"commit": self.source.name} | found
        heading = self.headings[-1] if self.headings else ""
        return {"file": self.source.name, "line": self.line, "heading": heading} | found


class Documents:
    """The index of a project's documents and commits. `open_documents` gives one."""

    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self._index = document_index.index_of(sources)

    def counts(self) -> tuple[int, int]:
        """How many documents are searched, and how many commits."""
        counts = self._sources.counts()
        commits = counts.pop(COMMIT, 0)
        return sum(counts.values()), commits

    def rarity(self, terms: Iterable[str]) -> dict[str, float]:
        """The weight of each of these index terms: the fewer sections have it, the higher."""
        if not self._index.exists():
            return dict.fromkeys(terms, 1.0)
        return self._index.rarity(self._index.frequencies(terms))

    def search(
        self, text: str, limit: int = 10, *, kinds: Sequence[str] = (), per_source: int = 1
    ) -> list[DocumentHit]:
        """The best passages, best first. Copies and translations count once."""
        query = read_query(text)
        if not query.text or not self._index.exists():
            return []
        depth = max(_LEAST_DEPTH, 2 * min(limit, 10**9))
        found = matches(self._index, query, sections_of_kinds(kinds), depth, None)
        best = max((match.score for match in found), default=0.0)
        hits = [self._hit(match, blended(match, best)) for match in found]
        hits.sort(key=lambda hit: (-hit.score, hit.source.name, hit.line))
        return list(_distinct(hits, per_source))[:limit]

    def _hit(self, match: Match, score: float) -> DocumentHit:
        source, section = document_index.read_section(self._sources, match.entry)
        passage = match.passage
        if source.kind == COMMIT and passage != section.headings[0]:
            passage = f"{section.headings[0]} … {passage}"
        score *= _ARCHIVED_FACTOR if source.is_archived else 1
        line = section.passages[match.place].line
        return DocumentHit(source, line, section, passage, score, match.coverage)


@contextmanager
def open_documents(snapshot: Snapshot, *, update: bool = True) -> Iterator[Documents]:
    """With `update` off, as in a hook, it holds what was last indexed, which may be nothing."""
    sources = Sources(snapshot.location)
    with closing(sources.cache):
        if update:
            document_index.update(snapshot, sources)
        yield Documents(sources)


def _distinct(hits: list[DocumentHit], per_source: int) -> Iterator[DocumentHit]:
    passages: set[str] = set()
    shown: dict[str, int] = {}
    for hit in hits:
        original = hit.source.original
        if hit.passage not in passages and shown.get(original, 0) < per_source:
            shown[original] = shown.get(original, 0) + 1
            yield hit
        passages.add(hit.passage)
