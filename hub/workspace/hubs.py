"""Runs a function on every hub of a workspace, and combines the results."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from hub.errors import HubError, InputError, NotFoundError, SchemaError, StorageError
from hub.store.access import reading
from hub.store.location import Location
from hub.store.snapshot import Snapshot
from hub.store.workspaces import Project, Workspace, workspace_at

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

    from hub.changeset.result import Result

T = TypeVar("T", bound="DataclassInstance")


@dataclass
class Found(Generic[T]):
    """Items with their project's name. The name is empty for a single hub's own items."""

    items: list[tuple[str, T]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def to_json(self, key: str, limit: int | None = None) -> dict[str, Any]:
        items = [
            asdict(item) | ({"project": project} if project else {})
            for project, item in self.items[:limit]
        ]
        return {key: items, "notes": self.notes}


def hubs_at(location: Location) -> list[Project]:
    """Returns a workspace's hubs, the shared one first. For any other hub, that hub, unnamed."""
    workspace = workspace_at(location)
    return workspace.hubs if workspace else [Project("", location)]


def across(hubs: Sequence[Project], read: Callable[[Snapshot], Sequence[T]]) -> Found[T]:
    """Runs `read` on each hub. A broken project gets a note, and the others are still read."""
    found: Found[T] = Found()
    refusals: list[HubError] = []
    for hub in hubs:
        try:
            found.items += [(hub.name, item) for item in reading(hub.location, read)]
        except (SchemaError, StorageError) as error:
            if not hub.name:
                raise
            found.notes.append(f"{hub.name} was left out: {error}")
        except (InputError, NotFoundError) as error:
            # One hub may lack a type, a status or a page that another has.
            refusals.append(error)
    if len(refusals) == len(hubs):
        raise refusals[0]
    return found


def qualified(project: str, name: str) -> str:
    """Returns `project:name`, as a link from another project writes it."""
    return f"{project}:{name}" if project else name


def combined_result(
    trigger: str, workspace: Workspace, results: Mapping[Project, "Result"]
) -> "Result":
    """Combines the hubs' results. Paths start at the workspace, and notes name their project."""
    from hub.changeset.result import Result  # Commands that only read do not load it.

    return Result(
        trigger=trigger,
        changed=[
            replace(change, path=path_from_top(workspace, hub, change.path))
            for hub, result in results.items()
            for change in result.changed
        ],
        notes=[f"{hub.name}: {note}" for hub, result in results.items() for note in result.notes],
        diff="".join(f"# {hub.name}\n{each.diff}" for hub, each in results.items() if each.diff),
    )


def path_from_top(workspace: Workspace, hub: Project, path: str) -> str:
    return (hub.location.root / path).relative_to(workspace.shared.location.project).as_posix()
