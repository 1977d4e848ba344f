"""Notes on what is still open after a change ships or a milestone closes.

`hub archive`, `hub milestone` and `hub set` print them. They close no page and block nothing.
"""

from collections.abc import Iterator, Sequence

from hub.changeset.changeset import Changeset
from hub.common.phrases import some_of
from hub.schema.page import Page, gravest_first, text_of
from hub.store.snapshot import Snapshot
from hub.views.relations import pages_about, risks_to, scope

_SEVERE = ("high", "critical")
_MOST_NAMED = 6
_MOST_NAMED_PER_TYPE = 10
_MAY_BE_RESOLVED = {
    "bug": "Bugs that may now be fixed",
    "feedback": "Feedback that may now be addressed",
    "risk": "Risks that may now be past",
    "open-question": "Questions that may now be answered",
}


def list_open_items(snapshot: Snapshot, features: Sequence[Page]) -> Iterator[str]:
    """Name the open pages that these features may resolve, and any complete milestone."""
    for type, label in _MAY_BE_RESOLVED.items():
        if pages := gravest_first(pages_about(snapshot, features, type, only_open=True)[0]):
            links = [f"[[{page.name}]]" for page in pages]
            yield f"{label}: {some_of(links, _MOST_NAMED_PER_TYPE)}."
    milestones = {m.path: m for feature in features for m in snapshot.targets(feature, "readiness")}
    for milestone in filter(snapshot.is_open, milestones.values()):
        if all(state == "ready" for _, state in scope(snapshot, milestone)):
            yield (
                f"[[{milestone.name}]] is complete: every feature in it is ready. "
                f"To close it: `hub set {milestone.name} status=done`."
            )
            yield from _severe_items(snapshot, milestone)


def note_closing(changes: Changeset, before: Page) -> None:
    """If this changeset marks a milestone as done, note what is unfinished in it."""
    snapshot, now = changes.snapshot, changes.page(before.path)
    if now.type != "milestone" or now.status != "done" or before.status == "done":
        return
    unready = [f"[[{f.name}]] ({state})" for f, state in scope(snapshot, now) if state != "ready"]
    if unready:
        changes.notes.append(f"Not ready in [[{now.name}]]: {some_of(unready, _MOST_NAMED)}.")
    changes.notes += _severe_items(snapshot, now)


def _severe_items(snapshot: Snapshot, milestone: Page) -> Iterator[str]:
    """Yield a sentence on the milestone's open high and critical bugs and risks, if any."""
    features = [feature for feature, _ in scope(snapshot, milestone)]
    bugs, _ = pages_about(snapshot, features, "bug", only_open=True)
    named = [
        f"[[{page.name}]] ({severity} {page.type})"
        for page in gravest_first([*bugs, *risks_to(snapshot, milestone)])
        if (severity := text_of(page, "severity")) in _SEVERE
    ]
    if named:
        yield f"Still open in [[{milestone.name}]]: {some_of(named, _MOST_NAMED)}."
