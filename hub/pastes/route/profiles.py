"""Builds a hub's router from its open features and the pastes that were confirmed for them.

Routing learns only from `features`, never from `inferred_features`, so that a wrong guess cannot
reinforce itself. `store/routing.py` caches the profiles.
"""

import posixpath
from weakref import WeakKeyDictionary

from hub.markdown.document import Document
from hub.pastes.route.backgrounds import backgrounds
from hub.pastes.route.matcher import MOST_EXAMPLES, IndexedProfile, Profile, index_profile
from hub.pastes.route.router import Router
from hub.schema.page import Page, list_of, text_of
from hub.search.semantic import embedder_for
from hub.store import routing
from hub.store.excerpts import excerpts
from hub.store.snapshot import Snapshot

_ROUTERS: "WeakKeyDictionary[Snapshot, _CachedRouter]" = WeakKeyDictionary()


def router_for(snapshot: Snapshot) -> Router:
    """Return the router. A batch reuses it, and it learns what the earlier events confirmed."""
    cached = _ROUTERS.get(snapshot)
    if cached is None or not cached.catch_up(snapshot):
        cached = _ROUTERS[snapshot] = _CachedRouter(snapshot)
    return cached.router


class _CachedRouter:
    def __init__(self, snapshot: Snapshot) -> None:
        with snapshot.cache.updating():
            _index_missing(snapshot)
            profiles = [IndexedProfile(*stored) for stored in routing.stored_profiles(snapshot)]
            known = backgrounds(snapshot, profiles)
        embedder = embedder_for(snapshot) if profiles else None
        self.router = Router(profiles, embedder, known)
        self._features = routing.feature_ids(snapshot)
        self._newest = routing.newest_row(snapshot)

    def catch_up(self, snapshot: Snapshot) -> bool:
        """Learn from the pages staged since the last call. Return False if a rebuild is needed."""
        is_rolled_back = routing.newest_row(snapshot, self._newest.id) != self._newest
        if is_rolled_back or routing.feature_ids(snapshot) != self._features:
            return False
        if (newest := routing.newest_row(snapshot)) != self._newest:
            self._newest = newest
            with snapshot.cache.updating():
                for feature in _index_missing(snapshot):
                    self.router.learn(feature)
        return True


def _index_missing(snapshot: Snapshot) -> list[IndexedProfile]:
    """Make, store and return the profile of each open feature that has none in the cache."""
    features = routing.features_without_profile(snapshot)
    profiles = {feature.path: index_profile(_profile(snapshot, feature)) for feature in features}
    routing.store_profiles(snapshot, profiles)
    return list(profiles.values())


def _profile(snapshot: Snapshot, feature: Page) -> Profile:
    paths = routing.confirmed_pastes(snapshot, feature, MOST_EXAMPLES)
    by_path = excerpts(snapshot, [feature.path, *paths])
    lines = [line for line in by_path[feature.path].lines if line != feature.title]
    return Profile(
        feature.name,
        feature.title,
        aliases=list_of(feature, "aliases"),
        text=" ".join([text_of(feature, "summary"), *lines]),
        code=list_of(feature, "code"),
        examples=[by_path[path].about(feature) for path in paths],
        capabilities=list_of(feature, "capabilities"),
        linked_files=_linked_files(snapshot, feature),
    )


def _linked_files(snapshot: Snapshot, feature: Page) -> list[str]:
    """The project's markdown files that the page links to. Other pages of the hub are left out."""
    data = snapshot.peek(feature.path) or b""
    if b".md" not in data:
        return []
    folder = snapshot.location.folder
    here = posixpath.dirname(f"{folder}/{feature.path}")
    links = Document(data.decode(errors="replace"), feature.path).links
    paths = {
        posixpath.normpath(f"{here}/{link.target}")
        for link in links
        if link.kind == "markdown" and link.target.endswith(".md") and not link.in_view
    }
    return sorted(path for path in paths if not snapshot.at(path.removeprefix(f"{folder}/")))
