"""`hub recall`: finds the precedents for something that is about to be done, and ranks them."""

import re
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
    "failed",
    "dropped",
    "opposed",
    "advised",
    "done",
    "underway",
    "decided",
)

_PATH = re.compile(r"[^\s`'\",;()]+")
_MOST_PATHS = 5
_LONGEST_SUBJECT = 100
_IN_PART, _LIKELY, _CLOSE = 0.5, 0.62, 0.75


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
    common = common_terms([{term for one in weighed for term in one.terms} for _, weighed in pages])
    distinctive = {term for term, weight in intention.items() if weight >= 1} - common
    naming = {page.path for path in paths for page in decisions_naming(snapshot, path)}
    found = []
    for page, weighed in pages:
        least = _LIKELY if page.path in naming or _is_in_scope(page, intention, paths) else 0.0
        scored = [(_score(intention, distinctive, one), one.precedent) for one in weighed]
        if page.type == "rule":
            scored = [(max(score, least), precedent) for score, precedent in scored]
        elif page.type == "decision" and page.status == "accepted":
            # Sharing a topic says that the decision applies, and not that it is opposed.
            score, decided = scored[-1]
            scored[-1] = max(score, least, _topic_score(intention, common, weighed)), decided
        if alike := [(score, precedent) for score, precedent in scored if score]:
            score, precedent = min(alike, key=lambda pair: _rank(page, *pair))
            found.append(_recollection(snapshot, page, precedent, score))
    return sorted(found, key=gravity)


def gravity(found: Recollection) -> tuple[bool, int, float, str]:
    return found.score < _CLOSE, VERDICTS.index(found.verdict), -found.score, found.name


def _weigh(page: Page, document: "Document") -> list[_Weighed]:
    return [_Weighed(p, weights(p.subject), weights(p.detail)) for p in precedents(page, document)]


def _score(intention: Weights, distinctive: set[str], one: _Weighed) -> float:
    is_a_ban = one.precedent.verdict == "forbidden"
    score = similarity(intention, one.subject, one.detail, is_a_ban=is_a_ban)
    is_distinctive = not distinctive.isdisjoint(one.terms) or one.subject.keys() <= intention.keys()
    return score if is_distinctive else min(score, _IN_PART)


def _topic_score(intention: Weights, common: set[str], weighed: list[_Weighed]) -> float:
    """Scores an accepted decision by its topic. One word is a match in part, and two are likely."""
    *others, choice = weighed
    rest = {term: weight for one in others for term, weight in one.subject.items()}
    words = bearing(intention, choice.subject, {**rest, **choice.detail}, common)
    return _IN_PART + (_LIKELY - _IN_PART) * (min(words, 3) - 1) if words >= 1 else 0.0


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


def _is_in_scope(page: Page, intention: Weights, paths: list[str]) -> bool:
    """Whether the text names a path that the page applies to, or a feature of a decision."""
    scope = map(Anchor.parse, list_of(page, "applies_to"))
    features = list_of(page, "features") if page.type == "decision" else []
    return any(anchor.covers(path) for anchor in scope for path in paths) or any(
        is_named(intention, target_of(feature)) for feature in features
    )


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
