"""The end of `hub archive`: the drafts of decisions, and a report on what is left for a person."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from hub.changeset.changeset import Changeset
from hub.codebase.commits import History
from hub.common.names import page_name_of
from hub.common.phrases import counted, some_of
from hub.markdown.links import wikilink
from hub.openspec.reader import Change
from hub.reconcile import decision_drafts, decision_queue
from hub.reconcile.changes import ProjectChanges
from hub.reconcile.open_items import list_open_items
from hub.schema.page import Page

_MOST_IN_FULL = 3  # Changes. More than this are summed up.
_MOST_NAMED = 8


@dataclass
class Outcome:
    """What one run did. `earlier` changes were backfilled, and `recent` ones reconciled in full."""

    earlier: Sequence[Change]
    recent: Sequence[Change]
    features: dict[str, None] = field(default_factory=dict)  # The paths of those of `recent`.
    warnings: list[str] = field(default_factory=list)  # Notes that even a summary must show.

    @property
    def is_brief(self) -> bool:
        return len(self.recent) > _MOST_IN_FULL


def draft_and_report(
    project: ProjectChanges, outcome: Outcome, promote: Sequence[str], *, is_of_one: bool
) -> Iterator[Changeset]:
    """Yield a changeset for each drafted decision, and a last one with the report."""
    snapshot, done = project.snapshot, [*outcome.earlier, *outcome.recent]
    offered = [c for change in outcome.recent for c in decision_drafts.candidates(change, promote)]
    fresh = [change for change in done if not project.is_reconciled(change)]
    promoted = [candidate for candidate in offered if candidate.promoted]
    proposed = []
    for each in decision_queue.choose(
        project.openspec, snapshot.pages("decision"), fresh, promoted
    ):
        changes = decision_drafts.draft(snapshot, each)
        proposed.append(page_name_of(changes.subject))
        changes.log_title, changes.subject = each.title, ""
        yield changes

    report, known = Changeset(snapshot), snapshot.pages("decision")
    local = decision_drafts.report_undrafted(report, offered, known, proposed)
    features = [page for path in outcome.features if (page := snapshot.at(path))]
    names = {name for change in outcome.recent for name in (change.id, change.name)}
    open_items = list_open_items(snapshot, features, names)
    if outcome.is_brief:
        report.notes[:] = _summary(outcome, features, len(local), open_items)
    else:
        report.notes += open_items
    if proposed:
        report.notes.insert(0, "For each draft, run `hub accept PAGE` or `hub reject PAGE`.")
    elif fresh and decision_queue.room_in_queue(known) <= 0:
        report.notes.append(
            "No more decisions are drafted while so many wait. `hub list --status proposed` "
            "shows them."
        )
    base = _base_of(project, outcome.recent)
    if features and not all(map(project.is_reconciled, outcome.recent)):
        if base:
            report.notes.append(
                f"`hub review --base {base[:10]}` finds the lines that are now wrong."
            )
        report.notes.append(
            "Check each feature's prose against what shipped. Edit it, or run `hub confirm PAGE`."
        )
    report.notes += project.caveats() if done else ["No archived change is waiting."]
    report.details = {
        "reconciled": [change.name or change.id for change in done],
        "proposed": proposed,
        "local": local,
        "base": base,
    }
    report.subject = next(iter(outcome.features), "") if is_of_one else ""
    yield report


def _base_of(project: ProjectChanges, changes: Sequence[Change]) -> str:
    """The commit from before the work on these changes began. Empty if git shows none."""
    history = project.repository.history if changes else History([])
    commits = (
        c for change in changes for c in project.footprint(change).commits if c.id in history
    )
    first = max(commits, key=history.position, default=None)
    return first.parents[0] if first and first.parents else ""


def _summary(
    outcome: Outcome, features: Sequence[Page], local: int, open_items: Iterable[str]
) -> Iterator[str]:
    yield (
        f"Reconciled {counted(len(outcome.recent), 'change')} on "
        f"{counted(len(features), 'feature')}. `hub archive CHANGE` prints the details of one."
    )
    if held := [wikilink(page.name) for page in features if page.status == "in-progress"]:
        yield f"Not shipped, for open tasks or changes under way: {some_of(held, _MOST_NAMED)}."
    if local:
        yield f"Left in the designs, where `hub recall` reads them: {counted(local, 'decision')}."
    notes = [*outcome.warnings, *open_items]
    yield from notes[:_MOST_NAMED]
    if rest := notes[_MOST_NAMED:]:
        yield f"… and {counted(len(rest), 'more note')} of this kind."
