"""Choose the few design decisions that are worth a person's time.

Design documents can be searched where they are, so a draft is only for what other work builds on.
"""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from hub.openspec.decision_rank import WORTH_PROPOSING, is_small_step
from hub.openspec.later_use import LaterUse
from hub.openspec.reader import Change, OpenSpec
from hub.reconcile import decision_overlap, requirements
from hub.reconcile.decision_drafts import Candidate, candidates, existing_page, source_of
from hub.schema.page import Page, text_of

LONGEST_QUEUE = 5
_MOST_PER_CHANGE = 3
# With this many archived changes, history can show what lasts. With fewer, wording must do.
_ENOUGH_HISTORY = 20
_FEWEST_LEANING = 2
_LEAST_STRENGTH = 0.9  # A score of 0.83 with two later changes, or of 0.5 with six.


def room_in_queue(decisions: Sequence[Page]) -> int:
    return LONGEST_QUEUE - sum(
        page.status == "proposed" and text_of(page, "source").endswith("design.md")
        for page in decisions
    )


def choose(
    openspec: OpenSpec,
    known: Sequence[Page],
    fresh: Sequence[Change],
    promoted: Sequence[Candidate],
) -> list[Candidate]:
    """The promoted candidates, and the best of those that the `fresh` changes give a reason for.

    A decision that is among the `known` pages is skipped.
    """
    chosen = [candidate for candidate in promoted if not existing_page(candidate, known)]
    room = room_in_queue(known) - len(chosen)
    if room <= 0 or not fresh:
        return chosen
    has_history = sum(folder.archived for folder in openspec.folders) >= _ENOUGH_HISTORY
    offered = _leaned_on(openspec, fresh) if has_history else _by_wording(openspec, fresh)
    drafted = Counter(text_of(page, "source") for page in known)
    for candidate in offered:
        source = source_of(candidate.change)
        is_repeat = existing_page(candidate, known) or any(
            decision_overlap.is_same(candidate.title, other.title) for other in chosen
        )
        if room and not is_repeat and drafted[source] < (1 if has_history else _MOST_PER_CHANGE):
            chosen.append(candidate)
            drafted[source] += 1
            room -= 1
    return chosen


def _by_wording(openspec: OpenSpec, changes: Sequence[Change]) -> list[Candidate]:
    """The decisions that state a choice and sound as if they will last, best first."""
    found = [
        candidate
        for change in changes
        for candidate in candidates(change)
        if candidate.ranked.score >= WORTH_PROPOSING and candidate.statement
    ]
    # A change whose requirements have all left the specs decides nothing any more.
    lasting = (c for c in found if not _is_undone(openspec, c.change))
    return sorted(lasting, key=lambda candidate: -candidate.ranked.score)


def _is_undone(openspec: OpenSpec, change: Change) -> bool:
    has_specs = change.archived and any(map(openspec.spec, change.deltas))
    return has_specs and not requirements.is_in_any_spec(openspec, change)


def _leaned_on(openspec: OpenSpec, fresh: Sequence[Change]) -> list[Candidate]:
    """Those that later changes lean on, where the decision or such a change is fresh."""
    changes, folders = openspec.changes(), {change.folder for change in fresh}
    capabilities = {name for change in fresh for name in change.deltas}
    related = [change for change in changes if change.archived and capabilities & {*change.deltas}]
    use, found = LaterUse(changes), []
    for candidate in _by_wording(openspec, related):
        decision = candidate.ranked.decision
        later = use.leaning_on(candidate.change, decision)
        is_news = not folders.isdisjoint([candidate.change.folder, *later])
        if len(later) >= _FEWEST_LEANING and is_news and not is_small_step(decision.title):
            found.append(replace(candidate, leaning=later))
    strong = (candidate for candidate in found if _strength(candidate) >= _LEAST_STRENGTH)
    return sorted(strong, key=_strength, reverse=True)


def _strength(candidate: Candidate) -> float:
    return candidate.ranked.score * math.log1p(len(candidate.leaning))
