"""`hub archive`: update the hub for finished changes.

The steps are: select the changes, backfill those from before the hub, reconcile each of the others
with its features, draft the lasting decisions, and report what is left for a person.
"""

import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from hub.changeset.changeset import Changeset
from hub.common.names import slug
from hub.common.phrases import counted, joined, some_of
from hub.errors import InputError
from hub.openspec.reader import Change
from hub.reconcile import decision_drafts, feature_status, requirements
from hub.reconcile.archive_report import Outcome, draft_and_report
from hub.reconcile.backfill import backfill
from hub.reconcile.changes import ProjectChanges
from hub.reconcile.implement import record_change
from hub.schema.page import Page, list_of
from hub.store import ledger
from hub.store.project_folders import uses_git, why_git
from hub.store.snapshot import Snapshot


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

    if earlier or options.all:
        changes = Changeset(snapshot)
        named = {name for change in earlier for name in change.deltas}
        wanted = [name for name in project.openspec.capabilities if options.all or name in named]
        backfill(changes, project, earlier, step, wanted)
        yield _add_to_ledger(changes, project, earlier)
    outcome = Outcome(earlier, recent)
    for change in recent:
        changes = Changeset(snapshot)
        _reconcile(changes, project, change, options, milestone, outcome)
        if not options.change:
            changes.notes[:] = [] if outcome.is_brief else [f"{change.name}:", *changes.notes]
            changes.subject = ""
        yield _add_to_ledger(changes, project, [change])
        step()
    yield from draft_and_report(project, outcome, options.promote, is_of_one=bool(options.change))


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
    outcome: Outcome,
) -> None:
    """Record one change on its features, check their requirements, and update their status.

    A second run keeps what a person has changed on the pages since the first.
    """
    is_new = not project.is_reconciled(change)
    add_files = is_new or bool(options.features)
    for part in record_change(changes, project, change, options.features, add_files=add_files):
        outcome.features[part.path] = None
        feature, document = changes.page(part.path), changes.document(part.path)
        for capability in part.capabilities:
            described = requirements.describe(project.openspec, change, capability)
            outdated = [
                *requirements.outdated_prose(project.openspec, change, capability, document)
            ]
            which = "" if slug(capability) == feature.name else f" ({capability})"
            changes.notes += (f"[[{feature.name}]]{which}: {it}" for it in (*described, *outdated))
            outcome.warnings += (f"[[{feature.name}]]{which}: {it}" for it in outdated)
        if _removes_last_requirement(project, change, feature) and feature.status != "deprecated":
            changes.notes.append(
                f"[[{feature.name}]] has no requirement left. "
                f"To deprecate it: `hub set {feature.name} status=deprecated`."
            )
            outcome.warnings.append(changes.notes[-1])
        elif is_new or options.shipped or milestone or feature.status != "shipped":
            _update_status(changes, project, change, feature, milestone, force=options.shipped)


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
    is_new_work = not project.is_reconciled(change)
    feature_status.start(changes, feature.path, milestone, is_new_work=is_new_work)
    was_shipped = feature.status == "shipped"
    held = "keeps its status, and is not marked ready" if was_shipped else "is not marked shipped"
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
