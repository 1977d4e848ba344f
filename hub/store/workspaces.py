"""Finds workspaces and their projects, and resolves `project:page` links.

A workspace is a shared hub above folders that each have a hub of their own. The commands that
span one are in `hub.workspace`.
"""

import os
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from hub.codebase.file_kinds import is_foreign_folder, subfolders
from hub.common.names import fold_name
from hub.errors import HubError
from hub.markdown.links import target_of
from hub.schema.model import Settings
from hub.store.access import schema_text, settings_of
from hub.store.location import POINTER, Location, find_hub, is_hub

SHARED = "workspace"  # the name under which the shared hub is one of the projects

_MENTIONS_SETTING = re.compile(r"^[\"']?workspace[\"']? *:", re.MULTILINE | re.IGNORECASE)
_SWITCHED_ON = re.compile(r"^workspace: *[\"']?true", re.MULTILINE)
_UNFIT_FOR_A_LINK = re.compile(r"[^\w.+@-]+")


@dataclass(frozen=True)
class Project:
    name: str
    location: Location
    pinned: bool = False
    archived: bool = False


@dataclass(frozen=True)
class Workspace:
    shared: Project
    projects: list[Project]  # the pinned in their order, then the rest by name

    @property
    def active(self) -> list[Project]:
        return [project for project in self.projects if not project.archived]

    @property
    def hubs(self) -> list[Project]:
        """The shared hub and the active projects, which workspace commands read."""
        return [self.shared, *self.active]

    def named(self, name: str) -> Project | None:
        return next(
            (p for p in [self.shared, *self.projects] if fold_name(p.name) == fold_name(name)), None
        )

    def folder_of(self, project: Project) -> str:
        return project.location.project.relative_to(self.shared.location.project).as_posix()


def workspace_at(location: Location) -> Workspace | None:
    """Returns the workspace if this hub is its shared hub."""
    settings = _workspace_settings(location)
    if settings is None:
        return None
    return Workspace(Project(SHARED, location), find_projects(location, settings))


def shared_hub(location: Location) -> Project | None:
    """Returns the shared hub if this hub is a project in a workspace."""
    try:
        above = find_hub(location.project.parent)
    except HubError:
        return None
    if above is None or not _can_be_project(above.project, location.project):
        return None
    return Project(SHARED, above) if _workspace_settings(above) else None


def workspace_of(location: Location) -> Workspace | None:
    """Returns the workspace that this hub belongs to, as the shared hub or as a project."""
    if own := workspace_at(location):
        return own
    shared = shared_hub(location)
    return workspace_at(shared.location) if shared else None


def find_projects(shared: Location, settings: Settings) -> list[Project]:
    """Scans for hubs below the shared one. Nothing is cached, so a new clone joins at once."""
    found = [hub for folder in project_folders(shared.project) if (hub := hub_of(folder))]
    uses = Counter([SHARED, *(fold_name(_link_name(hub.project.name)) for hub in found)])
    pinned = [fold_name(name.strip("/")) for name in settings.pinned]
    archived = {fold_name(name.strip("/")) for name in settings.archived}
    ranked = []
    for hub in found:
        folder = hub.project.relative_to(shared.project).as_posix()
        name = _link_name(hub.project.name)
        if uses[fold_name(name)] > 1:
            name = f"{SHARED}-project" if fold_name(folder) == SHARED else _link_name(folder)
        spellings = {fold_name(name), fold_name(folder)}
        rank = next((n for n, pin in enumerate(pinned) if pin in spellings), len(pinned))
        has_underscore = any(part.startswith("_") for part in folder.split("/"))
        is_archived = has_underscore or not archived.isdisjoint(spellings)
        ranked.append((rank, Project(name, hub, rank < len(pinned), is_archived)))
    return [project for _, project in sorted(ranked, key=lambda pair: (pair[0], pair[1].name))]


def split_link(target: str) -> tuple[str, str]:
    """The project and the page of `project:page`. The project is empty for any other target."""
    project, colon, page = target.partition(":")
    is_name = colon and project and page[:1].strip() and not _UNFIT_FOR_A_LINK.search(project)
    return (project, page) if is_name else ("", target)


def follow(location: Location, reference: str) -> tuple[Location, str]:
    """Returns the hub and page that `project:page` means. Other references come back unchanged."""
    name, page = split_link(target_of(reference))
    workspace = workspace_of(location) if name else None
    project = workspace.named(name) if workspace else None
    return (project.location, page) if project else (location, reference)


def project_folders(top: Path) -> Iterator[Path]:
    """The folders that could be projects: those in `top`, and those in its group folders."""
    for folder in _subfolders(top):
        yield folder
        if _is_group_folder(folder):
            yield from _subfolders(folder)


def hub_of(folder: Path) -> Location | None:
    """The folder's own hub, not one above it."""
    try:
        has_one = os.path.isfile(folder / POINTER) or is_hub(folder / "docs")
        hub = find_hub(folder) if has_one else None
    except (HubError, OSError):
        return None
    return hub if hub and hub.project == folder else None


def _workspace_settings(location: Location) -> Settings | None:
    """Returns a shared hub's settings, or None. A broken one counts, so that it gets reported."""
    text = ""
    try:
        # Most hubs are not workspaces, and this shows it without opening the cache.
        if not _MENTIONS_SETTING.search(text := schema_text(location)):
            return None
        settings = settings_of(location)
    except HubError:
        return Settings() if _SWITCHED_ON.search(text) else None
    return settings if settings.workspace else None


def _can_be_project(top: Path, project: Path) -> bool:
    parent = project.parent
    is_near = parent == top or (parent.parent == top and _is_group_folder(parent))
    return is_near and not project.name.startswith(".")


def _is_group_folder(folder: Path) -> bool:
    """Whether the folder is like `apps/`: neither a project itself nor third-party code."""
    is_project = os.path.exists(folder / ".git") or hub_of(folder)
    return not is_project and not is_foreign_folder(folder.name)


def _subfolders(folder: Path) -> list[Path]:
    return [folder / name for name in subfolders(folder)]


def _link_name(folder: str) -> str:
    return _UNFIT_FOR_A_LINK.sub("-", folder).strip("-") or "project"
