"""`hub ask`: finds the passages that answer a question, and flags those that may not hold."""

import re
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass

from hub.common.names import fold_name
from hub.schema.page import Page, is_retired, text_of
from hub.schema.staleness import staleness
from hub.search.documents import DocumentHit
from hub.search.filters import Filters
from hub.search.indexed_text import page_passages
from hub.search.matches import Match
from hub.search.rank import Ranked
from hub.search.terms import index_terms
from hub.search.together import rank_together
from hub.store.snapshot import Snapshot
from hub.text.words import words

_MOST_SOURCES = 5
# The share of a question's words, weighted by rarity, that the best page holds.
_SOME_COVERAGE, _GOOD_COVERAGE = 0.2, 0.5
# A document is judged by one section, which holds less than a page does.
_GOOD_SECTION_COVERAGE = 0.4
# The first two thresholds for the model's cosine.
_SOME_CLOSENESS, _GOOD_CLOSENESS = 0.35, 0.6
_LEAST_SHARE_OF_BEST = 0.3
_MOST_UNMENTIONED = 5
# Statuses that change what a passage means: it is no longer so, or not yet.
_CAVEATS = ("superseded", "outdated", "proposed", "rejected", "lifted", "dropped", "failed")
_WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)?")


@dataclass(frozen=True)
class Source:
    page: Page
    passage: str
    flags: list[str]
    score: float
    # The page that has since replaced or answered it.
    successor: Page | None = None


@dataclass(frozen=True)
class Answer:
    sources: list[Source]
    documents: list[DocumentHit]
    # Whether a page or a document covers the question, and not just some of its words.
    is_known: bool
    unmentioned: list[str]


def answer(snapshot: Snapshot, question: str, *, with_kept: bool = True) -> Answer:
    """Without `with_kept`, it skips a note that `ask --keep` saved for the same question."""
    found = rank_together(snapshot, question, Filters(), limit=2 * _MOST_SOURCES)
    pages = [one for one in found.pages if with_kept or not _is_kept_answer(one.page, question)]
    pages, documents = pages[:_MOST_SOURCES], found.documents[:_MOST_SOURCES]
    in_pages = [one.match for one in pages]
    # The rarest words say what the question is about. If one is a name, an answer has it too.
    fewest = min(found.frequencies.values(), default=0)
    rarest = _as_written(question, {t for t, n in found.frequencies.items() if n == fewest})
    names = {term for word, term in rarest.items() if _is_a_name(word, question)}
    is_known = _reaches(in_pages, _GOOD_COVERAGE, _GOOD_CLOSENESS, names) or _reaches(
        documents, _GOOD_SECTION_COVERAGE, _GOOD_CLOSENESS, names
    )
    if not _reaches(in_pages, _SOME_COVERAGE, _SOME_CLOSENESS):
        pages = []
    if not _reaches(documents, _SOME_COVERAGE, _SOME_CLOSENESS):
        documents = []
    sources: dict[str, Source] = {}
    for one in pages:
        if one.score >= _LEAST_SHARE_OF_BEST * pages[0].score:
            for source in _current_first(snapshot, one):
                sources.setdefault(source.page.path, source)
    best = max([0.0, *(one.score for one in pages), *(hit.score for hit in documents)])
    documents = [hit for hit in documents if hit.score >= _LEAST_SHARE_OF_BEST * best]
    unmentioned = [] if fewest else list(rarest)
    cited = list(sources.values())[:_MOST_SOURCES]
    return Answer(cited, documents, is_known, unmentioned[:_MOST_UNMENTIONED])


def _flags(snapshot: Snapshot, page: Page) -> list[str]:
    caveat = page.status if page.status in _CAVEATS else ""
    trust = text_of(page, "trust")
    flags = [
        caveat,
        "retired" if is_retired(page) else "",
        "stale" if staleness(page, snapshot.schema, snapshot.today) else "",
        trust if trust in ("inferred", "preference") else "",
    ]
    return [flag for flag in flags if flag]


def _reaches(
    found: Sequence[Match | DocumentHit],
    coverage: float,
    closeness: float,
    names: Set[str] = frozenset(),
) -> bool:
    named = (one for one in found if names <= one.held)
    return any(one.coverage >= coverage or one.closeness >= closeness for one in named)


def _current_first(snapshot: Snapshot, found: Ranked) -> Iterator[Source]:
    page, current = found.page, _current(snapshot, found.page)
    flags = _flags(snapshot, page)
    if current:
        decided = _decision_passage(snapshot, current)
        yield Source(current, decided, _flags(snapshot, current), found.score)
        flags = list(dict.fromkeys([*flags, "answered" if _is_question(page) else "superseded"]))
    passage = found.match.passage
    if page.type == "decision" and (decided := _decision_passage(snapshot, page)) != passage:
        # A match in the context, or among the rejected options, misleads without the choice.
        passage = f"{decided} … {passage}"
    yield Source(page, passage, flags, found.score, current)


def _current(snapshot: Snapshot, page: Page) -> Page | None:
    """Returns the last of a page's successors, or None. It stops at a cycle."""
    line = [page]
    while later := [p for p in _successors(snapshot, line[-1]) if p not in line]:
        line.append(later[0])
    return line[-1] if line[1:] else None


def _successors(snapshot: Snapshot, page: Page) -> list[Page]:
    # In a hub kept by hand, the link may be on either page. A proposal replaces nothing yet.
    keys = ["superseded_by", "answered_by"] if page.status != "open" else ["superseded_by"]
    named = [*snapshot.targets(page, *keys), *snapshot.linking_to(page, "supersedes")]
    return [later for later in named if later.status not in ("proposed", "rejected")]


def _decision_passage(snapshot: Snapshot, page: Page) -> str:
    """The passage that says what was decided, or else the first."""
    passages = page_passages(snapshot, page) or [page.title]
    return next((p for p in passages if "decision:" in fold_name(p)), passages[0])


def _is_question(page: Page) -> bool:
    return page.type == "open-question"


def _is_kept_answer(page: Page, question: str) -> bool:
    return text_of(page, "kind") == "answer" and words(page.title) == words(question)


def _as_written(question: str, terms: set[str]) -> dict[str, str]:
    """The question's words that have one of these index terms, each with its term."""
    written = _WORD.findall(question[:1000])
    return {word: own[-1] for word in written if (own := index_terms(word)) and own[-1] in terms}


def _is_a_name(word: str, question: str) -> bool:
    """Whether it has a capital in mid-sentence. An answer can reword anything but a name."""
    return word != word.lower() and bool(re.search(rf"[\w,] {word}\b", question))
