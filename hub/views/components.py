"""The architecture page's view of the code. It reads the project, so only a refresh renews it."""

from hub.codebase.manifests import Manifest
from hub.codebase.survey import survey
from hub.pages.escaping import cell, code_span, literal, shorten
from hub.store.snapshot import Snapshot
from hub.views.view import row, table_header

NAME = "components"
HEADING = "Components"

_MOST_ROWS = 30
_MOST_DEPENDENCIES = 10


def components(snapshot: Snapshot) -> str:
    location = snapshot.location
    found = survey(location.project, [location.root.relative_to(location.project).as_posix()])
    folders = [
        row(cell(code_span(f"{folder.path}/")), ", ".join(folder.languages))
        for folder in found.folders
    ]
    manifests = [_manifest_row(manifest) for manifest in found.manifests]
    parts = [
        literal(shorten(found.description, 300)),
        _table(folders, "Folder", "Languages"),
        _table(manifests, "Manifest", "Package", "Depends on"),
    ]
    return "\n\n".join(part for part in parts if part) or "_No manifest or source folder found._"


def _manifest_row(manifest: Manifest) -> str:
    names = list(manifest.dependencies)
    shown = ", ".join(names[:_MOST_DEPENDENCIES]) + (", …" if names[_MOST_DEPENDENCIES:] else "")
    return row(*map(cell, (code_span(manifest.path), literal(manifest.name), literal(shown))))


def _table(rows: list[str], *columns: str) -> str:
    return "\n".join([table_header(*columns), *rows[:_MOST_ROWS]]) if rows else ""
