"""`hub search`, `hub recall` and `hub log`, in one hub or across a workspace.

Each function imports what only it needs, so that no command loads the other two.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from hub.store.catalog import link_key
from hub.store.location import Location
from hub.store.snapshot import Snapshot
from hub.store.workspaces import shared_hub
from hub.workspace.hubs import Found, across, hubs_at

if TYPE_CHECKING:
    from hub.memory.recall import Recollection
    from hub.search.filters import Filters
    from hub.search.rank import Hit
    from hub.store.logs import Entry


def search_across(
    location: Location, text: str, filters: Filters, *, limit: int, raw: bool
) -> Found[Hit]:
    """Returns the hits, best first."""
    from hub.search.rank import search

    hubs = hubs_at(location)
    in_workspace = bool(hubs[0].name)

    def read(snapshot: Snapshot) -> list[Hit]:
        return search(snapshot, text, filters, limit=limit, raw=raw, comparable=in_workspace)

    found = across(hubs, read)
    return Found(sorted(found.items, key=lambda named: -named[1].score)[:limit], found.notes)


def recall_across(location: Location, text: str) -> Found[Recollection]:
    """Returns the matches, gravest first. Inside a project, the shared hub is read too."""
    from hub.memory.recall import gravity, recall

    hubs = hubs_at(location)
    if shared := shared_hub(location):
        hubs.append(shared)
    found = across(hubs, lambda snapshot: recall(snapshot, text))
    found.items.sort(key=lambda named: gravity(named[1]))
    return found


def history_across(location: Location, since: str, page: str, limit: int) -> Found[Entry]:
    """Returns the last `limit` entries, oldest first. With `page`, only those that touched it."""
    from hub.store.logs import history

    def read(snapshot: Snapshot) -> list[Entry]:
        if not page:
            return history(snapshot, since, limit)
        keys = set(snapshot.link_keys(snapshot.find(page)))
        entries = history(snapshot, since)
        return [entry for entry in entries if not keys.isdisjoint(map(link_key, entry.pages))]

    hubs = hubs_at(location)
    found = across(hubs, read)
    if hubs[1:]:
        found.items.sort(key=lambda named: (named[1].date, named[1].id))
    return Found(found.items[-limit:], found.notes)
