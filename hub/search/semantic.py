"""The semantic tier: how close an index's entries are to a text in meaning."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from hub.search.index import Index
from hub.store.location import PRIVATE
from hub.store.snapshot import Snapshot

if TYPE_CHECKING:
    from hub.text.embeddings import Embedder, Vectors

# The texts to embed for an entry, given its title and passages.
Texts = Callable[[str, list[str]], list[str]]

# Vectors are kept as bytes, a quarter of the size. No part of one comes near 0.5.
_SCALE = 254
_ENTRIES_A_ROUND = 1000
_WORTH_A_NOTICE = 200


def embedder_for(snapshot: Snapshot) -> Embedder | None:
    from hub.text.embeddings import load_embedder

    return load_embedder(snapshot.location.root / PRIVATE)


def closeness(
    index: Index, embedder: Embedder, texts: Texts, entries: Sequence[int], asked: Vectors
) -> dict[int, Vectors]:
    """For each entry, the cosine of each of its texts (rows) with each vector asked (columns)."""
    import numpy as np

    stored = dict(
        index.cache.db.execute(
            f"SELECT id, data FROM {index.name}_vectors WHERE model = ?", (embedder.identity,)
        )
    )
    stored |= _embed(index, embedder, texts, [entry for entry in entries if entry not in stored])
    against = asked.T / np.float32(_SCALE)
    return {
        entry: np.frombuffer(stored[entry], np.int8).reshape(-1, len(against)) @ against
        for entry in entries
    }


def _embed(index: Index, embedder: Embedder, texts: Texts, entries: list[int]) -> dict[int, bytes]:
    import numpy as np

    if len(entries) >= _WORTH_A_NOTICE:
        import logging

        notice = f"The model is reading {len(entries):,} pages, once. HUB_MODEL=off skips this."
        logging.getLogger(__name__).warning(notice)
    made: dict[int, bytes] = {}
    for start in range(0, len(entries), _ENTRIES_A_ROUND):
        batch = entries[start : start + _ENTRIES_A_ROUND]
        some = {entry: texts(*index.text(entry)) for entry in batch}
        vectors = embedder.embed([text for group in some.values() for text in group])
        rows = iter(np.clip(np.rint(vectors * _SCALE), -127, 127).astype(np.int8))
        for entry, group in some.items():
            made[entry] = b"".join(next(rows).tobytes() for _ in group)
        with index.cache.updating():
            index.cache.db.executemany(
                f"REPLACE INTO {index.name}_vectors VALUES (?, ?, ?)",
                [(entry, embedder.identity, made[entry]) for entry in some],
            )
    return made
