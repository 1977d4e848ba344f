"""Which changes are unfinished, and which features they touch. It is read anew each time."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from hub.common.names import fold_name, slug
from hub.errors import HubError
from hub.openspec.root import ChangeFolder
from hub.schema.page import Page, list_of
from hub.store.ledger import Ledger
from hub.store.project_folders import read_openspec, uses_git
from hub.store.snapshot import Snapshot

if TYPE_CHECKING:
    from hub.openspec.grammar import Tasks
    from hub.openspec.reader import OpenSpec


@dataclass(frozen=True)
class Unfinished:
    """A change that is not finished, or that hub cannot tell to be."""

    id: str
    tasks: "Tasks | None" = None  # A branch has none.
    is_archived: bool = False
    problem: str = ""  # why hub cannot tell


class UnfinishedChanges:
    """An OpenSpec change is finished once no task is open, and it is archived or reconciled.

    A branch is finished once it is reconciled.
    """

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._states: dict[ChangeFolder, Unfinished | None] = {}

    def named(self, name: str) -> Unfinished | None:
        """The change with this id or folder name. None if it is finished."""
        if self._uses_git:
            return None if name in self._ledger.ids else Unfinished(name)
        if folder := self._openspec.folder_of(name):
            return self._state(folder)
        return Unfinished(name, problem="there is no such change")

    def touching(self, feature: Page) -> list[Unfinished]:
        """The active changes that the feature lists, or that alter one of its capabilities."""
        recorded = list_of(feature, "changes")
        if self._uses_git:
            open_names = (name for name in recorded if name not in self._ledger.ids)
            return [Unfinished(name) for name in open_names if name in self._branches]
        own = set(map(fold_name, list_of(feature, "capabilities")))
        # A capability that no feature lists yet goes to the feature of that name.
        names = {slug(name) for name in (feature.name, feature.title, *list_of(feature, "aliases"))}
        return [
            state
            for folder, (capabilities, their_names) in self._active.items()
            if folder.id in recorded or own & capabilities or names & their_names
            if (state := self._state(folder))
        ]

    def _state(self, folder: ChangeFolder) -> Unfinished | None:
        if folder not in self._states:
            try:
                tasks = self._openspec.tasks_of(folder)
            except HubError:
                self._states[folder] = Unfinished(folder.id, problem="its tasks cannot be read")
            else:
                is_over = folder.archived or self._ledger.has_as_active(folder)
                state = Unfinished(folder.id, tasks, folder.archived)
                self._states[folder] = state if tasks.open or not is_over else None
        return self._states[folder]

    @cached_property
    def _active(self) -> dict[ChangeFolder, tuple[set[str], set[str]]]:
        """Each active change's capabilities, and the names of features that they would go to."""
        listed = self._snapshot.pages("feature", has_key="capabilities")
        taken = {fold_name(name) for page in listed for name in list_of(page, "capabilities")}
        found = {}
        for folder in (folder for folder in self._openspec.folders if not folder.archived):
            capabilities = set(map(fold_name, self._openspec.capabilities_of(folder)))
            names = (n for name in capabilities - taken for n in (name, name.rpartition("/")[2]))
            found[folder] = capabilities, set(map(slug, names))
        return found

    @cached_property
    def _uses_git(self) -> bool:
        return uses_git(self._snapshot)

    @cached_property
    def _openspec(self) -> "OpenSpec":
        return read_openspec(self._snapshot)

    @cached_property
    def _ledger(self) -> Ledger:
        return Ledger(self._snapshot)

    @cached_property
    def _branches(self) -> dict[str, str]:
        from hub.codebase.repository import Repository

        return Repository(self._snapshot.location.project).branches
