"""Search, across a workspace.

Recall, across a workspace, or in one project under the shared hub.

The logs, across a workspace.
"""

from hub.memory.recall import Recollection, gravity, recall
from hub.search.filters import Filters
from hub.search.rank import Hit, Ranked, rank, search
from hub.store.catalog import link_key
from hub.store.location import Location
from hub.store.logs import Entry, history
from hub.store.snapshot import Snapshot
from hub.store.workspaces import shared_hub
from hub.workspace.hubs import Found, across, hubs_at

_FLOOR = 0.1


def search_across(
    location: Location, text: str, filters: Filters, *, limit: int, raw: bool
) -> Found[Hit]:
    """Best first."""

    def comparable_hits(snapshot: Snapshot) -> list[Hit]:
        return [*map(_hit, rank(snapshot, text, filters, limit=limit, raw=raw, semantic=True))]

    hubs = hubs_at(location)
    if not hubs[0].name:
        return across(hubs, lambda snapshot: search(snapshot, text, filters, limit=limit, raw=raw))
    found = across(hubs, comparable_hits)
    return Found(sorted(found.items, key=lambda named: -named[1].score)[:limit], found.notes)


def _hit(ranked: Ranked) -> Hit:
    """Each hub's best match scores about 1, however poor. How much of the query it has tells."""
    page, score, match = ranked
    weight = _FLOOR + (1 - _FLOOR) * max(match.coverage, match.closeness)
    identity = (page.name, page.path, page.type, page.status, page.title, page.meta)
    return Hit(*identity, match.passage, round(score * weight, 3))


def recall_across(location: Location, text: str) -> Found[Recollection]:
    """The gravest first."""
    hubs = hubs_at(location)
    if shared := shared_hub(location):
        hubs.append(shared)
    found = across(hubs, lambda snapshot: recall(snapshot, text))
    found.items.sort(key=lambda named: gravity(named[1]))
    return found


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
