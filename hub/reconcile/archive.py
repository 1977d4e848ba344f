"""`hub archive`: update the hub for finished changes.

The steps are: select the changes, backfill those from before the hub, reconcile each of the others
with its features, draft the lasting decisions, and report what is left for a person.
"""

import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from hub.changeset.changeset import Changeset
from hub.common.names import page_name_of, slug
from hub.common.phrases import counted, joined, some_of
from hub.errors import InputError
from hub.openspec.reader import Change
from hub.reconcile import decision_drafts, feature_status, ledger, requirements
from hub.reconcile.backfill import backfill
from hub.reconcile.changes import ProjectChanges
from hub.reconcile.features import Part
from hub.reconcile.implement import record_change
from hub.reconcile.open_items import list_open_items
from hub.schema.page import Page, list_of
from hub.store.project_folders import uses_git, why_git
from hub.store.snapshot import Snapshot

_MOST_DRAFTS_FROM_HISTORY = 12


@dataclass(frozen=True, kw_only=True)
class Options:
    """The arguments of `hub archive`. The `Archive` event describes each."""

    change: str
    milestone: str
    features: Sequence[str]
    shipped: bool
    promote: Sequence[str]
    all: bool
    since: str
    on_progress: Callable[[int, int], None] | None


def archive(snapshot: Snapshot, options: Options) -> Iterator[Changeset]:
    """Yield one changeset for each step. Each step sees the edits of the steps before it."""
    _check_options(snapshot, options)
    project = ProjectChanges(snapshot)
    milestone = feature_status.chosen_milestone(snapshot, options.milestone)
    links = Changeset(snapshot, log_title="Links to archived changes")
    earlier, recent = _select_changes(project, options, links)
    decision_drafts.follow_moves(links, project.openspec)
    yield links

    done = itertools.count(1)

    def step() -> None:
        if options.on_progress:
            options.on_progress(next(done), len(earlier) + len(recent))

    touched: dict[str, list[str]] = {}
    if earlier or options.all:
        changes = Changeset(snapshot)
        touched = backfill(changes, project, earlier, step, every_spec=options.all)
        yield _add_to_ledger(changes, project, earlier)
    for change in recent:
        changes = Changeset(snapshot)
        parts = _reconcile(changes, project, change, options, milestone)
        touched[change.folder] = [part.path for part in parts]
        if not options.change:
            changes.notes.insert(0, f"{change.name}:")
            changes.subject = ""
        yield _add_to_ledger(changes, project, [change])
        step()
    yield from _draft_and_report(project, options, earlier, recent, touched)


def _check_options(snapshot: Snapshot, options: Options) -> None:
    if options.change and (options.all or options.since):
        raise InputError("--all and --since select many changes. Leave out CHANGE.")
    if not options.change and (options.promote or options.features):
        raise InputError("--promote and --feature are about one change. Name it.")
    if not options.change and uses_git(snapshot):
        raise InputError(f"{why_git(snapshot)} Name the one to reconcile.")


def _select_changes(
    project: ProjectChanges, options: Options, report: Changeset
) -> tuple[list[Change], list[Change]]:
    """Return the old changes to backfill, and the recent changes to reconcile in full."""
    if options.change:
        return [], [project.find(options.change)]
    snapshot, openspec = project.snapshot, project.openspec
    record = ledger.Ledger(snapshot)
    earlier: list[Change] = []
    recent: list[Change] = []
    left = 0
    for folder in record.unreconciled([each for each in openspec.folders if each.archived]):
        is_wanted = options.all or (options.since and (folder.date or "") >= options.since)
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
            f"Left out: {counted(left, 'change')} from before the hub. --all includes them."
        )
    # Regenerate the links to specs: OpenSpec may have archived a change that is already reconciled.
    features = snapshot.pages("feature")
    report.reach.hosts |= {page.path for page in features if list_of(page, "capabilities")}
    return earlier, recent


