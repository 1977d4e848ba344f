"""Which features claim a file, and whose own code it is. Hooks call this, so it runs no git."""

import re
from typing import NamedTuple

from hub.codebase.anchors import Anchor
from hub.common.names import page_name_of
from hub.store.snapshot import Snapshot

MOST_OWNERS = 3  # A file that more features claim is common ground.

# The first four letters of each word. That is enough to compare names, and needs no stemmer.
_WORD_START = re.compile(r"([A-Za-z][a-z]{2,3})[a-z]*")


class Claims(NamedTuple):
    """The features that claim a file or a folder, as the paths of their pages, best first."""

    features: list[str]
    # Those whose own code it is: at most three, and for common ground often none.
    owners: list[str]

    @property
    def is_common(self) -> bool:
        return len(self.features) > MOST_OWNERS


class FileMap:
    """The `code` of every feature that is not retired. Make one, and ask it about many files."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._anchors = {
            page: [Anchor.parse(entry) for entry in entries if isinstance(entry, str)]
            for page, entries in snapshot.values("code", "feature", retired=False).items()
            if isinstance(entries, list)
        }

    def claims(self, path: str) -> Claims:
        """Rank the features whose `code` covers the path, or lies in it.

        An entry for the file beats one for its folder. Next comes a name that the path shares,
        then more entries, and then an earlier place in `code`, which hub writes best first.
        """
        words = _word_starts(path.rpartition(".")[0] or path)
        ranks = {}
        for page, anchors in self._anchors.items():
            if places := [at for at, anchor in enumerate(anchors) if _bears_on(anchor, path)]:
                depth = min(len(path), max(len(anchors[at].base) for at in places))
                name = _word_starts(page_name_of(page))
                likeness = len(name & words) / max(1, len(name))
                ranks[page] = (-depth, -likeness, -len(places), places[0], len(anchors), page)
        features = sorted(ranks, key=ranks.__getitem__)
        if len(features) <= MOST_OWNERS:
            return Claims(features, features)
        # Of common ground, a feature owns only what it claims more closely than the crowd does.
        crowd = ranks[features[MOST_OWNERS]][:2]
        return Claims(features, [page for page in features if ranks[page][:2] < crowd])


def _bears_on(anchor: Anchor, path: str) -> bool:
    may_cover = path.startswith(anchor.base) or not path.isascii()
    return (may_cover and anchor.covers(path)) or anchor.lies_in(path)


def _word_starts(name: str) -> set[str]:
    return {start.lower() for start in _WORD_START.findall(name)}
