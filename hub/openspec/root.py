"""Where a project keeps its `openspec/` folder, and the change folders in it."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

from hub.codebase.file_kinds import subfolders

_DATED = re.compile(r"([0-9]{4}-[0-9]{2}-[0-9]{2})-(.+)")
_CREATED = re.compile(rb"(?m)^created: *[\"']?([0-9]{4}-[0-9]{2}-[0-9]{2})")
_DEEPEST = 2  # Folders above the root, as in `apps/web/openspec`.
_SIGNS = ("changes", "specs", "config.yaml", "config.yml", "project.md")
_SKIPPED_FOLDERS = {"node_modules", "vendor", "venv", "test", "tests", "fixtures", "examples"}


@dataclass(frozen=True)
class ChangeFolder:
    """What the path of a change's folder says about the change."""

    folder: str  # Relative to the project. Ids recur, so this is a change's identity.
    id: str
    archived: bool
    date: str | None  # The day it was archived, if the folder's name has one.

    @property
    def name(self) -> str:
        return self.folder.rpartition("/")[2]


def find_root(project: Path) -> str | None:
    """The project-relative path of the shallowest `openspec` folder, if there is one."""
    level = [""]
    for _ in range(_DEEPEST + 1):
        for parent in level:
            root = project / parent / "openspec"
            if not os.path.islink(root) and any(os.path.exists(root / sign) for sign in _SIGNS):
                return f"{parent}openspec"
        level = [
            f"{parent}{name}/"
            for parent in level
            for name in subfolders(project / parent)
            if name not in _SKIPPED_FOLDERS
        ]
    return None


def change_folders(project: Path, root: str) -> list[ChangeFolder]:
    """The archived changes, undated ones and then the oldest first, and then the active ones."""
    changes = f"{root}/changes"
    archive = f"{changes}/archive"
    archived = [_archived(archive, name) for name in subfolders(project / archive)]
    active = [
        ChangeFolder(f"{changes}/{name}", name, archived=False, date=None)
        for name in subfolders(project / changes)
        if name != "archive"
    ]
    return sorted(archived, key=lambda change: change.date or "") + active


def has_dated_name(folder: ChangeFolder) -> bool:
    """OpenSpec adds no date to such a name when it archives the change."""
    return bool(_DATED.fullmatch(folder.name))


def created_on(project: Path, folder: ChangeFolder) -> str:
    """The day on which OpenSpec made the change, or nothing if it left no record."""
    try:
        with open(f"{project}/{folder.folder}/.openspec.yaml", "rb", buffering=0) as settings:
            found = _CREATED.search(settings.read(4096))
    except OSError:
        return ""
    return found[1].decode() if found else ""


def _archived(archive: str, name: str) -> ChangeFolder:
    dated = _DATED.fullmatch(name)
    date, id = dated.groups() if dated else (None, name)
    return ChangeFolder(f"{archive}/{name}", id, archived=True, date=date)