def _reconcile(
    changes: Changeset,
    project: ProjectChanges,
    change: Change,
    options: Options,
    milestone: Page | None,
) -> list[Part]:
    """Record one change on its features, check their requirements, and update their status.

    A second run keeps what a person has changed on the pages since the first.
    """
    is_new = not project.is_reconciled(change)
    parts = []
    add_files = is_new or bool(options.features)
    for part in record_change(changes, project, change, options.features, add_files=add_files):
        parts.append(part)
        feature, document = changes.page(part.path), changes.document(part.path)
        for capability in part.capabilities:
            found = [
                *requirements.describe(project.openspec, change, capability),
                *requirements.outdated_prose(project.openspec, change, capability, document),
            ]
            which = "" if slug(capability) == feature.name else f" ({capability})"
            changes.notes += (f"[[{feature.name}]]{which}: {finding}" for finding in found)
        if _removes_last_requirement(project, change, feature) and feature.status != "deprecated":
            changes.notes.append(
                f"[[{feature.name}]] has no requirement left. "
                f"To deprecate it: `hub set {feature.name} status=deprecated`."
            )
        elif is_new or options.shipped or milestone or feature.status != "shipped":
            _update_status(changes, project, change, feature, milestone, force=options.shipped)
    return parts


def _update_status(
    changes: Changeset,
    project: ProjectChanges,
    change: Change,
    feature: Page,
    milestone: Page | None,
    *,
    force: bool,
) -> None:
    """Mark the feature as shipped, or say what holds it back."""
    if feature.status == "deprecated":
        changes.notes.append(f"[[{feature.name}]] is deprecated, and stays so.")
        return
    others = [name for name in project.under_way(feature) if name != change.id or change.archived]
    reasons = []
    if change.tasks.open:
        verb = "is" if change.tasks.open == 1 else "are"
        reasons.append(f"{change.tasks.open} of {counted(change.tasks.total, 'task')} {verb} open")
    if others:
        reasons.append(f"it is also touched by {some_of(others, 3)}, still under way")
    if force or not reasons:
        feature_status.ship(changes, feature.path, milestone)
        return
    feature_status.start(changes, feature.path, milestone)
    was_shipped = feature.status == "shipped"
    held = "keeps its status and readiness" if was_shipped else "is not marked shipped"
    changes.notes.append(
        f"[[{feature.name}]] {held}: {joined(reasons)}. "
        f"`hub archive {change.name or change.id} --shipped` overrides."
    )


def _removes_last_requirement(project: ProjectChanges, change: Change, feature: Page) -> bool:
    capabilities = list_of(feature, "capabilities")
    removes = any(change.deltas[name].removed for name in capabilities if name in change.deltas)
    left = (requirements.after_change(project.openspec, change, name) for name in capabilities)
    return removes and not any(left)


def _add_to_ledger(
    changes: Changeset, project: ProjectChanges, done: Sequence[Change]
) -> Changeset:
    if done:
        lines = [project.ledger_line(change) for change in done]
        changes.files[ledger.LEDGER] = ledger.with_lines(changes.snapshot, lines)
    return changes


def _draft_and_report(
    project: ProjectChanges,
    options: Options,
    earlier: Sequence[Change],
    recent: Sequence[Change],
    touched: dict[str, list[str]],
) -> Iterator[Changeset]:
    """Yield a changeset for each drafted decision, and a last one with the report.

    `touched` has the paths of each change's features, by the change's folder.
    """
    snapshot = project.snapshot
    # Skip the decisions of old changes whose requirements have all left the specs.
    lasting = [
        change for change in earlier if requirements.is_in_any_spec(project.openspec, change)
    ]
    offered = [
        candidate
        for change in [*lasting, *recent]
        for candidate in decision_drafts.candidates(change, touched[change.folder], options.promote)
    ]
    fresh = [each for each in offered if each.promoted or not project.is_reconciled(each.change)]
    most = _MOST_DRAFTS_FROM_HISTORY if options.all or options.since else len(fresh)
    proposed = []
    for candidate in decision_drafts.choose(snapshot, fresh, most):
        changes = decision_drafts.draft(snapshot, candidate)
        proposed.append(page_name_of(changes.subject))
        changes.log_title, changes.subject = candidate.title, ""
        yield changes

    report = Changeset(snapshot)
    known = snapshot.pages("decision")
    of_recent = [candidate for candidate in offered if candidate.change in recent]
    local = decision_drafts.report_undrafted(report, of_recent, known, proposed)
    if proposed:
        report.notes.append("For each draft, run `hub accept PAGE` or `hub reject PAGE`.")
    paths = dict.fromkeys(path for change in recent for path in touched[change.folder])
    features = [page for path in paths if (page := snapshot.at(path))]
    report.notes += list_open_items(snapshot, features)
    if features and not all(map(project.is_reconciled, recent)):
        report.notes.append(
            "Check each feature's prose against what shipped. Edit it, or run `hub confirm PAGE`."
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
    report.subject = next(iter(paths), "") if options.change else ""
    yield report
