"""`hub implement`: record a change, and its source files, on the pages of its features."""

from collections.abc import Iterator, Sequence

from hub.changeset.changeset import Changeset
from hub.common.phrases import some_of
from hub.markdown.escape import code_span
from hub.openspec.reader import Change
from hub.reconcile import feature_status
from hub.reconcile.changes import ProjectChanges
from hub.reconcile.features import Features, Part, files_by_feature
from hub.reconcile.footprint import Footprint
from hub.reconcile.source_files import add_sources, correct_sources
from hub.schema.page import Page
from hub.store.snapshot import Snapshot


def implement(
    snapshot: Snapshot, change_name: str, milestone_name: str, features: Sequence[str]
) -> Changeset:
    """Record the change on its features, and mark them as in progress."""
    changes, project = Changeset(snapshot), ProjectChanges(snapshot)
    change = project.find(change_name)
    milestone = feature_status.chosen_milestone(snapshot, milestone_name)
    is_new_work = not change.archived and not project.is_reconciled(change)
    for part in record_change(changes, project, change, features):
        if changes.page(part.path).status != "deprecated":
            feature_status.start(changes, part.path, milestone, is_new_work=is_new_work)
    if change.archived and not project.is_reconciled(change):
        changes.notes.append(f"{change.id} is already archived: run `hub archive {change.name}`.")
    changes.notes += project.caveats()
    return changes


def record_change(
    changes: Changeset,
    project: ProjectChanges,
    change: Change,
    named: Sequence[str],
    *,
    add_files: bool = True,
) -> Iterator[Part]:
    """Record the change and its source files on each of its features, and yield each feature.

    `named` has the features given with --feature. With `add_files` off, no source file is added.
    """
    footprint = project.footprint(change)
    features = Features(changes, project)
    parts = features.parts(change, footprint, named)
    if not add_files:
        files = {}
    elif change.folder:
        files = files_by_feature(project, change, footprint, parts)
    else:
        files = features.branch_files_by_feature(footprint, parts)
    for part in parts:
        features.record(part, [change.id])
        _update_sources(changes, project, part.path, footprint, files.get(part.path, {}))
        yield part
    if not parts:
        changes.notes.append(_no_feature(change, features.claiming(footprint)))
    changes.subject = parts[0].path if parts else ""
    changes.log_title = change.id
    # A milestone's page shows the change's tasks, which may be all that has moved.
    milestones = changes.snapshot.paths("milestone", only_open=True)
    changes.reach.hosts |= {part.path for part in parts} | milestones


def _update_sources(
    changes: Changeset,
    project: ProjectChanges,
    path: str,
    footprint: Footprint,
    files: dict[str, float],
) -> None:
    name, own_commits = changes.page(path).name, {commit.id for commit in footprint.commits}
    corrected, doubtful = correct_sources(changes, project.repository, path, own_commits)
    if added := add_sources(changes, project.repository, path, files):
        changes.notes.append(
            f"[[{name}]]: source files added: {some_of([*map(code_span, added)], 6)}."
        )
    changes.notes += (f"[[{name}]]: {drift.message} Corrected." for drift in corrected)
    changes.notes += (f"[[{name}]]: {drift.message}" for drift in doubtful)


def _no_feature(change: Change, near: Sequence[Page]) -> str:
    """The note for a change with no feature. `near` has the features that cover its files."""
    if not change.folder:
        return f"No feature's `code` covers the files of {change.id}. Name one with --feature."
    if change.deltas:
        return f"{change.id} only removes requirements of capabilities that have no feature here."
    hint = f" Its files are in {some_of([f'[[{p.name}]]' for p in near], 3)}." if near else ""
    return f"{change.id} names no capability, so no feature changes.{hint} --feature names one."
