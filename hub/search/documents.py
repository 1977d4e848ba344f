"""Finds passages in the project's documents and commit messages, and ranks them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from hub.codebase.documents import COMMIT
from hub.common.citations import citation_of
from hub.search import document_index
from hub.search.index import rarity_of
from hub.search.matches import MEANING_WEIGHT, Match, matches, rarest, saturated
from hub.search.sections import Section
from hub.search.semantic import embedder_for
from hub.search.terms import Query, read_query
from hub.store.document_sources import Source, Sources, sections_of_kinds
from hub.store.snapshot import Snapshot

if TYPE_CHECKING:
    from hub.text.embeddings import Embedder

_LEAST_DEPTH = 100
_MOST_TERMS, _MOST_POSTINGS = 20, 15_000
# The model reads only the best passages by words: embedding all would take many minutes.
_MOST_EMBEDDED = 30
# These tell what happened once, or how to use a tool, and not how the project is today.
_SECONDARY_KINDS = (COMMIT, "changelog", "tasks", "skill")
_SECONDARY_WEIGHT = 0.7
# The nearer a document is to the top of the project, the more readers it is written for.
_LOSS_PER_FOLDER, _MOST_FOLDERS = 0.05, 4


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
    held: frozenset[str]  # The query's terms that its section has.
    closeness: float = 0.0  # The model's cosine.

    @property
    def headings(self) -> Sequence[str]:
        """The headings above the passage, the nearest last. A commit's first is its subject."""
        return self.section.headings

    @property
    def is_commit(self) -> bool:
        return self.source.kind == COMMIT

    @property
    def citation(self) -> str:
        return citation_of(self.to_json())

    def to_json(self) -> dict[str, Any]:
        found = {"passage": self.passage, "score": round(self.score, 3)}
        if self.is_commit:
            return {"commit": self.source.name} | found
        heading = self.headings[-1] if self.headings else ""
        return {"file": self.source.name, "line": self.line, "heading": heading} | found


