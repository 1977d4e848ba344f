"""Notes on what is still open after a change ships, and on what a milestone waits for.

`hub archive`, `hub milestone` and `hub set` print them. They close no page and block nothing.
"""

from collections.abc import Collection, Iterator, Sequence

from hub.changeset.changeset import Changeset
from hub.common.phrases import and_more, some_of
from hub.markdown.escape import code_span
from hub.schema.page import Page, gravest_first, list_of
from hub.store.snapshot import Snapshot
from hub.views.relations import pages_about
from hub.views.verdict import Ground, unfinished_work, verdict_on

_MOST_NAMED = 6
_MOST_GROUNDS = 10
_MOST_HOLDERS = 3
_MOST_NAMED_PER_TYPE = 10
_MAY_BE_RESOLVED = {
    "bug": "Bugs that may now be fixed",
    "feedback": "Feedback that may now be addressed",
    "risk": "Risks that may now be past",
    "open-question": "Questions that may now be answered",
}


def list_open_items(
    snapshot: Snapshot, features: Sequence[Page], change_ids: Collection[str]
) -> Iterator[str]:
    """Name the open pages that these features may resolve, and their milestones' verdicts."""
    for type, label in _MAY_BE_RESOLVED.items():
        if pages := gravest_first(pages_about(snapshot, features, type, only_open=True)[0]):
            links = [f"[[{page.name}]]" for page in pages]
            yield f"{label}: {some_of(links, _MOST_NAMED_PER_TYPE)}."
    for milestone in _milestones_of(snapshot, features, change_ids):
        verdict = verdict_on(snapshot, milestone)
        if verdict.state in ("ready", "overdue"):
            yield (
                f"[[{milestone.name}]] is complete. {verdict.summary} "
                f"To close it: `hub set {milestone.name} status=done`."
            )
        else:
            yield f"[[{milestone.name}]]: {verdict.summary}"


def note_verdict(changes: Changeset, milestone: Page) -> None:
    """Report an open milestone's verdict, and the first of its grounds."""
    verdict = verdict_on(changes.snapshot, milestone)
    changes.details["verdict"] = verdict.to_json()
    changes.notes.append(verdict.headline)
    grounds = [ground for ground in verdict.grounds if ground.name]
    changes.notes += (f"- {ground.subject}: {ground.in_full}" for ground in grounds[:_MOST_GROUNDS])
    if rest := and_more(len(grounds) - _MOST_GROUNDS):
        changes.notes.append(f"-{rest}: `hub show {milestone.name}`")


def note_closing(changes: Changeset, before: Page) -> None:
    """If this changeset marks a milestone as done, note what is unfinished in it."""
    now = changes.page(before.path)
    if now.type != "milestone" or now.status != "done" or before.status == "done":
        return
    grounds = [g for g in verdict_on(changes.snapshot, now).grounds if g.calls_for != "ready"]
    if features := _named([ground for ground in grounds if ground.kind == "feature"]):
        changes.notes.append(f"Not ready in [[{now.name}]]: {features}.")
    if others := _named([ground for ground in grounds if ground.kind != "feature"]):
        changes.notes.append(f"Still open in [[{now.name}]]: {others}.")


def note_held(changes: Changeset, before: Page) -> None:
    """If this changeset marks a feature as ready, note the work that keeps it from counting."""
    snapshot, now = changes.snapshot, changes.page(before.path)
    if now.type != "feature" or not snapshot.is_open(now):
        return
    for milestone in snapshot.pages("milestone", only_open=True, order="name"):
        old, new = (snapshot.readiness(page, milestone) for page in (before, now))
        if new == "ready" != old and (work := [*map(code_span, unfinished_work(snapshot, now))]):
            changes.notes.append(
                f"For [[{milestone.name}]] it still counts as in progress, until "
                f"{some_of(work, _MOST_HOLDERS)} {'are' if work[1:] else 'is'} finished."
            )


def _named(grounds: Sequence[Ground]) -> str:
    named = [f"{ground.subject} ({ground.detail})" for ground in grounds if ground.name]
    return some_of(named, _MOST_NAMED)


def _milestones_of(
    snapshot: Snapshot, features: Sequence[Page], change_ids: Collection[str]
) -> Iterator[Page]:
    """The open milestones that have one of these features or changes in their scope."""
    for milestone in snapshot.pages("milestone", only_open=True, order="name"):
        has_a_change = any(name in change_ids for name in list_of(milestone, "changes"))
        if has_a_change or any(snapshot.readiness(feature, milestone) for feature in features):
            yield milestone
