"""`hub search` and `hub log`, in one hub or across a workspace.

Each function imports what only it needs, so that neither command loads the other.
"""

from __future__ import annotations

from dataclasses import asdict
from typing import TYPE_CHECKING, Any, NamedTuple

from hub.common.names import page_name_of
from hub.store.catalog import link_key
from hub.store.location import Location
from hub.store.snapshot import Snapshot
from hub.workspace.hubs import Found, across, hubs_at

if TYPE_CHECKING:
    from hub.search.documents import DocumentHit
    from hub.search.filters import Filters
    from hub.search.rank import Hit
    from hub.store.logs import Entry


class Searched(NamedTuple):
    """Both lists are best first, and an item comes with its project's name, as in `Found`."""

    pages: list[tuple[str, Hit]]
    documents: list[tuple[str, DocumentHit]]
    notes: list[str]

    def to_json(self) -> dict[str, Any]:
        def named(project: str, item: dict[str, Any]) -> dict[str, Any]:
            return item | ({"project": project} if project else {})

        return {
            "pages": [named(project, asdict(hit)) for project, hit in self.pages],
            "documents": [named(project, hit.to_json()) for project, hit in self.documents],
            "notes": self.notes,
        }


def search_across(
    location: Location, text: str, filters: Filters, *, limit: int, raw: bool
) -> Searched:
    """Returns up to `limit` pages, and as many passages from outside the hubs."""
    from hub.search.rank import Hit, hit_of
    from hub.search.together import rank_together

    hubs = hubs_at(location)
    in_workspace = bool(hubs[0].name)

    notes: dict[str, None] = {}

    def read(hub: Snapshot) -> list[Hit | DocumentHit]:
        found = rank_together(hub, text, filters, limit=limit, raw=raw, comparable=in_workspace)
        if rulings := [one.page for one in found.pages if one.page.type in ("rule", "decision")]:
            from hub.reconcile.drift.doubts import doubts

            for path, doubt in doubts(hub, rulings).items():
                notes[f"[[{page_name_of(path)}]] is doubted: {doubt}"] = None
        return [*map(hit_of, found.pages), *found.documents]

    found = across(hubs, read)
    ranked = sorted(found.items, key=lambda named: -named[1].score)
    pages = [(project, hit) for project, hit in ranked if isinstance(hit, Hit)]
    documents = [(project, hit) for project, hit in ranked if not isinstance(hit, Hit)]
    return Searched(pages[:limit], documents[:limit], [*found.notes, *notes])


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
