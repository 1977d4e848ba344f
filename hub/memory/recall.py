"""`hub recall`: finds the precedents for something that is about to be done, and ranks them."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple

from hub.codebase.anchors import Anchor
from hub.errors import InputError
from hub.markdown.escape import shorten
from hub.markdown.links import target_of
from hub.memory.intention import (
    Weights,
    bearing,
    common_terms,
    intention_of,
    is_named,
    similarity,
    weights,
)
from hub.memory.named_code import decisions_naming
from hub.memory.precedents import Precedent, pages_with_precedents, precedents
from hub.schema.page import Page, date_of, list_of, state_of, text_of
from hub.schema.staleness import staleness
from hub.store.memos import page_memos
from hub.store.snapshot import Snapshot

if TYPE_CHECKING:
    from hub.markdown.document import Document

# The gravest first.
VERDICTS = (
    "forbidden",
    "rejected",
    "reverted",
    "failed",
    "dropped",
    "opposed",
    "advised",
    "done",
    "underway",
    "decided",
)

_PATH = re.compile(r"[^\s`'\",;()]+")
_IMPORT_WORDS = re.compile(r"\b(?:import|from|require|include)\b")
_MOST_PATHS = 5
_LONGEST_SUBJECT = 100
_IN_PART, _LIKELY, _CLOSE = 0.5, 0.62, 0.75
# The `bearing` that is a match in part, and that which is a likely match.
_SOME_TOPIC, _SAME_TOPIC = 0.18, 0.24


@dataclass(frozen=True)
class Recollection:
    name: str
    path: str
    type: str
    status: str
    title: str
    verdict: str
    subject: str  # what the verdict is about, which may be only a part of the page
    reason: str
    date: str
    trust: str
    stale: bool
    score: float
    doubt: str = ""  # why a rule or a decision may no longer fit the code


class _Weighed(NamedTuple):
    precedent: Precedent
    subject: Weights
    detail: Weights

    @property
    def terms(self) -> list[str]:
        return [*self.subject, *self.detail]


def recall(snapshot: Snapshot, text: str) -> list[Recollection]:
    """Returns at most one match per page: close matches first, and among them the gravest."""
    if not text.strip():
        raise InputError('Say what you are about to do, as in `hub recall "switch to Prisma"`.')
    return _matches(snapshot, text, pages_with_precedents(snapshot))


def binding(snapshot: Snapshot, request: str) -> list[Recollection]:
    """Returns the rules and settled decisions that match well enough to be given unasked."""
    pages = [
        *snapshot.pages("rule", only_open=True),
        *snapshot.pages("decision", retired=False, status=("accepted", "rejected")),
    ]
    return [match for match in _matches(snapshot, request, pages) if match.score >= _LIKELY]


def _matches(snapshot: Snapshot, text: str, candidates: list[Page]) -> list[Recollection]:
    intention, paths = intention_of(text), _paths(text)
    pages = [
        (page, [_Weighed(Precedent(*fields), subject, detail) for fields, subject, detail in memo])
        for page, memo in page_memos(snapshot, _weigh, candidates)
    ]
    spread = Counter(t for _, weighed in pages for t in {t for one in weighed for t in one.terms})
    distinctive = {term for term, weight in intention.items() if weight >= 1}
    distinctive -= common_terms(spread, len(pages))
    naming = {page.path for path in paths for page in decisions_naming(snapshot, path)}
    found = []
    for page, weighed in pages:
        least = _LIKELY if page.path in naming or _applies_to(page, paths) else 0.0
        scored = [(_score(text, intention, distinctive, one), one.precedent) for one in weighed]
        if page.type == "rule":
            scored = [(max(score, least), precedent) for score, precedent in scored]
        elif page.type == "decision" and page.status == "accepted" and scored[-1][0] < _CLOSE:
            # The last precedent is the choice itself. Sharing its topic is not to oppose it.
            score, choice = scored.pop()
            topic = _topic_score(intention, spread, page, weighed)
            scored.append((max(min(score, _IN_PART), least, topic), choice))
        if alike := [(score, precedent) for score, precedent in scored if score]:
            score, precedent = min(alike, key=lambda pair: _rank(page, *pair))
            found.append(_recollection(snapshot, page, precedent, score))
    return sorted(found, key=gravity)


def gravity(found: Recollection) -> tuple[bool, int, float, str]:
    return found.score < _CLOSE, VERDICTS.index(found.verdict), -found.score, found.name


def _weigh(page: Page, document: "Document") -> list[_Weighed]:
    return [_Weighed(p, weights(p.subject), weights(p.detail)) for p in precedents(page, document)]


def _score(text: str, intention: Weights, distinctive: set[str], one: _Weighed) -> float:
    if one.precedent.is_code:
        return _code_score(text, intention, one.precedent.subject)
    is_a_ban = one.precedent.verdict == "forbidden"
    score = similarity(intention, one.subject, one.detail, is_a_ban=is_a_ban)
    is_distinctive = not distinctive.isdisjoint(one.terms) or one.subject.keys() <= intention.keys()
    return score if is_distinctive else min(score, _IN_PART)


def _code_score(text: str, intention: Weights, code: str) -> float:
    """Forbidden code matches as it is written. Its words alone may mean something else."""
    needed = weights(_IMPORT_WORDS.sub(" ", code)).keys()
    if not needed or not needed <= intention.keys():
        return 0.0
    return 1.0 if code.casefold() in text.casefold() else _IN_PART


def _topic_score(
    intention: Weights, spread: Counter[str], decision: Page, weighed: list[_Weighed]
) -> float:
    """Scores a decision by its topic. The name of a feature counts as part of its title."""
    features = map(target_of, list_of(decision, "features"))
    named = weights(" ".join(name for name in features if is_named(intention, name)))
    rest = {t: w for one in weighed for t, w in (*one.subject.items(), *one.detail.items())}
    topic = bearing(intention, {**named, **weighed[-1].subject}, rest, spread)
    if topic < _SOME_TOPIC and not named:
        return 0.0
    return min(_IN_PART + (_LIKELY - _IN_PART) * topic / _SAME_TOPIC, _CLOSE - 0.01)


def _rank(page: Page, score: float, precedent: Precedent) -> tuple[float, ...]:
    """Orders a page's precedents: work by the best score, any other page by the gravest verdict."""
    grave = VERDICTS.index(precedent.verdict)
    if page.type == "rule":
        # The ban is reported unless the text is exactly what the rule says to do instead.
        return (not (precedent.verdict == "advised" and score == 1), grave, -score)
    return (-score, -grave) if page.type == "implementation" else (score < _CLOSE, grave, -score)


