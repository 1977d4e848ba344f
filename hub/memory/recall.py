"""`hub recall`: finds the precedents for something that is about to be done, and ranks them."""

import re
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple

from hub.codebase.anchors import Anchor
from hub.errors import InputError
from hub.markdown.escape import shorten
from hub.memory.intention import Weights, common_terms, intention_of, similarity, weights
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
_LONGEST_SUBJECT = 100
_IN_PART, _CLOSE = 0.5, 0.75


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
    intention, paths = intention_of(text), _paths(text)
    pages = [
        (page, [_Weighed(Precedent(*fields), subject, detail) for fields, subject, detail in memo])
        for page, memo in page_memos(snapshot, _weigh, pages_with_precedents(snapshot))
    ]
    common = common_terms([{term for one in weighed for term in one.terms} for _, weighed in pages])
    distinctive = {term for term, weight in intention.items() if weight >= 1} - common
    found = []
    for page, weighed in pages:
        least = _IN_PART if any(_applies_to(page, path) for path in paths) else 0.0
        scored = ((_score(intention, distinctive, one) or least, one.precedent) for one in weighed)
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


def _rank(page: Page, score: float, precedent: Precedent) -> tuple[float, ...]:
    """Orders a page's precedents: work by the best score, any other page by the gravest verdict."""
    grave = VERDICTS.index(precedent.verdict)
    if page.type == "rule":
        # The ban is reported unless the text is exactly what the rule says to do instead.
        return (not (precedent.verdict == "advised" and score == 1), grave, -score)
    return (-score, -grave) if page.type == "implementation" else (score < _CLOSE, grave, -score)


def _paths(text: str) -> list[str]:
    words = (word.rstrip(".:!?") for word in _PATH.findall(text[:2000]))
    return [Anchor.parse(word).path for word in words if re.search(r"[/\\.]", word)]


def _applies_to(page: Page, path: str) -> bool:
    scope = list_of(page, "applies_to") if page.type == "rule" else []
    return any(Anchor.parse(entry).covers(path) for entry in scope)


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
