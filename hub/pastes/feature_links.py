"""Which features a paste concerns: those that the caller named, or else hub's own guess."""

from collections.abc import Sequence
from dataclasses import dataclass

from hub.changeset.changeset import Changeset
from hub.changeset.field_values import find_all, links_to
from hub.changeset.new_page import Values
from hub.changeset.result import Match
from hub.changeset.templates import Parts
from hub.common.phrases import joined
from hub.markdown.links import wikilink
from hub.pastes.event import Paste
from hub.pastes.topics import topics_section
from hub.schema.page import Page
from hub.store.catalog import NAME

MOST_CANDIDATES = 5
_MOST_NAMED = 3
# Under this score, or this share of the best, a feature is right less than one time in ten.
_LEAST_SHOWN = 0.15
_LEAST_SHARE_SHOWN = 0.7


@dataclass(frozen=True)
class Links:
    given: list[Page]
    guessed: list[Page]
    # By a feature's name, the sentences about it, where the paste concerns several.
    topics: dict[str, list[str]]

    @property
    def all(self) -> list[Page]:
        return [*self.given, *self.guessed]

    @property
    def values(self) -> Values:
        return {"features": links_to(self.given), "inferred_features": links_to(self.guessed)}

    @property
    def parts(self) -> Parts:
        return {"by_feature": topics_section(self.all, self.topics)}


def with_title(event: Paste, text: str) -> str:
    """The text under the title that the caller gave, unless it has those words already."""
    return text if event.title.strip() in text else f"{event.title}\n\n{text}"


def plausible(candidates: Sequence[Match]) -> list[str]:
    """The names worth showing to a person. A stray word, or a model, gives any feature a score."""
    best = max((match.score for match in candidates), default=0.0)
    least = max(_LEAST_SHOWN, _LEAST_SHARE_SHOWN * best)
    return [match.name for match in candidates if match.score >= least]


def link_features(changes: Changeset, event: Paste, text: str) -> Links:
    from hub.pastes.route.profiles import router_for

    snapshot = changes.snapshot
    given = find_all(snapshot, event.features, "feature")
    routing = router_for(snapshot).route(
        with_title(event, text), [feature.name for feature in given]
    )
    changes.candidates = [Match(*ranked) for ranked in routing.ranked[:MOST_CANDIDATES]]
    names = [] if given else routing.sure
    guessed = [page for name in names for page in snapshot.called(name, NAME, "feature")[:1]]
    if not given and (note := _note(guessed, plausible(changes.candidates))):
        changes.notes.append(note if event.is_one_of_many else f"{note} `hub triage` settles it.")
    return Links(given, guessed, routing.topics)


def _note(guessed: Sequence[Page], near: Sequence[str]) -> str:
    if guessed:
        return f"Linked to {joined([wikilink(feature.name) for feature in guessed])}, as a guess."
    nearest = ", ".join(map(wikilink, near[:_MOST_NAMED]))
    return f"No feature is sure. Nearest: {nearest}." if near else ""
