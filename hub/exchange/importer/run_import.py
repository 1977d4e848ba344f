"""The entry point of `hub import`: imports every source at a path, in one write per hub."""

from collections.abc import Iterator
from copy import deepcopy
from dataclasses import replace
from pathlib import Path

from hub.changeset.changeset import Changeset
from hub.changeset.field_values import with_items
from hub.changeset.result import Result
from hub.dispatch.dispatcher import Task, dispatch
from hub.exchange.importer.convert import convert
from hub.exchange.importer.entry import Entry
from hub.exchange.importer.find_sources import FoundSource, find_sources
from hub.exchange.importer.load_source import Source, load
from hub.store.location import SCHEMA, Location
from hub.store.snapshot import Snapshot
from hub.store.workspaces import Project, Workspace, workspace_at
from hub.workspace.hubs import combined_result

# From the tier on a project's note to the workspace setting that lists such projects.
_TIERS = {"hot": "pinned", "archived": "archived"}


def import_path(
    location: Location,
    path: Path,
    *,
    format: str = "",
    personal: bool = False,
    keep_secrets: bool = False,
    dry_run: bool = False,
) -> Result:
    all_found = find_sources(path, format)
    workspace = workspace_at(location)

    def source_for(hub: Location, found: FoundSource) -> Source:
        return load(found, hub.project, personal=personal, keep_secrets=keep_secrets)

    if workspace is None:
        return _commit(
            location, [source_for(location, found) for found in all_found], dry_run=dry_run
        )
    shares: dict[Project, list[Source]] = {workspace.shared: []}
    for found in all_found:
        root = found.folder.root
        owners = (p for p in workspace.projects if root.is_relative_to(p.location.project))
        if owner := next(owners, None):
            shares.setdefault(owner, []).append(source_for(owner.location, found))
        else:
            for project, share in _split_by_project(source_for(location, found), workspace):
                shares.setdefault(project, []).append(share)
    return _commit_all(workspace, shares, dry_run=dry_run)


def _commit(location: Location, sources: list[Source], *, dry_run: bool) -> Result:
    def write(snapshot: Snapshot) -> Iterator[Changeset]:
        reports = []
        for source in sources:
            # The dispatcher runs a writer again if a file changed under it.
            source = replace(source, entries=deepcopy(source.entries))
            _mark_projects(source, location)
            changes = convert(snapshot, source)
            reports.append(changes.details.pop("source"))
            changes.details["sources"] = reports
            for setting, names in source.settings.items() if changes.files else ():
                changes.save(with_items(changes.document(SCHEMA), setting, names), touch=False)
            yield changes

    return dispatch(location, [Task("import", write)], dry_run=dry_run)[0]


def _mark_projects(source: Source, location: Location) -> None:
    """If a source has several projects, tag each page with its own, and limit rules to theirs."""
    if not source.mixes_projects:
        return
    folders = {folder.name for folder in location.project.iterdir()}
    for entry in (entry for entry in source.entries if entry.project):
        entry.add("tags", entry.project)
        if entry.type == "rule":
            entry.title += f" (in {entry.project})"
            entry.add("applies_to", f"{entry.project}/" if entry.project in folders else "")


def _split_by_project(source: Source, workspace: Workspace) -> Iterator[tuple[Project, Source]]:
    """The source split by hub: each project's entries go to its hub, the rest to the shared one."""
    by_project: dict[Project, list[Entry]] = {workspace.shared: []}
    for entry in source.entries:
        owner = workspace.named(entry.project) or workspace.shared
        by_project.setdefault(owner, []).append(entry)
        if entry.tier in _TIERS and owner != workspace.shared:
            source.settings.setdefault(_TIERS[entry.tier], []).append(owner.name)
    common = by_project.pop(workspace.shared)
    elsewhere = {e.source for e in source.entries} - {entry.source for entry in common}
    files = [file for file in source.files if file.path not in elsewhere]
    yield workspace.shared, replace(source, entries=common, files=files, mixes_projects=True)
    for project, entries in by_project.items():
        used = {entry.source for entry in entries}
        files = [file for file in source.files if file.path in used]
        yield project, Source(source.found, source.label, files, entries)


def _commit_all(
    workspace: Workspace, shares: dict[Project, list[Source]], *, dry_run: bool
) -> Result:
    """One write per hub. All get a dry run first, so that a refusal leaves no hub changed."""
    shares = {project: sources for project, sources in shares.items() if sources}
    results = {p: _commit(p.location, sources, dry_run=True) for p, sources in shares.items()}
    if not dry_run:
        results = {p: _commit(p.location, sources, dry_run=False) for p, sources in shares.items()}
    reports = [
        {**report, "project": project.name}
        for project, result in results.items()
        for report in result.details["sources"]
    ]
    return replace(combined_result("import", workspace, results), details={"sources": reports})
