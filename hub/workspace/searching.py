"""Search, across a workspace."""

from hub.search.filters import Filters
from hub.search.ranking import Hit, Ranked, rank, search
from hub.store.location import Location
from hub.workspace.spanning import Warn, across, hubs_at

_FLOOR = 0.1


def search_across(
    location: Location, text: str, filters: Filters, *, limit: int, raw: bool, warn: Warn
) -> list[tuple[str, Hit]]:
    """Best first, each with its project's name. Outside a workspace that is empty."""
    hubs = hubs_at(location)
    if not hubs[0].name:
        return list(
            across(hubs, lambda hub: search(hub, text, filters, limit=limit, raw=raw), warn)
        )
    found = across(
        hubs, lambda hub: rank(hub, text, filters, limit=limit, raw=raw, semantic=True), warn
    )
    hits = [(project, _hit(ranked)) for project, ranked in found]
    return sorted(hits, key=lambda named: -named[1].score)[:limit]


def _hit(ranked: Ranked) -> Hit:
    """Each hub's best match scores about 1, however poor. How much of the query it has tells."""
    page, score, match = ranked
    weight = _FLOOR + (1 - _FLOOR) * max(match.coverage, match.closeness)
    identity = (page.name, page.path, page.type, page.status, page.title, page.meta)
    return Hit(*identity, match.passage, round(score * weight, 3))
