"""Which features a paste concerns: those that the caller named, or else hub's own guess."""

from dataclasses import dataclass

from hub.pages.names import stem
from hub.schema.page import Page, list_of, text_of
from hub.store.snapshot import Snapshot
from hub.writing.changeset import Changeset
from hub.writing.making import Values
from hub.writing.pastes import Paste
from hub.writing.result import Match
from hub.writing.values import find_all, links_to

_CANDIDATES = 5


@dataclass(frozen=True)
class Links:
    given: list[Page]
    guessed: list[Page]

    @property
    def all(self) -> list[Page]:
        return [*self.given, *self.guessed]

    @property
    def values(self) -> Values:
        return {"features": links_to(self.given), "inferred_features": links_to(self.guessed)}


def link_features(changes: Changeset, event: Paste, text: str) -> Links:
    from hub.text.routing import Profile, Router

    snapshot = changes.snapshot
    given = find_all(snapshot, event.features, "feature")
    features = {feature.name: feature for feature in snapshot.pages("feature", only_open=True)}
    profiles = [
        Profile(
            f.name, f.title, list_of(f, "aliases"), _purpose(snapshot, f), list_of(f, "code"), []
        )
        for f in features.values()
    ]
    routing = Router(profiles).route(f"{event.title}\n{text}".strip())
    changes.candidates = [Match(n, round(score, 3)) for n, score in routing.ranked[:_CANDIDATES]]
    guessed = [] if given else [features[name] for name in routing.sure]
    if guessed:
        changes.notes.append("The features are hub's guess. `hub confirm` makes them real.")
    elif not given and changes.candidates:
        names = ", ".join(f"[[{stem(match.name)}]]" for match in changes.candidates[:3])
        changes.notes.append(f"No feature is linked. The nearest are {names}.")
    return Links(given, guessed)


def _purpose(snapshot: Snapshot, feature: Page) -> str:
    purpose = snapshot.document(feature.path).section("What it should do")
    return f"{text_of(feature, 'summary')}\n{purpose}"
