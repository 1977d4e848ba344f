"""Chooses a new hub's folder. It avoids published folders, as a hub holds customers' words."""

import os
from pathlib import Path
from typing import NamedTuple

from hub.errors import InputError, NotFoundError
from hub.store.location import SCHEMA, Location, find_hub, is_hub, starting_folder
from hub.store.workspaces import workspace_at

DEFAULT_FOLDER, FALLBACK_FOLDER = "docs", "hub-docs"

# Files that show that docs/ is published, as globs from the top of the project.
_PUBLISHERS = {
    "MkDocs": ("mkdocs.y*ml", "docs/mkdocs.y*ml"),
    "Sphinx": ("docs/conf.py", "docs/*/conf.py"),
    "Docusaurus": ("docusaurus.config.*", "*/docusaurus.config.*"),
    "Jekyll": ("_config.y*ml", "docs/_config.y*ml"),
    "GitHub Pages": ("docs/CNAME", "docs/.nojekyll"),
    "Read the Docs": (".readthedocs.y*ml",),
    "VitePress or VuePress": ("docs/.v*epress",),
    "mdBook": ("docs/book.toml",),
    "GitBook": (".gitbook.y*ml", "docs/SUMMARY.md"),
    "a site generator": (
        *("zensical.toml", "docs/hugo.*", "docs/astro.config.*", "docs/next.config.*"),
        *("docs/mint.json", "docs/docs.json", "docs/_quarto.yml", "docs/docfx.json"),
    ),
}
_HUB_NAMES = ("schema.md", "wiki", "brain", "raw", "inbox")


class Placement(NamedTuple):
    location: Location
    notes: list[str]  # messages for the user
    is_in_project: bool = True


def existing_folder(start: str | None) -> Path:
    here = starting_folder(start)
    if not here.is_dir():
        raise NotFoundError(f"{here} is not a folder. Make it first, or name another.")
    return here


def choose_location(start: str | None, folder: str | None) -> Placement:
    here = existing_folder(start)
    repository = _repository(here)
    existing = find_hub(here)
    if existing and not existing.root.is_relative_to(repository or existing.project):
        existing = None
    if existing and _is_below_a_workspace(here, existing):
        # A folder of a workspace gets a hub of its own, even if it is not a repository.
        is_own = repository and repository.parent.is_relative_to(existing.project)
        existing, repository = None, repository if is_own else None
    project = existing.project if existing else repository or here
    if folder:
        return _checked_placement(project, Path(os.path.realpath(here / folder)), existing)
    if existing:
        return Placement(existing, [])
    reason = _why_published(project) or _why_unusable(project / DEFAULT_FOLDER)
    if not reason:
        return Placement(Location(project / DEFAULT_FOLDER, project), [])
    location, notes, _ = _checked_placement(project, project / FALLBACK_FOLDER, None)
    return Placement(location, [f"The hub goes in {FALLBACK_FOLDER}/, because {reason}.", *notes])


def _checked_placement(project: Path, root: Path, existing: Location | None) -> Placement:
    if existing and existing.root != root and existing.root.is_dir():
        raise InputError(
            f"This project already has a hub, in {existing.root}. To move it, move that folder "
            "and then run this again."
        )
    if root.exists() and not root.is_dir():
        raise InputError(f"{root} is a file. Choose a folder with --dir.")
    if (root / SCHEMA).exists() and not is_hub(root):
        raise InputError(
            f"{root / SCHEMA} does not belong to a hub. Choose another folder with --dir."
        )
    if not root.is_relative_to(project):
        note = f"The hub is outside the project, so commands need `-C {root}` or HUB_DIR."
        return Placement(Location(root, root.parent), [note], is_in_project=False)
    notes = []
    if root.is_relative_to(project / DEFAULT_FOLDER) and (reason := _why_published(project)):
        notes.append(f"Take care: {reason}. Exclude the hub from the site.")
    elif any(project.glob("_config.y*ml")):
        name = root.relative_to(project).as_posix()
        notes.append(f"Jekyll publishes the whole project: add {name} to `exclude` in its config.")
    return Placement(Location(root, project), notes)


def _is_below_a_workspace(folder: Path, hub: Location) -> bool:
    is_below = folder != hub.project and not folder.is_relative_to(hub.root)
    return is_below and workspace_at(hub) is not None


def _repository(folder: Path) -> Path | None:
    # A home folder under version control is not the project.
    tops = (top for top in (folder, *folder.parents) if top == folder or top != Path.home())
    return next((top for top in tops if (top / ".git").exists()), None)


def _why_published(project: Path) -> str:
    """A clause that says which tool publishes docs/, or "" if none does."""
    for name, patterns in _PUBLISHERS.items():
        if found := next((path for pattern in patterns for path in project.glob(pattern)), None):
            sign = found.relative_to(project).as_posix()
            return (
                f"{DEFAULT_FOLDER}/ is published by {name} ({sign}), "
                "and customers' words must not end up on a website"
            )
    return ""


def _why_unusable(docs: Path) -> str:
    """A clause that says why the hub cannot go in docs/, or "" if it can."""
    if docs.is_symlink() or docs.is_file():
        return f"{DEFAULT_FOLDER} is not a plain folder"
    names = sorted(os.listdir(docs)) if docs.is_dir() else []
    for name in names:
        if name.lower().lstrip("_").startswith("index."):
            return f"{DEFAULT_FOLDER}/ has its own index ({name}), and may be published"
        if name.lower() in _HUB_NAMES:
            return f"{DEFAULT_FOLDER}/{name} is already in use"
    return ""
