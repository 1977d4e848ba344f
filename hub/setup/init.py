"""`hub init`: creates the files that a hub needs and does not have yet. It replaces no file."""

import os
import posixpath
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from hub.changeset.changeset import Changeset
from hub.changeset.event import PageEvent
from hub.changeset.new_page import make_page
from hub.changeset.result import Result, result_of
from hub.codebase.manifests import is_manifest
from hub.common.decode import decode_page
from hub.common.phrases import counted, some_of
from hub.errors import InputError, StorageError
from hub.markdown.document import Document
from hub.markdown.values import Value
from hub.openspec.root import find_root
from hub.reconcile.architecture import sketch_architecture
from hub.resources import shipped
from hub.schema.model import Settings
from hub.setup.placement import (
    DEFAULT_FOLDER,
    FALLBACK_FOLDER,
    Placement,
    choose_location,
    existing_folder,
)
from hub.setup.pointer import with_pointer
from hub.store import ledger, logs, transactions
from hub.store.draft import Draft
from hub.store.edits import Edit, write_atomically
from hub.store.layout import INDEX, REGISTER
from hub.store.location import POINTER, SCHEMA, Location
from hub.store.workspaces import find_projects, hub_of, project_folders
from hub.views.derive import Reach, derive

_ATTRIBUTES = ".gitattributes"
_MOST_NAMED = 12
_ON_BRANCHES = (
    "If several branches will write to the hub, set `views: trunk` in SCHEMA.md for merges on a "
    "hosting site, or run `hub install git` for local ones."
)


def init(start: str | None, folder: str | None, *, dry_run: bool = False) -> Result:
    """Creates or completes the hub of the project at `start`. `folder` is the value of --dir."""
    return _create_missing(choose_location(start, folder), {}, dry_run=dry_run)


def init_workspace(start: str | None, folder: str | None, *, dry_run: bool = False) -> Result:
    """Creates a hub for what the projects in a folder share. It writes nothing in the projects."""
    top = existing_folder(start)
    location = _workspace_location(top, folder)
    names = [project.name for project in find_projects(location, Settings())]
    listed = f": {some_of(names, _MOST_NAMED)}" if names else ""
    notes = [f"Found {counted(len(names), 'project')}{listed}."]
    if bare := _projects_without_hub(top):
        notes.append(
            f"No hub yet in {some_of(bare, _MOST_NAMED)}. Each joins once you run `hub init` in it."
        )
    result = _create_missing(Placement(location, notes), {"workspace": "true"}, dry_run=dry_run)
    return replace(result, details={**result.details, "projects": names})


def _create_missing(
    placement: Placement, settings: Mapping[str, Value], *, dry_run: bool
) -> Result:
    location, notes, is_in_project = placement
    existing = location.read(SCHEMA)
    schema = _default_schema(location) if existing is None else existing
    if settings:
        schema = Document.read(schema, SCHEMA).with_values(settings).to_bytes()

    def plan(draft: Draft) -> tuple[list[Edit], list[str]]:
        draft.stage(SCHEMA, schema)
        _stage_missing(draft)
        return draft.edits(), [t.place for t in draft.schema.types.values() if not t.is_single]

    edits, folders = transactions.planning(location, decode_page(schema, SCHEMA), plan)
    # From here on, paths are relative to the project and not to the hub.
    top = Location(location.project, location.project)
    name = location.folder
    edits = [replace(edit, path=posixpath.normpath(f"{name}/{edit.path}")) for edit in edits]
    if is_in_project:
        edits += _pointer_edits(top, name)
    if not dry_run:
        _write(top, edits, [f"{name}/{home}" for home in folders])
    if existing is None and (location.project / ".git").exists():
        notes = [*notes, _ON_BRANCHES]
    result = result_of("init", edits, notes, dry_run=dry_run)
    return replace(result, details={"folder": name, "new": existing is None})


def _default_schema(location: Location) -> bytes:
    schema = Document.read(Path(shipped(SCHEMA)).read_bytes(), SCHEMA)
    root = find_root(location.project)
    if root and root != Settings.openspec:
        schema = schema.with_values({"openspec": root})
    return schema.to_bytes()


