"""The router for a hub: its open features, each with the pages confirmed for it.

Only `features` teaches it, never `inferred_features`, so that a wrong guess cannot feed itself.
"""

import json
from collections.abc import Iterable
from weakref import WeakKeyDictionary

from hub.schema.page import Page, list_of, text_of
from hub.store.excerpts import excerpts
from hub.store.location import PRIVATE
from hub.store.snapshot import Snapshot
from hub.text.embedding import load_embedder
from hub.text.routing import MOST_EXAMPLES, Profile, Router

_EXAMPLES = f"""
    SELECT path FROM links CROSS JOIN pages ON id = page
    WHERE target IN (SELECT value FROM json_each(?)) AND key = 'features'
        AND type IN ('feedback', 'bug') AND NOT retired
    ORDER BY date DESC, name LIMIT {MOST_EXAMPLES}"""
_NEWEST_PAGE = "SELECT id, path, meta FROM pages WHERE id <= ? ORDER BY id DESC LIMIT 1"
_ANY_ID = 2**62


def router_for(snapshot: Snapshot) -> Router:
    """One router serves a whole batch, and takes in what its earlier events confirmed."""
    kept = _KEPT.get(snapshot)
    if kept is None or not kept.catch_up(snapshot):
        kept = _KEPT[snapshot] = _KeptRouter(snapshot)
    return kept.router


class _KeptRouter:
    def __init__(self, snapshot: Snapshot) -> None:
        self._newest = _newest_page(snapshot, _ANY_ID)
        features = sorted(snapshot.pages("feature", only_open=True), key=lambda page: page.name)
        self._features = {feature.name: feature for feature in features}
        self._example_paths: dict[str, list[str]] = {}
        examples = self._examples(snapshot, features)
        described = excerpts(snapshot, (feature.path for feature in features))
        profiles = [
            _profile(feature, described[feature.path].lines, examples[feature.name])
            for feature in self._features.values()
        ]
        embedder = load_embedder(snapshot.location.root / PRIVATE) if features else None
        self.router = Router(profiles, embedder)

    def catch_up(self, snapshot: Snapshot) -> bool:
        """Takes in the pages staged since last time. False if that takes a new router."""
        last_seen = self._newest[0]
        if _newest_page(snapshot, last_seen) != self._newest:
            return False
        staged = snapshot.select("WHERE id > ?", last_seen)
        if any(page.type == "feature" for page in staged):
            return False
        self._newest = _newest_page(snapshot, _ANY_ID)
        paths = {page.path for page in staged}
        names = {feature.name for page in staged for feature in snapshot.targets(page, "features")}
        names |= {name for name, old in self._example_paths.items() if not paths.isdisjoint(old)}
        before = dict(self._example_paths)
        taught = [self._features[name] for name in sorted(names) if name in self._features]
        for name, examples in self._examples(snapshot, taught).items():
            if self._example_paths[name] != before[name] or not paths.isdisjoint(before[name]):
                self.router.learn(name, examples)
        return True

    def _examples(self, snapshot: Snapshot, features: list[Page]) -> dict[str, list[str]]:
        for feature in features:
            rows = snapshot.cache.db.execute(_EXAMPLES, (json.dumps(snapshot.link_keys(feature)),))
            self._example_paths[feature.name] = [path for (path,) in rows]
        paths = self._example_paths
        said = excerpts(snapshot, (path for feature in features for path in paths[feature.name]))
        return {f.name: [said[path].about(f) for path in paths[f.name]] for f in features}


_KEPT: WeakKeyDictionary[Snapshot, _KeptRouter] = WeakKeyDictionary()


def _newest_page(snapshot: Snapshot, up_to: int) -> tuple[int, str, str]:
    """Enough of the row to tell it from one that got its id after a trial was rolled back."""
    return snapshot.cache.db.execute(_NEWEST_PAGE, (up_to,)).fetchone() or (0, "", "")


def _profile(feature: Page, lines: Iterable[str], examples: list[str]) -> Profile:
    text = " ".join([text_of(feature, "summary"), *(x for x in lines if x != feature.title)])
    aliases, code = list_of(feature, "aliases"), list_of(feature, "code")
    return Profile(feature.name, feature.title, aliases, text, code, examples)
