"""Recall, across a workspace, or in one project under the shared hub."""

from hub.memory.recall import Recollection, gravity, recall
from hub.store.location import Location
from hub.store.workspaces import shared_hub
from hub.workspace.hubs import Found, across, hubs_at


def recall_across(location: Location, text: str) -> Found[Recollection]:
    """The gravest first."""
    hubs = hubs_at(location)
    if shared := shared_hub(location):
        hubs.append(shared)
    found = across(hubs, lambda snapshot: recall(snapshot, text))
    found.items.sort(key=lambda named: gravity(named[1]))
    return found
