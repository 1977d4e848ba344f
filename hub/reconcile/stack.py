"""`hub stack` and `hub refresh stack`: compare the stack page with the project's manifests."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from hub.changeset.changeset import Changeset
from hub.changeset.event import PageEvent
from hub.changeset.new_page import make_page
from hub.codebase.overview import survey
from hub.codebase.versions import agree, is_range, ranges
from hub.common.phrases import counted
from hub.markdown.document import Document
from hub.markdown.escape import one_line
from hub.schema import stack_table
from hub.schema.stack_table import Row, replaced_by, without_remarks
from hub.store.location import Location
from hub.store.snapshot import Snapshot

_MOST_ROWS = 100
_OWN_PACKAGE = ("workspace:", "file:", "link:")


class Dependency(NamedTuple):
    name: str
    version: str
    manifest: str
    is_tool: bool  # needed only for development


class Declared(NamedTuple):
    """The dependencies that the project's manifests declare."""

    uses: dict[str, list[Dependency]]  # by `_package_key`, those of the topmost manifest first
    empty_manifests: set[str]  # with no name and no dependency, so perhaps broken

    def of(self, package: str) -> list[Dependency]:
        return self.uses.get(_package_key(package), [])


@dataclass(frozen=True)
class Drift:
    """A row of the stack page that disagrees with a manifest."""

    row: Row
    kind: Literal["version", "gone", "replaced"]
    message: str
    found: Dependency | None = None


def lock_package(
    snapshot: Snapshot, package: str, version: str, replaces: Sequence[str]
) -> Changeset:
    """Add or update the package's row, and note where a manifest disagrees with it."""
    changes = Changeset(snapshot, log_title=one_line(f"{package} {version}"))
    document, key = changes.document(_stack_page(changes)), _package_key(package)
    declared = dependencies(snapshot.location)
    row = next((r for r in stack_table.rows(document) if _package_key(r.package) == key), None)
    cells = {"version": version} if version else {}
    replaced = [row.replaces, *stack_table.replaced_by(row)] if row else []
    known = {_package_key(name) for name in replaced}
    if fresh := [name for name in replaces if _package_key(name) not in known]:
        cells["replaces"] = ", ".join([row.replaces, *fresh] if row and row.replaces else fresh)
    use = next(iter(declared.of(package)), None)
    if row and use and not (version or replaces):
        cells["version"] = use.version
    if row is None:
        found = {"version": use.version, "manifest": use.manifest} if use else {}
        document = stack_table.with_rows(document, [{"package": package, **found, **cells}])
    elif cells := {column: text for column, text in cells.items() if text != getattr(row, column)}:
        document = stack_table.with_cells(document, row, cells)
    changes.save(document)
    mine = (d for d in drifts(document, declared) if _package_key(d.row.package) == key)
    changes.notes += (drift.message for drift in mine)
    return changes


def refresh_stack(changes: Changeset) -> None:
    """Update the page from the manifests. A drift that needs a person is only noted."""
    path, declared = _stack_page(changes), dependencies(changes.snapshot.location)
    document = changes.document(path)
    found = list(drifts(document, declared))
    # Edit from the last row up, so that the offsets of the earlier rows stay valid.
    for drift in reversed(found):
        document = _fixed(document, drift)
    changes.notes += (f"{drift.message} {_outcome(drift)}" for drift in found)
    changes.details["drift"] = [{"package": d.row.package, "message": d.message} for d in found]
    if added := _missing_rows(document, declared):
        document = stack_table.with_rows(document, added)
        changes.notes.append(f"Added {counted(len(added), 'package')} from the manifests.")
    if not declared.uses:
        changes.notes.append("No manifest lists a dependency. Add rows with `hub stack PACKAGE`.")
    changes.save(document)
    changes.set(path, {"last_refreshed": str(changes.snapshot.today)}, touch=False)


def dependencies(location: Location) -> Declared:
    found = Declared({}, set())
    for manifest in survey(location.project, skip=[location.folder]).manifests:
        needs = {**manifest.tools, **manifest.dependencies}
        for name, version in needs.items():
            use = Dependency(name, version, manifest.path, name not in manifest.dependencies)
            found.uses.setdefault(_package_key(name), []).append(use)
        if not needs and not manifest.name:
            found.empty_manifests.add(manifest.path)
    return found


def drifts(document: Document, declared: Declared) -> Iterator[Drift]:
    """Yield each disagreement between the page and the manifests.

    A row that names no manifest may be a tool or a service, so no manifest has to list it.
    """
    for row in stack_table.rows(document):
        uses = declared.of(row.package)
        uses = [use for use in uses if use.manifest == row.manifest] or uses
        if row.manifest and not uses and row.manifest not in declared.empty_manifests:
            yield Drift(row, "gone", f"{row.package} is no longer in {row.manifest}.")
        if use := next((use for use in uses if _differs(row, use)), None):
            asked = f"{use.manifest} asks for {use.version}"
            message = f"{row.package} is locked at {row.version}, but {asked}."
            yield Drift(row, "version", message, use)
        for old in replaced_by(row):
            for use in declared.of(old)[:1]:
                message = f"{row.package} replaces {old}, but {use.manifest} depends on {use.name}."
                yield Drift(row, "replaced", message, use)


def _package_key(name: str) -> str:
    """Normalise a name: `Next.js` equals `next`, and `ruamel.yaml` equals `ruamel-yaml`."""
    return re.sub(r"[-_. ]+", "-", without_remarks(name).strip().lower().removesuffix(".js"))


def _stack_page(changes: Changeset) -> str:
    """The path of the stack page. The page is made if the hub has none."""
    if pages := changes.snapshot.pages("stack"):
        changes.subject = pages[0].path
        return pages[0].path
    event = PageEvent(title="Stack", summary="Locked versions, and what each replaces")
    return make_page(changes, "stack", event, {}, {"versions": stack_table.EMPTY_TABLE})


def _differs(row: Row, use: Dependency) -> bool:
    is_copy = row.manifest == use.manifest and is_range(row.version) and is_range(use.version)
    moved = is_copy and ranges(row.version) != ranges(use.version)
    return moved or not agree(row.version, use.version)


def _fixed(document: Document, drift: Drift) -> Document:
    if drift.kind == "version" and drift.found:
        cells = {"version": drift.found.version, "manifest": drift.found.manifest}
        return stack_table.with_cells(document, drift.row, cells)
    return stack_table.without_row(document, drift.row) if _can_remove_row(drift) else document


def _can_remove_row(drift: Drift) -> bool:
    """Whether the row's package is gone, and the row holds nothing that a person wrote."""
    is_ours = set(drift.row.columns) <= {"package", "version", "replaces", "manifest"}
    return drift.kind == "gone" and is_ours and not drift.row.replaces


def _outcome(drift: Drift) -> str:
    if drift.kind == "version":
        return "The page now follows the manifest."
    return "Its row was removed." if _can_remove_row(drift) else "Change the manifest or the row."


def _missing_rows(document: Document, declared: Declared) -> list[stack_table.Cells]:
    """Rows for the run-time dependencies that the page does not list yet."""
    rows = stack_table.rows(document)
    named = {_package_key(name) for row in rows for name in [row.package, *replaced_by(row)]}
    unnamed = (uses for key, uses in declared.uses.items() if key not in named)
    at_run_time = (next((use for use in uses if not use.is_tool), None) for uses in unnamed)
    outside = [use for use in at_run_time if use and not use.version.startswith(_OWN_PACKAGE)]
    return [
        {"package": use.name, "version": use.version, "manifest": use.manifest}
        for use in outside[: max(0, _MOST_ROWS - len(rows))]
    ]
