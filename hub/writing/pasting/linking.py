"""Which features a paste concerns: those that the caller named, or else hub's own guess."""

from collections.abc import Sequence
from dataclasses import dataclass

from hub.pages.escaping import literal, quotation
from hub.pages.wording import joined
from hub.schema.page import Page
from hub.store.catalog import NAME
from hub.writing.changeset import Changeset
from hub.writing.making import Values
from hub.writing.pasting.paste import Paste
from hub.writing.result import Match
from hub.writing.templates import Parts
from hub.writing.values import find_all, links_to

MOST_CANDIDATES = 5
_MOST_NAMED = 3
_LEAST_SHOWN = 0.05
_MOST_SENTENCES = 8
_SENTENCE_LENGTH = 400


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
        """A feature is a heading here and no link, since the link's home is the frontmatter."""
        from hub.text.gist import clip

        sections = []
        for feature in self.all:
            if said := self.topics.get(feature.name, [])[:_MOST_SENTENCES]:
                words = " ".join(clip(sentence, _SENTENCE_LENGTH) for sentence in said)
                sections.append(f"### {literal(feature.title)}\n\n{quotation(words)}")
        return {"by_feature": "\n\n".join(sections)}


def with_title(event: Paste, text: str) -> str:
    """The text under the title that the caller gave, unless it has those words already."""
    return text if event.title.strip() in text else f"{event.title}\n\n{text}"


def plausible(candidates: Sequence[Match]) -> list[str]:
    """The names worth showing to a person. A model gives every feature some score."""
    return [match.name for match in candidates if match.score >= _LEAST_SHOWN]


def link_features(changes: Changeset, event: Paste, text: str) -> Links:
    from hub.writing.pasting.profiles import router_for

    snapshot = changes.snapshot
    given = find_all(snapshot, event.features, "feature")
    routing = router_for(snapshot).route(
        with_title(event, text), [feature.name for feature in given]
    )
    changes.candidates = [Match(*ranked) for ranked in routing.ranked[:MOST_CANDIDATES]]
    names = [] if given else routing.sure
    guessed = [page for name in names for page in snapshot.called(name, NAME, "feature")[:1]]
    if guessed:
        links = joined([f"[[{feature.name}]]" for feature in guessed])
        changes.notes.append(
            f"Linked to {links}, as a guess. `hub triage` confirms or corrects it."
        )
    elif not given and (near := plausible(changes.candidates)):
        nearest = ", ".join(f"[[{name}]]" for name in near[:_MOST_NAMED])
        changes.notes.append(f"No feature is sure. Nearest: {nearest}. `hub triage` settles it.")
    return Links(given, guessed, routing.topics)
