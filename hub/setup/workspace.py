"""`hub init --workspace`: a hub for what the projects in a folder share."""

import os
from dataclasses import replace
from pathlib import Path

from hub.changeset.result import Result
from hub.codebase.manifests import is_manifest
from hub.common.phrases import counted, some_of
from hub.errors import InputError
from hub.schema.model import Settings
from hub.setup.init import scaffold
from hub.setup.placement import ASIDE, USUAL, Placement, existing_folder
from hub.store.location import Location
from hub.store.workspaces import find_projects, hub_of, project_folders

_MOST_NAMED = 12


def init_workspace(start: str | None, folder: str | None, *, dry_run: bool = False) -> Result:
    """It writes nothing in any project."""
    top = existing_folder(start)
    location = _place(top, folder)
    names = [project.name for project in find_projects(location, Settings())]
    listed = f": {some_of(names, _MOST_NAMED)}" if names else ""
    notes = [f"Found {counted(len(names), 'project')}{listed}."]
    if bare := _without_a_hub(top):
        notes.append(
            f"No hub yet in {some_of(bare, _MOST_NAMED)}. Each joins once you run `hub init` in it."
        )
    result = scaffold(Placement(location, notes), {"workspace": "true"}, dry_run=dry_run)
    return replace(result, details={**result.details, "projects": names})


def _place(top: Path, folder: str | None) -> Location:
    existing = hub_of(top)
    wanted = [Path(os.path.realpath(top / folder))] if folder else [top / USUAL, top / ASIDE]
    if existing and (not folder or existing.root in wanted):
        return existing
    if existing:
        raise InputError(f"This folder already has a hub, in {existing.root}. Leave out --dir.")
    # A folder that is in use here is likely one of the projects.
    root = next((root for root in wanted if root.parent == top and _is_free(root)), None)
    if root is None:
        raise InputError(
            f"The shared hub needs a new folder directly in {top}. Name one with --dir."
        )
    return Location(root, top)


def _is_free(folder: Path) -> bool:
    return not os.path.lexists(folder) or (folder.is_dir() and not any(folder.iterdir()))


def _without_a_hub(top: Path) -> list[str]:
    def is_a_project(folder: Path) -> bool:
        return any(file.name == ".git" or is_manifest(file.name) for file in folder.glob("*"))

    folders = (f for f in project_folders(top) if not hub_of(f) and is_a_project(f))
    return [folder.relative_to(top).as_posix() for folder in folders]
