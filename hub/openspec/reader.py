"""The changes and specs under one `openspec/` folder, each read when first asked for."""

import functools
import os
import posixpath
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from hub.codebase.file_kinds import subfolders
from hub.common.decode import MAX_TEXT_BYTES, check_size, decode
from hub.common.names import did_you_mean
from hub.errors import HubError, InputError, NotFoundError
from hub.openspec import grammar
from hub.openspec.grammar import Delta, Tasks
from hub.openspec.root import ChangeFolder, change_folders
from hub.openspec.task_files import TaskFiles
from hub.openspec.titles import purpose, title_for

_DEEPEST_CAPABILITY = 32


@dataclass(frozen=True)
class Change(ChangeFolder):
    deltas: Mapping[str, Delta] = field(default_factory=dict)  # By capability.
    tasks: Tasks = field(default_factory=Tasks)
    proposal: str = ""
    task_list: str = ""
    design: str = ""
    problem: str | None = None  # Why it could not be read. The fields above are then empty.

    @property
    def place(self) -> ChangeFolder:
        return ChangeFolder(self.folder, self.id, self.archived, self.date)


@dataclass(frozen=True)
class Spec:
    title: str
    purpose: str  # Empty while it is OpenSpec's placeholder.
    requirements: tuple[str, ...]


class OpenSpec:
    """`root` is the project-relative path of the `openspec` folder."""

    def __init__(self, project: Path, root: str) -> None:
        self.project = project
        self.root = root
        self.problems: list[str] = []  # An error for each spec that could not be read.
        self._inside = os.path.join(os.path.realpath(project), "")
        self.change = functools.cache(self._change)
        self.spec = functools.cache(self._spec)
        self._task_files = TaskFiles(project, root, self.read)

    @functools.cached_property
    def folders(self) -> list[ChangeFolder]:
        return change_folders(self.project, self.root)

    @functools.cached_property
    def capabilities(self) -> list[str]:
        """The capabilities that have a current spec."""
        return list(self._capabilities(f"{self.root}/specs"))

    def changes(self) -> list[Change]:
        return [self.change(folder) for folder in self.folders]

    def active(self) -> list[Change]:
        return [self.change(folder) for folder in self.folders if not folder.archived]

    def find(self, wanted: str) -> Change:
        name = posixpath.basename(wanted.replace("\\", "/").rstrip("/"))
        if folder := self.folder_of(name):
            return self.change(folder)
        ids = [each.id for each in self.folders]
        hint = did_you_mean(name, ids) or " `hub changes` lists them."
        raise NotFoundError(f"There is no change {wanted!r} in {self.root}/changes.{hint}")

    def folder_of(self, name: str) -> ChangeFolder | None:
        """The folder with this name or id. If several match: the active one, else the latest."""
        return next((each for each in reversed(self.folders) if name in (each.name, each.id)), None)

    def tasks_of(self, change: ChangeFolder) -> Tasks:
        """Counts a change's tasks, and reads nothing else of it."""
        return grammar.count_tasks(self._task_list(change.folder))

    def spec_text(self, capability: str) -> str:
        return self.read(f"{self.root}/specs/{capability}/spec.md")

    def capabilities_of(self, change: ChangeFolder) -> list[str]:
        """The capabilities that a change has a delta for. No file is read."""
        return list(self._capabilities(f"{change.folder}/specs"))

    def delta_text(self, change: Change, capability: str) -> str:
        return self.read(f"{change.folder}/specs/{capability}/spec.md")

    def read(self, path: str) -> str:
        """A file's text with LF line ends, or nothing if it is absent."""
        file = os.path.realpath(self.project / path)
        if not os.path.isfile(file):
            return ""
        if not file.startswith(self._inside):
            raise InputError(f"{path} is a link to a file outside the project")
        try:
            with open(file, "rb") as opened:
                data = opened.read(MAX_TEXT_BYTES + 1)
        except OSError as error:
            raise InputError(f"{path} cannot be read: {error.strerror}") from error
        check_size(len(data), path)
        return decode(data, path)

    def _task_list(self, folder: str) -> str:
        return "\n".join(map(self.read, self._task_files.of(folder)))

    def _change(self, place: ChangeFolder) -> Change:
        folder = place.folder
        identity = (folder, place.id, place.archived, place.date)
        try:
            task_list = self._task_list(folder)
            return Change(
                *identity,
                deltas={
                    name: grammar.parse_delta(self.read(f"{folder}/specs/{name}/spec.md"))
                    for name in self.capabilities_of(place)
                },
                tasks=grammar.count_tasks(task_list),
                proposal=self.read(f"{folder}/proposal.md"),
                task_list=task_list,
                design=self.read(f"{folder}/design.md"),
            )
        except HubError as error:
            return Change(*identity, problem=str(error))

    def _spec(self, capability: str) -> Spec | None:
        if capability not in self.capabilities:
            return None
        try:
            text = self.spec_text(capability)
        except HubError as error:
            self.problems.append(str(error))
            return None
        return Spec(title_for(capability, text), purpose(text), grammar.parse_requirements(text))

    def _capabilities(self, specs: str, parent: str = "") -> Iterator[str]:
        for name in subfolders(self.project / specs / parent):
            capability = posixpath.join(parent, name)
            if os.path.isfile(self.project / specs / capability / "spec.md"):
                yield capability
            if capability.count("/") < _DEEPEST_CAPABILITY:
                yield from self._capabilities(specs, capability)
