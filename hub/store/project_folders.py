"""The project's folders and workflow, as the hub's settings name them: OpenSpec, or git."""

import posixpath
from typing import TYPE_CHECKING
from urllib.parse import quote

from hub.errors import NotFoundError, SchemaError
from hub.markdown.escape import literal
from hub.openspec.root import find_root
from hub.schema.page import Page
from hub.store.snapshot import Snapshot

if TYPE_CHECKING:
    from hub.openspec.reader import OpenSpec


def uses_git(snapshot: Snapshot) -> bool:
    """Whether changes are git branches: with `workflow: git`, or in a repo without OpenSpec."""
    settings, project = snapshot.schema.settings, snapshot.location.project
    if settings.workflow == "git":
        return True
    has_openspec = (project / settings.openspec).exists() or find_root(project)
    return not has_openspec and any((top / ".git").exists() for top in (project, *project.parents))


def why_git(snapshot: Snapshot) -> str:
    """Returns a sentence for the user that explains why `uses_git` is true."""
    settings = snapshot.schema.settings
    cause = (
        f"With no {settings.openspec}/ folder, as with" if settings.workflow != "git" else "With"
    )
    return f"{cause} `workflow: git`, a change is a branch or a commit range."


def non_code_folders(snapshot: Snapshot) -> list[str]:
    """Returns the folders that hold no code: the hub's and OpenSpec's."""
    return [folder for folder in (snapshot.location.folder, openspec_root(snapshot)) if folder]


def openspec_root(snapshot: Snapshot) -> str | None:
    """Returns OpenSpec's folder, relative to the project. None if it is outside the project."""
    project = snapshot.location.project
    root = (project / snapshot.schema.settings.openspec).resolve()
    return root.relative_to(project).as_posix() if project in root.parents else None


def project_link(snapshot: Snapshot, page: Page, path: str) -> str | None:
    """A markdown link from a page to one of the project's files, if the file is there."""
    if not snapshot.project_has(path):
        return None
    here = posixpath.dirname(f"/{snapshot.location.folder}/{page.path}")
    target = posixpath.relpath(f"/{path}", here)
    return f"[{literal(path)}]({quote(target)})"


def openspec_config(snapshot: Snapshot) -> str:
    """The project-relative path of OpenSpec's settings, which need not exist yet."""
    openspec = require_openspec(snapshot)
    paths = [f"{openspec.root}/config.{ending}" for ending in ("yaml", "yml")]
    return next((path for path in paths if (openspec.project / path).exists()), paths[0])


def read_openspec(snapshot: Snapshot) -> "OpenSpec":
    """Returns the OpenSpec reader, which finds nothing if the folder is missing."""
    from hub.openspec.reader import OpenSpec

    root = openspec_root(snapshot)
    if root is None:
        raise SchemaError("SCHEMA.md: `openspec` must be a folder inside the project. Correct it.")
    return OpenSpec(snapshot.location.project, root)


def require_openspec(snapshot: Snapshot) -> "OpenSpec":
    openspec = read_openspec(snapshot)
    if (openspec.project / openspec.root).is_dir():
        return openspec
    if elsewhere := find_root(openspec.project):
        way_out = f"Set `openspec: {elsewhere}` in SCHEMA.md."
    elif uses_git(snapshot):
        way_out = "Its changes are branches, as with `workflow: git`: `git branch` lists them."
    else:
        way_out = "Run `openspec init`, or `git init` to work from branches (`workflow: git`)."
    raise NotFoundError(f"This project has no {openspec.root}/ folder. {way_out}")