def _paths(text: str) -> list[str]:
    words = (word.rstrip(".:!?") for word in _PATH.findall(text[:2000]))
    return [Anchor.parse(word).path for word in words if re.search(r"[/\\.]", word)][:_MOST_PATHS]


def _applies_to(page: Page, paths: list[str]) -> bool:
    scope = map(Anchor.parse, list_of(page, "applies_to"))
    return any(anchor.covers(path) for anchor in scope for path in paths)


def _recollection(snapshot: Snapshot, page: Page, found: Precedent, score: float) -> Recollection:
    return Recollection(
        name=page.name,
        path=page.path,
        type=page.type,
        status=state_of(page),
        title=page.title,
        verdict=found.verdict,
        subject=_subject(page, found),
        reason=found.reason if score >= _CLOSE else f"It matches only in part. {found.reason}",
        date=found.date or date_of(page),
        trust=text_of(page, "trust") or "unknown",
        stale=_is_stale(snapshot, page),
        score=round(score, 3),
    )


def _subject(page: Page, found: Precedent) -> str:
    """Work is matched by its title and tags together, and an earlier version by its approach."""
    if page.type == "implementation":
        return page.title if found.subject else shorten(found.detail, _LONGEST_SUBJECT)
    return shorten(found.subject, _LONGEST_SUBJECT)


def _is_stale(snapshot: Snapshot, page: Page) -> bool:
    """Treats all finished work as verified, so that it can go stale: the reader will rely on it."""
    if page.type == "implementation" and not snapshot.schema.is_open(page):
        page = replace(page, status="verified")
    return staleness(page, snapshot.schema, snapshot.today) is not None
