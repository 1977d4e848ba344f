"""`hub ask`: finds the passages that answer a question, and flags those that may not hold."""

from collections.abc import Iterator
from dataclasses import dataclass

from hub.common.names import fold_name
from hub.schema.page import Page, is_retired, text_of
from hub.schema.staleness import staleness
from hub.search.filters import Filters
from hub.search.indexed_text import page_index, page_passages
from hub.search.rank import Ranked, rank
from hub.search.terms import index_terms
from hub.store.snapshot import Snapshot
from hub.text.words import STOP_WORDS, words

_MOST_SOURCES = 5
# The share of a question's words, weighted by rarity, that the best page holds.
_SOME_COVERAGE, _GOOD_COVERAGE = 0.2, 0.5
# The same two thresholds for the model's cosine.
_SOME_CLOSENESS, _GOOD_CLOSENESS = 0.35, 0.6
_LEAST_SHARE_OF_BEST = 0.3
_MOST_UNMENTIONED = 5
# Statuses that change what a passage means: it is no longer so, or not yet.
_CAVEATS = ("superseded", "outdated", "proposed", "rejected", "lifted", "dropped", "failed")


@dataclass(frozen=True)
class Source:
    page: Page
    passage: str
    flags: list[str]
    # The page that has since replaced or answered it.
    successor: Page | None = None


@dataclass(frozen=True)
class Answer:
    sources: list[Source]
    # Whether a source covers most of the question, and not just some of its words.
    is_known: bool
    unmentioned: list[str]


def answer(snapshot: Snapshot, question: str, *, with_kept: bool = True) -> Answer:
    """Without `with_kept`, it skips a note that `ask --keep` saved for the same question."""
    found = rank(snapshot, question, Filters(), limit=2 * _MOST_SOURCES, raw=False, semantic=True)
    found = [one for one in found if with_kept or not _is_kept_answer(one.page, question)]
    best = found[:_MOST_SOURCES]
    is_known = _reaches(best, _GOOD_COVERAGE, _GOOD_CLOSENESS)
    sources: dict[str, Source] = {}
    if _reaches(best, _SOME_COVERAGE, _SOME_CLOSENESS):
        for one in best:
            if one.score >= _LEAST_SHARE_OF_BEST * best[0].score:
                for source in _current_first(snapshot, one):
                    sources.setdefault(source.page.path, source)
    unmentioned = [] if is_known else _unmentioned(snapshot, question)
    return Answer(list(sources.values())[:_MOST_SOURCES], is_known, unmentioned)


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


def _reaches(found: list[Ranked], coverage: float, closeness: float) -> bool:
    return any(one.match.coverage >= coverage or one.match.closeness >= closeness for one in found)


def _current_first(snapshot: Snapshot, found: Ranked) -> Iterator[Source]:
    page, current = found.page, _current(snapshot, found.page)
    flags = _flags(snapshot, page)
    if current:
        yield Source(current, _decision_passage(snapshot, current), _flags(snapshot, current))
        flags = list(dict.fromkeys([*flags, "answered" if _is_question(page) else "superseded"]))
    passage = found.match.passage
    if page.type == "decision" and (decided := _decision_passage(snapshot, page)) != passage:
        # A match in the context, or among the rejected options, misleads without the choice.
        passage = f"{decided} … {passage}"
    yield Source(page, passage, flags, current)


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


def _unmentioned(snapshot: Snapshot, question: str) -> list[str]:
    """The question's words that no page has."""
    asked = {w: index_terms(w)[0] for w in words(question[:1000]) if w not in STOP_WORDS}
    frequencies = page_index(snapshot).frequencies(asked.values())
    return [word for word, term in asked.items() if not frequencies[term]][:_MOST_UNMENTIONED]
