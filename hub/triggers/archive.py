import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Annotated

from hub.changeset.changeset import Changeset
from hub.changeset.event import Event, Features, Key
from hub.common.names import stem
from hub.common.phrases import counted
from hub.errors import InputError
from hub.openspec.reader import Change
from hub.reconcile import decision_drafts, feature_status, ledger, requirements
from hub.reconcile.archive import Wishes, land, loose_ends
from hub.reconcile.backfill import take_in_history
from hub.reconcile.changes import Changes
from hub.schema.page import list_of
from hub.store.project_folders import uses_git, why_git
from hub.store.snapshot import Snapshot

_MOST_FROM_HISTORY = 12


@dataclass(frozen=True, kw_only=True)
class Archive(Event):
    """Reconcile the hub with a finished change, or with all that wait.

    Features, source files and readiness are brought up to date, and the design's lasting
    decisions are drafted as proposed. Nothing is accepted and nothing is closed.
    """

    example = "hub archive add-csv-export"

    change: Annotated[str, Key("The change's id or folder.", argument=True)] = ""
    milestone: Annotated[str, Key("The milestone in progress, where that is unclear.")] = ""
    features: Features = ()
    shipped: Annotated[bool, Key("Mark it shipped despite open tasks or other changes.")] = False
    promote: Annotated[Sequence[str], Key("A decision to draft, by number or title.")] = ()
    all: Annotated[bool, Key("Take in the changes from before the hub too.")] = False
    since: Annotated[str, Key("Take in the changes archived from this day on.", is_date=True)] = ""
    # Is told how many changes are done, and of how many.
    on_progress: Callable[[int, int], None] | None = field(default=None, compare=False)


def write(snapshot: Snapshot, event: Archive) -> Iterator[Changeset]:
    _check(snapshot, event)
    project = Changes(snapshot)
    milestone = feature_status.chosen_milestone(snapshot, event.milestone)
    wishes = Wishes(event.features, milestone, event.shipped)
    opening = Changeset(snapshot, log_title="Links to archived changes")
    earlier, recent = _due(project, event, opening)
    decision_drafts.follow_moves(opening, project.openspec)
    yield opening

    done = itertools.count(1)

    def step() -> None:
        if event.on_progress:
            event.on_progress(next(done), len(earlier) + len(recent))

    touched: dict[str, list[str]] = {}
    if earlier or event.all:
        changes = Changeset(snapshot)
        touched = take_in_history(changes, project, earlier, step, every_spec=event.all)
        yield _recorded(changes, project, earlier)
    for change in recent:
        changes = Changeset(snapshot)
        touched[change.folder] = [part.path for part in land(changes, project, change, wishes)]
        if not event.change:
            changes.notes.insert(0, f"{change.name}:")
            changes.subject = ""
        yield _recorded(changes, project, [change])
        step()
    yield from _decide_and_report(project, event, earlier, recent, touched)


def _check(snapshot: Snapshot, event: Archive) -> None:
    if event.change and (event.all or event.since):
        raise InputError("--all and --since take in many changes. Give them no CHANGE.")
    if not event.change and (event.promote or event.features):
        raise InputError("--promote and --feature are about one change. Name it.")
    if not event.change and uses_git(snapshot):
        raise InputError(f"{why_git(snapshot)} Name the one to reconcile.")


def _due(project: Changes, event: Archive, report: Changeset) -> tuple[list[Change], list[Change]]:
    """The changes from before the hub that are asked for, and those to reconcile in full."""
    if event.change:
        return [], [project.find(event.change)]
    snapshot, openspec = project.snapshot, project.openspec
    record = ledger.Ledger(snapshot)
    earlier: list[Change] = []
    recent: list[Change] = []
    left = 0
    for folder in record.unreconciled([each for each in openspec.folders if each.archived]):
        is_wanted = event.all or (event.since and (folder.date or "") >= event.since)
        # When history is asked for, an archive is recent only if its date says so.
        is_recent = not record.predates_hub(folder) and (
            not is_wanted or "" < (folder.date or "") <= str(snapshot.today)
        )
        if not (is_wanted or is_recent):
            left += 1
        elif (change := openspec.change(folder)).problem:
            report.notes.append(f"Skipped {change.name}: {change.problem}")
        else:
            (recent if is_recent else earlier).append(change)
    if left:
        report.notes.append(
            f"Left out: {counted(left, 'change')} from before the hub. --all takes in everything."
        )
    # A change that was reconciled before its move has brought a spec to link to since.
    features = snapshot.pages("feature")
    report.reach.hosts |= {page.path for page in features if list_of(page, "capabilities")}
    return earlier, recent


def _recorded(changes: Changeset, project: Changes, done: Sequence[Change]) -> Changeset:
    if done:
        lines = [project.ledger_line(change) for change in done]
        changes.files[ledger.LEDGER] = ledger.with_lines(changes.snapshot, lines)
    return changes


def _decide_and_report(
    project: Changes,
    event: Archive,
    earlier: Sequence[Change],
    recent: Sequence[Change],
    touched: dict[str, list[str]],
) -> Iterator[Changeset]:
    snapshot = project.snapshot
    # The reasons for what has since been taken out are no guide to today's product.
    lasting = [change for change in earlier if requirements.lives_on(project.openspec, change)]
    offered = [
        candidate
        for change in [*lasting, *recent]
        for candidate in decision_drafts.of_change(change, touched[change.folder], event.promote)
    ]
    fresh = [each for each in offered if each.promoted or not project.is_reconciled(each.change)]
    most = _MOST_FROM_HISTORY if event.all or event.since else len(fresh)
    proposed = []
    for candidate in decision_drafts.choose(snapshot, fresh, most):
        changes = decision_drafts.draft(snapshot, candidate)
        proposed.append(stem(changes.subject))
        changes.log_title, changes.subject = candidate.title, ""
        yield changes

    report = Changeset(snapshot)
    known = snapshot.pages("decision")
    of_recent = [candidate for candidate in offered if candidate.change in recent]
    local = decision_drafts.list_the_rest(report, of_recent, known, proposed)
    if proposed:
        report.notes.append("Settle each draft with `hub accept PAGE` or `hub reject PAGE`.")
    paths = dict.fromkeys(path for change in recent for path in touched[change.folder])
    features = [page for path in paths if (page := snapshot.at(path))]
    report.notes += loose_ends(snapshot, features)
    if features and not all(map(project.is_reconciled, recent)):
        report.notes.append(
            "Read each feature's prose against what shipped. Edit it, or run `hub confirm PAGE`."
        )
    if earlier or recent:
        report.notes += project.caveats()
    else:
        report.notes.append("No archived change is waiting.")
    report.details = {
        "reconciled": [change.name or change.id for change in [*earlier, *recent]],
        "proposed": proposed,
        "local": local,
    }
    report.subject = next(iter(paths), "") if event.change else ""
    yield report
