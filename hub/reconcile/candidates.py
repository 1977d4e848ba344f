"""Which of a change's design decisions outlive it, and which stay local."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from hub.changeset.changeset import Changeset
from hub.common.names import did_you_mean, fold
from hub.errors import InputError
from hub.markdown.escape import shorten
from hub.openspec.decision_rank import WORTH_PROPOSING, Ranked, rank_decisions
from hub.openspec.reader import Change
from hub.reconcile import decision_overlap
from hub.schema.page import Page, list_of, text_of
from hub.store.snapshot import Snapshot

_MOST_PER_CHANGE = 3
_LONGEST_TITLE = 140


@dataclass(frozen=True)
class Candidate:
    change: Change
    ranked: Ranked
    features: Sequence[str]  # Paths.
    promoted: bool = False

    @property
    def title(self) -> str:
        return shorten(self.ranked.decision.title, _LONGEST_TITLE)


def of_change(change: Change, features: Sequence[str], promote: Sequence[str]) -> list[Candidate]:
    """The change's decisions, best first. `promote` picks some by their number or their words."""
    ranked = rank_decisions(change)
    picked = [_picked(change, ranked, wanted) for wanted in promote]
    return [Candidate(change, each, features, each in picked) for each in ranked]


def choose(snapshot: Snapshot, offered: Sequence[Candidate], most: int) -> list[Candidate]:
    """The promoted ones, and the best that qualify, unless the hub already has them."""
    known = snapshot.pages("decision")
    drafted = Counter(text_of(page, "source") for page in known)
    chosen: list[Candidate] = []
    for candidate in sorted(offered, key=lambda each: -each.ranked.score):
        source = source_of(candidate.change)
        has_room = drafted[source] < _MOST_PER_CHANGE and most > 0
        qualifies = has_room and candidate.ranked.score >= WORTH_PROPOSING
        if not (candidate.promoted or qualifies) or page_for(candidate, known):
            continue
        if candidate.promoted:
            chosen.append(candidate)
        elif not any(decision_overlap.is_same(candidate.title, other.title) for other in chosen):
            chosen.append(candidate)
            drafted[source] += 1
            most -= 1
    return chosen


def page_for(candidate: Candidate, decisions: Sequence[Page]) -> Page | None:
    """Its own earlier draft, or the same decision from elsewhere that is not in force."""
    for page in decisions:
        titles = [page.title, *list_of(page, "aliases")]
        is_own = text_of(page, "source") == source_of(candidate.change)
        if is_own and fold(candidate.title) in map(fold, titles):
            return page
        is_settled = page.status != "accepted" and not (is_own or candidate.promoted)
        if is_settled and any(decision_overlap.is_same(candidate.title, title) for title in titles):
            return page
    return None


def list_the_rest(
    report: Changeset, offered: Sequence[Candidate], known: Sequence[Page], proposed: Sequence[str]
) -> list[str]:
    """Say what became of each decision that was not drafted now. Returns the local titles."""
    local = []
    for candidate in sorted(offered, key=lambda c: (c.change.folder, c.ranked.decision.position)):
        page, number = page_for(candidate, known), candidate.ranked.decision.position + 1
        if page is None:
            local.append(candidate)
            report.notes.append(
                f'Stays local to {candidate.change.id}: {number}. "{candidate.title}"'
            )
        elif page.name not in proposed:
            report.notes.append(f'"{candidate.title}" is already {page.status}: [[{page.name}]].')
    if local:
        name = local[0].change.name
        report.notes.append(f"To draft a local decision: `hub archive {name} --promote NUMBER`.")
    return [candidate.title for candidate in local]


def source_of(change: Change) -> str:
    return f"{change.folder}/design.md"


def _picked(change: Change, ranked: Sequence[Ranked], wanted: str) -> Ranked:
    words = fold(wanted.strip())
    titled = [(fold(each.decision.title), each) for each in ranked]
    found = (
        [each for title, each in titled if words in (str(each.decision.position + 1), title)]
        or [each for title, each in titled if words in title]
        or [each for title, each in titled if words.endswith(title)]
    )
    if len(found) == 1:
        return found[0]
    problem = "fits several decisions" if found else "is no decision"
    titles = [each.decision.title for each in ranked]
    hint = did_you_mean(wanted, titles) or " Give its number or its title."
    raise InputError(f"'{wanted}' {problem} in the design of {change.id}.{hint}")
