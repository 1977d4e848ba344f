"""`hub import`: everything that a path holds, in one commit."""

from collections.abc import Iterator
from copy import deepcopy
from dataclasses import replace
from pathlib import Path

from hub.dispatch.dispatcher import Task, dispatch
from hub.exchange.converting import convert
from hub.exchange.finding import find_sources
from hub.exchange.loading import Source, load
from hub.store.location import Location
from hub.store.snapshot import Snapshot
from hub.writing.changeset import Changeset
from hub.writing.result import Result


def import_path(
    location: Location,
    path: Path,
    *,
    format: str = "",
    personal: bool = False,
    keep_secrets: bool = False,
    dry_run: bool = False,
) -> Result:
    sources = [
        load(find, location.project, personal=personal, keep_secrets=keep_secrets)
        for find in find_sources(path, format)
    ]
    return _commit(location, sources, dry_run=dry_run)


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
            yield changes

    return dispatch(location, [Task("import", write)], dry_run=dry_run)[0]


def _mark_projects(source: Source, location: Location) -> None:
    """Where several projects share one hub, a page says whose it is, and a rule whom it binds."""
    if len({entry.project for entry in source.entries} - {""}) < 2:
        return
    for entry in (entry for entry in source.entries if entry.project):
        entry.add("tags", entry.project)
        if entry.type == "rule":
            entry.title += f" (in {entry.project})"
            if entry.project in (folder.name for folder in location.project.iterdir()):
                entry.add("applies_to", f"{entry.project}/")
