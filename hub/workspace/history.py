"""The logs, across a workspace."""

from hub.store.catalog import link_key
from hub.store.location import Location
from hub.store.logs import Entry, history
from hub.store.snapshot import Snapshot
from hub.workspace.hubs import Found, across, hubs_at


def history_across(location: Location, since: str, page: str, limit: int) -> Found[Entry]:
    """The last `limit` entries, oldest first. With `page`, only those that touched it."""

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
