"""Running one reader on every hub of a workspace."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from hub.errors import HubError, InputError, SchemaError, StorageError
from hub.store.access import reading
from hub.store.location import Location
from hub.store.logs import Entry, history
from hub.store.projects import Project, workspace_at
from hub.store.snapshot import Snapshot

T = TypeVar("T")
Warn = Callable[[str], None]


def hubs_at(location: Location) -> list[Project]:
    """A workspace's hubs, the shared one first. Anywhere else, this hub alone, with no name."""
    workspace = workspace_at(location)
    return workspace.hubs if workspace else [Project("", location)]


def across(
    hubs: Sequence[Project], read: Callable[[Snapshot], Sequence[T]], warn: Warn
) -> Iterator[tuple[str, T]]:
    """Each result with its project's name. A broken hub is warned of, and hides no other."""
    refusals: list[HubError] = []
    for hub in hubs:
        try:
            found = reading(hub.location, read)
        except (SchemaError, StorageError) as error:
            if not hub.name:
                raise
            warn(f"{hub.name} was left out: {error}")
        except InputError as error:
            # One hub may lack a type or a status that another has.
            refusals.append(error)
        else:
            yield from ((hub.name, result) for result in found)
    if len(refusals) == len(hubs):
        raise refusals[0]


def history_across(
    location: Location, since: str, most: int | None, warn: Warn
) -> list[tuple[str, Entry]]:
    """Oldest first."""
    hubs = hubs_at(location)
    entries = list(across(hubs, lambda snapshot: history(snapshot, since, most), warn))
    if hubs[1:]:
        entries.sort(key=lambda named: (named[1].date, named[1].id))
    return entries[-most:] if most else entries


def qualified(project: str, name: str) -> str:
    """A page's name as a link from another project spells it."""
    return f"{project}:{name}" if project else name