class Documents:
    """The index of a project's documents and commits. `open_documents` gives one."""

    def __init__(self, sources: Sources, load_model: Callable[[], Embedder | None]) -> None:
        self._load_model = load_model
        self._sources = sources
        self._index = document_index.index_of(sources)

    def counts(self) -> tuple[int, int]:
        """How many documents are searched, and how many commits."""
        counts = self._sources.counts()
        commits = counts.pop(COMMIT, 0)
        return sum(counts.values()), commits

    def frequencies(self, terms: Iterable[str]) -> tuple[dict[str, int], int]:
        """How many sections have each of these index terms, and how many sections there are."""
        if not self._index.exists():
            return dict.fromkeys(terms, 0), 0
        return self._index.frequencies(terms), self._index.size()[0]

    def rarity(self, terms: Iterable[str]) -> dict[str, float]:
        """The weight of each of these index terms: the fewer sections have it, the higher."""
        frequencies, sections = self.frequencies(terms)
        return {term: rarity_of(having, sections) for term, having in frequencies.items()}

    def search(
        self, text: str, limit: int = 10, *, kinds: Sequence[str] = (), per_source: int = 1
    ) -> list[DocumentHit]:
        """The best passages, best first. Copies and translations count once."""
        query = read_query(text)
        if not query.text or not self._index.exists():
            return []
        depth = max(_LEAST_DEPTH, 10 * min(limit, 10**9) // per_source)
        found = matches(self._index, query, sections_of_kinds(kinds), depth, None)
        hits = self._with_topics(query, list(map(self._hit, found)))
        best = max((hit.score for hit in hits), default=0.0)
        hits = [replace(hit, score=hit.score / best if best else 1.0) for hit in hits]
        is_exact = query.is_phrase or " " not in query.text
        if hits and not is_exact and (embedder := self._load_model()):
            hits = _with_meaning(embedder, query, _best_first(hits))
        return list(_distinct(_best_first(_current_first(hits)), per_source))[:limit]

    def _hit(self, match: Match) -> DocumentHit:
        source, section = document_index.read_section(self._sources, match.entry)
        passage, line = match.passage, section.passages[match.place].line
        if source.kind == COMMIT and passage != section.headings[0]:
            passage = f"{section.headings[0]} … {passage}"
        return DocumentHit(source, line, section, passage, match.score, match.coverage, match.held)

    def _with_topics(self, query: Query, hits: list[DocumentHit]) -> list[DocumentHit]:
        """Adds BM25 of each hit's whole file, in which a term counts once for each section.

        A section rarely repeats the subject of its document, and a question names both.
        """
        if not hits:
            return []
        sizes = self._sources.sizes()
        usual = sum(sizes.values()) / len(sizes)
        topics = dict.fromkeys((hit.source.name for hit in hits), 0.0)
        for term in rarest(self._index.frequencies(query.terms), _MOST_TERMS, _MOST_POSTINGS):
            counts = self._index.tally(term, "source")
            rarity = rarity_of(len(counts), len(sizes))
            for name in topics.keys() & counts.keys():
                topics[name] += rarity * saturated(counts[name], sizes[name] / usual)
        return [replace(hit, score=hit.score + topics[hit.source.name]) for hit in hits]


@contextmanager
def open_documents(snapshot: Snapshot) -> Iterator[Documents]:
    """Brings the index up to date first. That can take seconds, so no hook calls this."""
    sources = Sources(snapshot)
    with closing(sources.cache):
        document_index.update(snapshot, sources)
        sources.freeze()
        yield Documents(sources, lambda: embedder_for(snapshot))


def _with_meaning(embedder: Embedder, query: Query, hits: list[DocumentHit]) -> list[DocumentHit]:
    first = hits[:_MOST_EMBEDDED]
    texts = [f"{': '.join(hit.headings[-2:])}\n{hit.passage}" for hit in first]
    vectors = embedder.embed([query.text, *texts])
    cosines = (vectors[1:] @ vectors[0]).clip(min=0).tolist()
    return [
        replace(hit, score=hit.score + MEANING_WEIGHT * cosine, closeness=cosine)
        for hit, cosine in zip(first, cosines, strict=True)
    ] + hits[_MOST_EMBEDDED:]


def _current_first(hits: list[DocumentHit]) -> Iterator[DocumentHit]:
    """Weighs each hit by its source. Today's version of a section gets any version's score."""
    archived: dict[tuple[str, ...], float] = {}
    for hit in hits:
        if hit.source.is_archived:
            archived[_identity(hit)] = max(hit.score, archived.get(_identity(hit), 0.0))
    for hit in hits:
        inherited = 0.0 if hit.source.is_archived else archived.get(_identity(hit), 0.0)
        yield replace(hit, score=max(hit.score, inherited) * _weight(hit.source))


def _weight(source: Source) -> float:
    if source.kind in _SECONDARY_KINDS or source.is_archived or source.original != source.name:
        return _SECONDARY_WEIGHT
    return 1 - _LOSS_PER_FOLDER * min(source.name.count("/"), _MOST_FOLDERS)


def _identity(hit: DocumentHit) -> tuple[str, ...]:
    """What the versions of a section share: the file's folder and name, and the heading."""
    return (*hit.source.name.split("/")[-2:], *hit.headings[-1:])


def _best_first(hits: Iterable[DocumentHit]) -> list[DocumentHit]:
    return sorted(hits, key=lambda h: (-h.score, h.source.name, h.line))


def _distinct(hits: list[DocumentHit], per_source: int) -> Iterator[DocumentHit]:
    passages: set[str] = set()
    shown: Counter[str] = Counter()
    for hit in hits:
        if hit.passage not in passages and shown[hit.source.original] < per_source:
            shown[hit.source.original] += 1
            yield hit
        passages.add(hit.passage)
