"""Which changes are unfinished, and which features they touch."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from hub.common.names import fold_name, slug
from hub.errors import HubError
from hub.openspec.root import ChangeFolder
from hub.schema.page import Page, list_of
from hub.store.ledger import Ledger
from hub.store.project_folders import openspec_root, read_openspec, uses_git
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
        if openspec_root(self._snapshot) and (folder := self._openspec.folder_of(name)):
            return self._state(folder)
        return Unfinished(name, problem="there is no such change")

    def touching(self, feature: Page) -> list[Unfinished]:
        """The active changes that the feature lists, or that alter one of its capabilities."""
        recorded = list_of(feature, "changes")
        if self._uses_git:
            open_names = (name for name in recorded if name not in self._ledger.ids)
            return [Unfinished(name) for name in open_names if name in self._branches]
        own = set(map(fold_name, list_of(feature, "capabilities")))
        names = {slug(name) for name in (feature.name, feature.title, *list_of(feature, "aliases"))}
        return [
            state
            for folder, capabilities in self._active().items()
            if folder.id in recorded
            or own.intersection(capabilities)
            # A capability that no feature lists yet goes to the feature of that name.
            or any(names & slugs and c not in self._listed for c, slugs in capabilities.items())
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

    def _active(self) -> dict[ChangeFolder, dict[str, set[str]]]:
        """Each active change's capabilities, with the names that a feature for each could have."""

        def read() -> dict[ChangeFolder, dict[str, set[str]]]:
            folders = self._openspec.folders if openspec_root(self._snapshot) else []
            return {
                folder: {
                    fold_name(name): {slug(name), slug(name.rpartition("/")[2])}
                    for name in self._openspec.capabilities_of(folder)
                }
                for folder in folders
                if not folder.archived
            }

        return self._snapshot.once("active changes", read)

    @cached_property
    def _listed(self) -> set[str]:
        features = self._snapshot.pages("feature", has_key="capabilities")
        return {fold_name(name) for page in features for name in list_of(page, "capabilities")}

    @property
    def _uses_git(self) -> bool:
        return self._snapshot.once("uses git", lambda: uses_git(self._snapshot))

    @property
    def _openspec(self) -> "OpenSpec":
        return self._snapshot.once("openspec", lambda: read_openspec(self._snapshot))

    @cached_property
    def _ledger(self) -> Ledger:
        return Ledger(self._snapshot)

    @cached_property
    def _branches(self) -> dict[str, str]:
        from hub.codebase.repository import Repository

        return Repository(self._snapshot.location.project).branches
