"""The pastes whose features nobody has confirmed, with the likeliest features for each."""

from dataclasses import dataclass

from hub.changeset.result import Match
from hub.pastes.feature_links import MOST_CANDIDATES
from hub.schema.page import Page, list_of, newest_first
from hub.store.excerpts import excerpts
from hub.store.snapshot import Snapshot

PASTED_TYPES = ("feedback", "bug", "vision")


@dataclass(frozen=True)
class Doubt:
    """A page, what it says, the features that hub linked, and those that rank best today."""

    page: Page
    lines: list[str]
    guesses: list[str]
    candidates: list[Match]


def unconfirmed(snapshot: Snapshot) -> list[Page]:
    """The open pastes that have a guess, or that nobody has linked or ruled on. Newest first."""
    pages = (page for type in PASTED_TYPES for page in snapshot.pages(type, only_open=True))
    return newest_first(page for page in pages if needs_a_look(page))


def doubts(snapshot: Snapshot, pages: list[Page]) -> list[Doubt]:
    from hub.pastes.route.profiles import router_for

    said = excerpts(snapshot, (page.path for page in pages))
    found = []
    for page in (page for page in pages if page.path in said):
        lines = said[page.path].lines
        ranked = router_for(snapshot).route("\n\n".join(lines)).ranked[:MOST_CANDIDATES]
        guesses = [feature.name for feature in snapshot.targets(page, "inferred_features")]
        found.append(Doubt(page, lines, guesses, [Match(*match) for match in ranked]))
    return found


def needs_a_look(page: Page) -> bool:
    is_settled = "features" in page.meta or page.status == "triaged"
    return bool(list_of(page, "inferred_features")) or not is_settled
