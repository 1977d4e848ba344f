from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from hub.changeset.changeset import Changeset
from hub.changeset.event import Event, Key
from hub.markdown.escape import one_line
from hub.reconcile.stack import dependencies, drifts, package_key, stack_page
from hub.schema import stack_table
from hub.store.snapshot import Snapshot


@dataclass(frozen=True, kw_only=True)
class Stack(Event):
    """Lock a package's version on the stack page, and say what it replaces."""

    example = "hub stack drizzle-orm --version 0.30 --replaces prisma"

    package: Annotated[str, Key("A package, a tool or a service.", argument=True)]
    version: Annotated[str, Key("The version to keep to. By default, the manifest's.")] = ""
    replaces: Annotated[Sequence[str], Key("What it is used in place of.")] = ()


def write(snapshot: Snapshot, event: Stack) -> Changeset:
    changes = Changeset(snapshot, log_title=one_line(f"{event.package} {event.version}"))
    document, key = changes.document(stack_page(changes)), package_key(event.package)
    declared = dependencies(snapshot.location)
    row = next((r for r in stack_table.rows(document) if package_key(r.package) == key), None)
    cells = {"version": event.version} if event.version else {}
    replaced = [row.replaces, *stack_table.replaced_by(row)] if row else []
    known = {package_key(name) for name in replaced}
    if fresh := [name for name in event.replaces if package_key(name) not in known]:
        cells["replaces"] = ", ".join([row.replaces, *fresh] if row and row.replaces else fresh)
    use = next(iter(declared.of(event.package)), None)
    if row and use and not (event.version or event.replaces):
        cells["version"] = use.version
    if row is None:
        found = {"version": use.version, "manifest": use.manifest} if use else {}
        document = stack_table.with_rows(document, [{"package": event.package, **found, **cells}])
    elif cells := {column: text for column, text in cells.items() if text != getattr(row, column)}:
        document = stack_table.with_cells(document, row, cells)
    changes.save(document)
    mine = (d for d in drifts(document, declared) if package_key(d.row.package) == key)
    changes.notes += (drift.message for drift in mine)
    return changes
