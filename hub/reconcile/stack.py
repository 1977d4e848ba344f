"""The stack page, held against the project's manifests."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from hub.changeset.changeset import Changeset
from hub.changeset.event import PageEvent
from hub.changeset.new_page import make_page
from hub.codebase.overview import survey
from hub.codebase.versions import agree, is_range, ranges
from hub.common.phrases import counted
from hub.markdown.document import Document
from hub.schema import stack_table
from hub.schema.stack_table import Row, replaced_by, without_remarks
from hub.store.location import Location

_MOST_ROWS = 100
_OWN_PACKAGE = ("workspace:", "file:", "link:")


class Dependency(NamedTuple):
    name: str
    version: str
    manifest: str
    is_tool: bool  # needed only for development


class Declared(NamedTuple):
    uses: dict[str, list[Dependency]]  # by `package_key`, those of the topmost manifest first
    blank: set[str]  # manifests that say nothing, and so may be broken

    def of(self, package: str) -> list[Dependency]:
        return self.uses.get(package_key(package), [])


@dataclass(frozen=True)
class Drift:
    row: Row
    kind: Literal["version", "gone", "replaced"]
    message: str
    found: Dependency | None = None


def package_key(name: str) -> str:
    """The same for `Next.js` and `next`, and for `ruamel.yaml` and `ruamel-yaml`."""
    return re.sub(r"[-_. ]+", "-", without_remarks(name).strip().lower().removesuffix(".js"))


def dependencies(location: Location) -> Declared:
    found = Declared({}, set())
    for manifest in survey(location.project, skip=[location.folder]).manifests:
        needs = {**manifest.tools, **manifest.dependencies}
        for name, version in needs.items():
            use = Dependency(name, version, manifest.path, name not in manifest.dependencies)
            found.uses.setdefault(package_key(name), []).append(use)
        if not needs and not manifest.name:
            found.blank.add(manifest.path)
    return found


def drifts(document: Document, declared: Declared) -> Iterator[Drift]:
    """A row that names no manifest may be a tool or a service, so it need not be in one."""
    for row in stack_table.rows(document):
        uses = declared.of(row.package)
        uses = [use for use in uses if use.manifest == row.manifest] or uses
        if row.manifest and not uses and row.manifest not in declared.blank:
            yield Drift(row, "gone", f"{row.package} is no longer in {row.manifest}.")
        if use := next((use for use in uses if _differs(row, use)), None):
            asked = f"{use.manifest} asks for {use.version}"
            message = f"{row.package} is locked at {row.version}, but {asked}."
            yield Drift(row, "version", message, use)
        for old in replaced_by(row):
            for use in declared.of(old)[:1]:
                message = f"{row.package} replaces {old}, but {use.manifest} depends on {use.name}."
                yield Drift(row, "replaced", message, use)


def stack_page(changes: Changeset) -> str:
    """The path of the stack page, which is made if the hub has none."""
    if pages := changes.snapshot.pages("stack"):
        changes.subject = pages[0].path
        return pages[0].path
    event = PageEvent(title="Stack", summary="Locked versions, and what each replaces")
    return make_page(changes, "stack", event, {}, {"versions": stack_table.EMPTY_TABLE})


def refresh_stack(changes: Changeset) -> None:
    """Follows the manifests, and says what moved. What only a person can settle is left."""
    path, declared = stack_page(changes), dependencies(changes.snapshot.location)
    document = changes.document(path)
    found = list(drifts(document, declared))
    # From the end, so that the places of the earlier rows still hold.
    for drift in reversed(found):
        document = _mended(document, drift)
    changes.notes += (f"{drift.message} {_outcome(drift)}" for drift in found)
    changes.details["drift"] = [{"package": d.row.package, "message": d.message} for d in found]
    if added := _unlisted(document, declared):
        document = stack_table.with_rows(document, added)
        changes.notes.append(f"Added {counted(len(added), 'package')} from the manifests.")
    if not declared.uses:
        changes.notes.append("No manifest lists a dependency. Add rows with `hub stack PACKAGE`.")
    changes.save(document)
    changes.set(path, {"last_refreshed": str(changes.snapshot.today)}, touch=False)


def _differs(row: Row, use: Dependency) -> bool:
    is_copy = row.manifest == use.manifest and is_range(row.version) and is_range(use.version)
    moved = is_copy and ranges(row.version) != ranges(use.version)
    return moved or not agree(row.version, use.version)


def _mended(document: Document, drift: Drift) -> Document:
    if drift.kind == "version" and drift.found:
        cells = {"version": drift.found.version, "manifest": drift.found.manifest}
        return stack_table.with_cells(document, drift.row, cells)
    return stack_table.without_row(document, drift.row) if _is_spent(drift) else document


def _is_spent(drift: Drift) -> bool:
    """Whether the row is of a package that is gone, and holds nothing that a person wrote."""
    is_ours = set(drift.row.columns) <= {"package", "version", "replaces", "manifest"}
    return drift.kind == "gone" and is_ours and not drift.row.replaces


def _outcome(drift: Drift) -> str:
    if drift.kind == "version":
        return "The page now follows the manifest."
    return "Its row was removed." if _is_spent(drift) else "Change the manifest or the row."


def _unlisted(document: Document, declared: Declared) -> list[stack_table.Cells]:
    rows = stack_table.rows(document)
    named = {package_key(name) for row in rows for name in [row.package, *replaced_by(row)]}
    unnamed = (uses for key, uses in declared.uses.items() if key not in named)
    at_run_time = (next((use for use in uses if not use.is_tool), None) for uses in unnamed)
    outside = [use for use in at_run_time if use and not use.version.startswith(_OWN_PACKAGE)]
    return [
        {"package": use.name, "version": use.version, "manifest": use.manifest}
        for use in outside[: max(0, _MOST_ROWS - len(rows))]
    ]
