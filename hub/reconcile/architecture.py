"""`hub refresh architecture`: the architecture page's view of the code.

This view reads the project's files, so other writes do not regenerate it.
"""

from collections.abc import Sequence

from hub.changeset.changeset import Changeset
from hub.codebase.anchors import Anchor
from hub.codebase.components import Component, components
from hub.codebase.locate import files_of
from hub.codebase.manifests import Manifest
from hub.codebase.overview import Overview, survey
from hub.codebase.repository import Repository
from hub.codebase.shortlist import collapse_exactly
from hub.markdown.escape import cell, code_span, literal, one_line, shorten
from hub.markdown.links import wikilink
from hub.markdown.tables import row, table_header
from hub.schema.page import list_of
from hub.store.project_folders import non_code_folders
from hub.store.snapshot import Snapshot
from hub.views.typed_text import lines_with_other_words, warning

_VIEW = "components"
_HEADING = "Components"

_MOST_ROWS = 40
_MOST_DEPENDENCIES = 10
_MOST_ARROWS = 60
_MOST_IN_A_CELL = 40
_MOST_UNCLAIMED = 15


def sketch_architecture(changes: Changeset, path: str) -> None:
    """Write a first view for `hub init`. It is quick however large the project is."""
    _save_view(changes, path, _sketch_view(changes.snapshot))


def refresh_architecture(changes: Changeset, path: str) -> None:
    _save_view(changes, path, _full_view(changes.snapshot))


def _save_view(changes: Changeset, path: str, content: str) -> None:
    snapshot = changes.snapshot
    shown = changes.document(path).view(_VIEW) or ""
    # The view may still be the sketch that `hub init` wrote.
    if shown and (typed := lines_with_other_words(shown, f"{content}\n{_sketch_view(snapshot)}")):
        changes.notes.append(warning(path, _VIEW, typed))
    document = changes.document(path).with_view(_VIEW, content, _HEADING)
    is_stale = changes.page(path).status == "stale"
    values = {"last_refreshed": str(snapshot.today), **({"status": "current"} if is_stale else {})}
    changes.save(document.with_values(values), touch=False)


def _sketch_view(snapshot: Snapshot) -> str:
    """A view made from the manifests and the top folders alone."""
    found = survey(snapshot.location.project, non_code_folders(snapshot))
    folders = [row(_folder(folder.path), ", ".join(folder.languages)) for folder in found.folders]
    return _with_overview(found, _table(folders, "Folder", "Languages"))


def _full_view(snapshot: Snapshot) -> str:
    """The components, what each imports, the features in each, and the code that none claims."""
    repository = Repository(snapshot.location.project)
    parts = components(repository, non_code_folders(snapshot))
    if not parts:
        return _sketch_view(snapshot)
    claims = {
        feature.name: {
            path
            for entry in list_of(feature, "code")
            for path in files_of(repository, Anchor.parse(entry))
        }
        for feature in snapshot.pages("feature", only_open=True)
    }
    rows = [_component_row(part, claims) for part in parts]
    return _with_overview(
        survey(snapshot.location.project, non_code_folders(snapshot)),
        _diagram(parts),
        _table(rows, "Component", "Languages", "Features"),
        _unclaimed(parts, set().union(*claims.values())),
    )


def _with_overview(found: Overview, *blocks: str) -> str:
    """Put the project's description above the blocks, and a table of its manifests below."""
    manifests = [_manifest_row(manifest) for manifest in found.manifests]
    parts = [
        literal(shorten(found.description, 300)),
        *blocks,
        _table(manifests, "Manifest", "Package", "Depends on"),
    ]
    return "\n\n".join(part for part in parts if part) or "_No manifest or source folder found._"


def _diagram(parts: Sequence[Component]) -> str:
    """An arrow points to what is imported. Ids come from the folders, so that diffs stay small."""
    uses = sorted((-n, part.folder, other) for part in parts for other, n in part.uses.items())
    arrows = sorted((user, used) for _, user, used in uses[:_MOST_ARROWS])
    ids: dict[str, str] = {}
    for folder in sorted({folder for arrow in arrows for folder in arrow}):
        plain = "c_" + "".join(c if c.isascii() and c.isalnum() else "_" for c in folder)
        ids[folder] = f"{plain}_{len(ids)}" if plain in ids.values() else plain
    lines = [f'  {id}["{_label(folder)}"]' for folder, id in ids.items()]
    lines += (f"  {ids[user]} --> {ids[used]}" for user, used in arrows)
    rest = "\n\nThe least used dependencies are left out." if uses[_MOST_ARROWS:] else ""
    return "\n".join(["```mermaid", "flowchart LR", *lines, "```"]) + rest if arrows else ""


def _label(folder: str) -> str:
    return "".join(f"#{ord(c)};" if c in '"#<>&`' else c for c in one_line(folder) or ".")


def _component_row(part: Component, claims: dict[str, set[str]]) -> str:
    shared = {name: len(files.intersection(part.files)) for name, files in claims.items()}
    names = sorted((name for name in shared if shared[name]), key=lambda n: (-shared[n], n))
    links = ", ".join(map(wikilink, sorted(names[:_MOST_IN_A_CELL])))
    rest = f", … ({cell(code_span(f'hub why {part.folder}'))})" if names[_MOST_IN_A_CELL:] else ""
    about = f" — {cell(literal(shorten(part.description, 80)))}" if part.description else ""
    return row(_folder(part.folder) + about, ", ".join(part.languages), links + rest)


def _unclaimed(parts: Sequence[Component], claimed: set[str]) -> str:
    code = {path for part in parts for path in part.files}
    if not code & claimed:
        return "No feature claims any code yet. `hub feature TITLE --code PATH` does."
    lines = []
    for part in parts:
        if entries := collapse_exactly(set(part.files) - claimed, among=code):
            lines.append(f"- {_first_of(list(map(code_span, entries)), _MOST_UNCLAIMED)}")
    return "\n".join(["Code that no feature claims:", "", *lines]) if lines else ""


def _folder(path: str) -> str:
    return cell(code_span(f"{path or '.'}/"))


def _manifest_row(manifest: Manifest) -> str:
    shown = _first_of(list(manifest.dependencies), _MOST_DEPENDENCIES)
    return row(*map(cell, (code_span(manifest.path), literal(manifest.name), literal(shown))))


def _first_of(items: list[str], most: int) -> str:
    """List the first items. The rest are not counted: a count would conflict in merges."""
    return ", ".join([*items[:most], "…"] if len(items) > most else items)


def _table(rows: list[str], *columns: str) -> str:
    return "\n".join([table_header(*columns), *rows[:_MOST_ROWS]]) if rows else ""