def _stage_missing(draft: Draft) -> None:
    skeleton = Path(shipped("docs-skeleton"))
    reach = Reach(types=set(draft.schema.types))
    is_new = draft.read(logs.log_path("brain")) is None and not draft.count()
    for source in sorted(path for path in skeleton.rglob("*") if path.is_file()):
        path = source.relative_to(skeleton).as_posix()
        current = draft.read(path)
        if current is None and not (source.name == ".gitkeep" and _has_files(draft, path)):
            draft.stage(path, source.read_bytes())
        elif current is not None and path == _ATTRIBUTES:
            draft.stage(path, _with_attributes(current, source.read_text("utf-8")))
        if path in (INDEX, REGISTER) and b"hub:view" not in (current or b""):
            reach.hosts.add(path)
    if "architecture" in draft.schema.types and not draft.count("architecture"):
        reach.hosts |= {_stage_architecture(draft), INDEX}
    for path, data in derive(draft, reach).files.items():
        draft.stage(path, data)
    if is_new:
        ledger.begin(draft)
        path = logs.log_path("brain")
        line = logs.entry_line(draft.today, "init", "The hub begins", [], logs.new_id())
        draft.stage(path, logs.appended(draft.read(path), "brain", [line]))


def _stage_architecture(draft: Draft) -> str:
    changes = Changeset(draft)
    event = PageEvent(title="Architecture", summary="The parts of the system, and how they fit")
    path = make_page(changes, "architecture", event, {}, {"text": ""})
    sketch_architecture(changes, path)
    draft.stage(path, changes.files[path])
    return path


def _has_files(draft: Draft, placeholder: str) -> bool:
    return any(draft.location.path(placeholder).parent.glob("*"))


def _with_attributes(data: bytes, wanted: str) -> bytes:
    document = Document.read(data, _ATTRIBUTES)
    present = {line.split()[0] for line in document.text.splitlines() if line.strip()}
    rules = [line for line in wanted.splitlines() if not line.startswith("#")]
    missing = [line for line in rules if line.split()[0] not in present]
    return document.appended("\n".join(missing)).to_bytes() if missing else data


def _pointer_edits(top: Location, folder: str) -> list[Edit]:
    """Edits to `.hub-path`, AGENTS.md and CLAUDE.md, which lead hub and agents to the hub."""
    edits = []
    named = top.read(POINTER)
    if decode_page(named or DEFAULT_FOLDER.encode(), POINTER).strip().rstrip("/") != folder:
        edits.append(Edit(POINTER, named, f"{folder}\n".encode()))
    # One of the two is often a symlink to the other.
    files = {top.path(name): name for name in ("CLAUDE.md", "AGENTS.md")}
    for name in sorted(files.values()):
        before = top.read(name)
        if before is not None or name == "AGENTS.md":
            after = with_pointer(Document.read(before or b"", name), folder).to_bytes()
            edits.append(Edit(name, before, after))
    return [edit for edit in edits if edit.before != edit.after]


def _write(top: Location, edits: list[Edit], folders: list[str]) -> None:
    try:
        for edit in edits:
            write_atomically(top.path(edit.path), edit.after)
        for folder in folders:
            top.path(folder).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        message = f"Cannot write {error.filename}: {error.strerror}. Fix that, and run init again."
        raise StorageError(message) from error


def _workspace_location(top: Path, folder: str | None) -> Location:
    existing = hub_of(top)
    wanted = (
        [Path(os.path.realpath(top / folder))]
        if folder
        else [top / DEFAULT_FOLDER, top / FALLBACK_FOLDER]
    )
    if existing and (not folder or existing.root in wanted):
        return existing
    if existing:
        raise InputError(f"This folder already has a hub, in {existing.root}. Leave out --dir.")
    # A folder that is not empty is probably one of the projects.
    root = next((root for root in wanted if root.parent == top and _is_free(root)), None)
    if root is None:
        raise InputError(
            f"The shared hub needs a new folder directly in {top}. Name one with --dir."
        )
    return Location(root, top)


def _is_free(folder: Path) -> bool:
    return not os.path.lexists(folder) or (folder.is_dir() and not any(folder.iterdir()))


def _projects_without_hub(top: Path) -> list[str]:
    def is_a_project(folder: Path) -> bool:
        return any(file.name == ".git" or is_manifest(file.name) for file in folder.glob("*"))

    folders = (f for f in project_folders(top) if not hub_of(f) and is_a_project(f))
    return [folder.relative_to(top).as_posix() for folder in folders]
