"""Finds the pastes whose features nobody has confirmed, for `hub triage`."""

from dataclasses import dataclass

from hub.changeset.result import Match
from hub.pastes.feature_links import MOST_CANDIDATES
from hub.schema.page import Page, list_of, newest_first
from hub.store.excerpts import excerpts
from hub.store.snapshot import Snapshot

PASTED_TYPES = ("feedback", "bug", "vision")


@dataclass(frozen=True)
class Unconfirmed:
    """A page, its text, the features that hub guessed, and those that rank best today."""

    page: Page
    lines: list[str]
    guesses: list[str]
    candidates: list[Match]


def unconfirmed(snapshot: Snapshot) -> list[Page]:
    """Return the open pastes that need triage, newest first."""
    pages = (page for type in PASTED_TYPES for page in snapshot.pages(type, only_open=True))
    return newest_first(page for page in pages if needs_triage(page))


def with_candidates(snapshot: Snapshot, pages: list[Page]) -> list[Unconfirmed]:
    from hub.pastes.route.profiles import router_for

    by_path = excerpts(snapshot, (page.path for page in pages))
    found = []
    for page in (page for page in pages if page.path in by_path):
        lines = by_path[page.path].lines
        ranked = router_for(snapshot).route("\n\n".join(lines)).ranked[:MOST_CANDIDATES]
        guesses = [feature.name for feature in snapshot.targets(page, "inferred_features")]
        found.append(Unconfirmed(page, lines, guesses, [Match(*match) for match in ranked]))
    return found


def needs_triage(page: Page) -> bool:
    """Say whether a page has a guess, or nobody has said yet which features it concerns."""
    is_settled = "features" in page.meta or page.status == "triaged"
    return bool(list_of(page, "inferred_features")) or not is_settled
