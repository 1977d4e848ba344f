"""What is left in a milestone that is being closed. It is said, and stops nothing."""

from collections.abc import Iterator

from hub.changeset.changeset import Changeset
from hub.common.phrases import some_of
from hub.schema.page import Page, gravest_first, text_of
from hub.store.snapshot import Snapshot
from hub.views.relations import concerning, risks_to, scope

_GRAVE = ("high", "critical")
_MOST_NAMED = 6


def note_closing(changes: Changeset, before: Page) -> None:
    snapshot, now = changes.snapshot, changes.page(before.path)
    if now.type != "milestone" or now.status != "done" or before.status == "done":
        return
    unready = [f"[[{f.name}]] ({state})" for f, state in scope(snapshot, now) if state != "ready"]
    if unready:
        changes.notes.append(f"Not ready in [[{now.name}]]: {some_of(unready, _MOST_NAMED)}.")
    changes.notes += still_grave(snapshot, now)


def still_grave(snapshot: Snapshot, milestone: Page) -> Iterator[str]:
    """A sentence on its open high and critical bugs and risks, if it has any."""
    features = [feature for feature, _ in scope(snapshot, milestone)]
    bugs, _ = concerning(snapshot, features, "bug", only_open=True)
    named = [
        f"[[{page.name}]] ({severity} {page.type})"
        for page in gravest_first([*bugs, *risks_to(snapshot, milestone)])
        if (severity := text_of(page, "severity")) in _GRAVE
    ]
    if named:
        yield f"Still open in [[{milestone.name}]]: {some_of(named, _MOST_NAMED)}."
