"""Recall: what the hub holds against doing something, before it is done."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from hub.codebase.anchors import Anchor
from hub.errors import InputError
from hub.schema.ageing import staleness
from hub.schema.page import Page, date_of, is_retired, list_of, text_of
from hub.search.intention import Weights, intention_of, likeness, weights
from hub.search.precedents import HOLDERS, Precedent, precedents
from hub.store.digests import digests
from hub.store.snapshot import Snapshot

if TYPE_CHECKING:
    from hub.pages.document import Document

# The gravest first.
VERDICTS = ("forbidden", "rejected", "failed", "dropped", "advised", "done", "underway", "decided")

_PATH = re.compile(r"[^\s`'\",;()]+")
_PATH_SCORE, _CLOSE = 0.5, 0.75


@dataclass(frozen=True)
class Recollection:
    name: str
    path: str
    type: str
    status: str
    title: str
    verdict: str
    reason: str
    date: str
    trust: str
    stale: bool
    score: float


def recall(snapshot: Snapshot, text: str) -> list[Recollection]:
    """At most one for a page, the gravest first."""
    if not text.strip():
        raise InputError('Say what you are about to do, as in `hub recall "switch to Prisma"`.')
    intention, paths = intention_of(text), _paths(text)
    found = []
    for page, weighed in digests(snapshot, _weighed, snapshot.select(HOLDERS)):
        least = _PATH_SCORE if any(_governs(page, path) for path in paths) else 0.0
        if alike := list(_alike(intention, weighed, least)):
            score, precedent = min(alike, key=lambda pair: _rank(page, *pair))
            found.append(_recollection(snapshot, page, precedent, score))
    return sorted(found, key=gravity)


def gravity(found: Recollection) -> tuple[int, float, str]:
    return VERDICTS.index(found.verdict), -found.score, found.name


def _weighed(page: Page, document: "Document") -> list[tuple[Precedent, Weights, Weights]]:
    return [(p, weights(p.subject), weights(p.detail)) for p in precedents(page, document)]


def _alike(
    intention: Weights, weighed: Iterable[tuple[list[str], Weights, Weights]], least: float
) -> Iterator[tuple[float, Precedent]]:
    for fields, subject, detail in weighed:
        precedent = Precedent(*fields)
        is_a_ban = precedent.verdict == "forbidden"
        if score := likeness(intention, subject, detail, is_a_ban=is_a_ban) or least:
            yield score, precedent


def _rank(page: Page, score: float, precedent: Precedent) -> tuple[float, ...]:
    """Work is reported by the version that fits best, and a decision by what it rules out."""
    grave = VERDICTS.index(precedent.verdict)
    return (-score, -grave) if page.type == "implementation" else (grave, -score)


def _paths(text: str) -> list[str]:
    words = (word.rstrip(".:!?") for word in _PATH.findall(text[:2000]))
    return [Anchor.parse(word).path for word in words if re.search(r"[/\\.]", word)]


def _governs(page: Page, path: str) -> bool:
    scope = list_of(page, "applies_to") if page.type == "rule" else []
    return any(Anchor.parse(entry).covers(path) for entry in scope)


def _recollection(snapshot: Snapshot, page: Page, found: Precedent, score: float) -> Recollection:
    return Recollection(
        *(page.name, page.path, page.type, "retired" if is_retired(page) else page.status),
        title=page.title,
        verdict=found.verdict,
        reason=found.reason if score >= _CLOSE else f"It matches only in part. {found.reason}",
        date=found.date or date_of(page),
        trust=text_of(page, "trust") or "unknown",
        stale=_is_stale(snapshot, page),
        score=round(score, 3),
    )


def _is_stale(snapshot: Snapshot, page: Page) -> bool:
    """All finished work ages as verified work does, because a reader is about to rely on it."""
    if page.type == "implementation" and not snapshot.schema.is_open(page):
        page = replace(page, status="verified")
    return staleness(page, snapshot.schema, snapshot.today) is not None
