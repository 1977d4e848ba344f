"""Search, across a workspace."""

from hub.search.filters import Filters
from hub.search.rank import Hit, Ranked, rank, search
from hub.store.location import Location
from hub.store.snapshot import Snapshot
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
