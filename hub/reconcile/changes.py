"""The project's changes, which are OpenSpec changes or git branches. Also `hub changes`."""

from collections.abc import Sequence
from typing import Any

from hub.codebase.commits import Commit
from hub.codebase.repository import Repository
from hub.errors import InputError
from hub.openspec.decision_rank import rank_decisions
from hub.openspec.reader import Change
from hub.reconcile.footprint import Footprint, Footprints
from hub.schema.page import Page
from hub.store.ledger import Ledger, line_for
from hub.store.project_folders import (
    non_code_folders,
    read_openspec,
    require_openspec,
    uses_git,
    why_git,
)
from hub.store.snapshot import Snapshot
from hub.store.unfinished_changes import UnfinishedChanges


class ProjectChanges:
    """Finds a project's changes, their files, and whether they are reconciled.

    Without OpenSpec, a branch is a `Change` with an id and no folder, tasks or capabilities.
    """

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self._uses_git = uses_git(snapshot)
        self.openspec = read_openspec(snapshot) if self._uses_git else require_openspec(snapshot)
        self.repository = Repository(
            snapshot.location.project, trunk=snapshot.schema.settings.trunk
        )
        self._footprints = Footprints(self.repository, self.openspec, non_code_folders(snapshot))
        # Read once, so that the lines which this command adds do not count as an earlier run.
        self._ledger = Ledger(snapshot)
        self._unfinished = UnfinishedChanges(snapshot)
        self._commits: dict[str, Sequence[Commit]] = {}

    def find(self, wanted: str) -> Change:
        if not self._uses_git:
            change = self.openspec.find(wanted)
            if change.problem:
                raise InputError(f"{change.problem.rstrip('.')}. Then run the command again.")
            return change
        try:
            commits = self.repository.commits_of(wanted)
        except InputError as error:
            raise InputError(f"{why_git(self.snapshot)} {error}") from None
        if not commits:
            raise InputError(f"{wanted} holds no commit. Give a range such as main..HEAD.")
        name = self._name_for(wanted, commits)
        self._commits[name] = commits
        return Change("", name, archived=False, date=None)

    def name_of(self, wanted: str) -> str:
        """The name that a page keeps for a change: its id, unless that means a later change."""
        if self._uses_git and wanted in self.repository.branches.keys() | self._ledger.ids:
            return wanted  # A branch that is only planned has no commit of its own yet.
        change = self.find(wanted)
        is_latest = not change.folder or self.openspec.folder_of(change.id) == change.place
        return change.id if is_latest else change.name

    def footprint(self, change: Change) -> Footprint:
        if change.folder:
            return self._footprints.of_change(change)
        is_checked_out = change.id == self.repository.branch_name
        pending = [self.repository.uncommitted] if is_checked_out else []
        return self._footprints.of_commits([*self._commits[change.id], *pending])

    def ledger_line(self, change: Change) -> str:
        if change.folder:
            return line_for(change)
        return f"commits {change.id} {self._commits[change.id][0].id[:12]}"

    def is_reconciled(self, change: Change) -> bool:
        if change.archived:
            return not self._ledger.unreconciled([change.place])
        return self.ledger_line(change) in self._ledger

    def caveats(self) -> list[str]:
        """Notes on what could not be read: broken OpenSpec files, or missing git history."""
        return [*self.openspec.problems, *filter(None, [self.repository.caveat])]

    def under_way(self, feature: Page) -> list[str]:
        """The ids of the unfinished changes that touch a feature."""
        return [change.id for change in self._unfinished.touching(feature)]

    def _name_for(self, revisions: str, commits: Sequence[Commit]) -> str:
        """A stable name for the commits: their branch's name, or else their ids."""
        tip = revisions.rpartition("..")[2].lstrip(".") or "HEAD"
        branch = self.repository.branch_name if tip in ("HEAD", "@") else tip
        if branch in self.repository.branches and not self.repository.is_trunk(branch):
            return branch
        first, last = commits[-1].id[:7], commits[0].id[:7]
        return last if first == last else f"{first}^..{last}"


def list_changes(snapshot: Snapshot) -> list[dict[str, Any]]:
    """The OpenSpec changes as JSON data: the archived ones, oldest first, then the active ones."""
    openspec, ledger = require_openspec(snapshot), Ledger(snapshot)
    archived = [f for f in openspec.folders if f.archived and not ledger.predates_hub(f)]
    waiting = {folder.folder for folder in ledger.unreconciled(archived)}
    return [_as_data(change, change.folder in waiting) for change in openspec.changes()]


def _as_data(change: Change, waiting: bool) -> dict[str, Any]:
    return {
        "id": change.id,
        "folder": change.folder,
        "archived": change.archived,
        "date": change.date,
        "capabilities": sorted(change.deltas),
        "deltas": {
            capability: {
                "added": list(delta.added),
                "modified": list(delta.modified),
                "removed": list(delta.removed),
                "renamed": [{"from": old, "to": new} for old, new in delta.renamed],
            }
            for capability, delta in change.deltas.items()
        },
        "tasks": {"done": change.tasks.done, "total": change.tasks.total},
        "decisions": [
            {"title": r.decision.title, "score": r.score} for r in rank_decisions(change)
        ],
        "waiting": waiting,
        "problem": change.problem,
    }
