"""What a shipped change may have settled. It is named, and left for a person to close."""

from collections.abc import Iterator, Sequence

from hub.common.phrases import some_of
from hub.reconcile.milestones import still_grave
from hub.schema.page import Page, gravest_first
from hub.store.snapshot import Snapshot
from hub.views.relations import concerning, scope

_MOST_NAMED = 10
_QUESTIONS = {
    "bug": "Bugs that may now be fixed",
    "feedback": "Feedback that may now be addressed",
    "risk": "Risks that may now be past",
    "open-question": "Questions that may now be answered",
}


def loose_ends(snapshot: Snapshot, features: Sequence[Page]) -> Iterator[str]:
    for type, label in _QUESTIONS.items():
        if pages := gravest_first(concerning(snapshot, features, type, only_open=True)[0]):
            yield f"{label}: {some_of([f'[[{page.name}]]' for page in pages], _MOST_NAMED)}."
    milestones = {m.path: m for feature in features for m in snapshot.targets(feature, "readiness")}
    for milestone in filter(snapshot.is_open, milestones.values()):
        if all(state == "ready" for _, state in scope(snapshot, milestone)):
            yield (
                f"[[{milestone.name}]] is complete: every feature in it is ready. "
                f"To close it: `hub set {milestone.name} status=done`."
            )
            yield from still_grave(snapshot, milestone)
