"""Recall, across a workspace, or in one project under the shared hub."""

from hub.search.recall import Recollection, gravity, recall
from hub.store.location import Location
from hub.store.projects import shared_hub
from hub.workspace.spanning import Warn, across, hubs_at


def recall_across(location: Location, text: str, warn: Warn) -> list[tuple[str, Recollection]]:
    """Each with its project's name, which is empty for a project's own pages."""
    hubs = hubs_at(location)
    if shared := shared_hub(location):
        hubs.append(shared)
    found = across(hubs, lambda snapshot: recall(snapshot, text), warn)
    return sorted(found, key=lambda named: gravity(named[1]))
