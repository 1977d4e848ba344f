"""Compares the entries of an index with a text by meaning, using the embedding model."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING

from hub.search.index import Index
from hub.store.location import PRIVATE
from hub.store.snapshot import Snapshot
from hub.store.vector_cache import VectorCache

if TYPE_CHECKING:
    from hub.text.embeddings import Embedder, Vectors

# The texts to embed for an entry, given its title and passages.
Texts = Callable[[str, list[str]], list[str]]

# Vectors are stored as 8-bit integers, a quarter of the size. No component comes near 0.5.
_SCALE = 254
_BATCH_SIZE = 1000
_NOTICE_FROM = 200
_MODEL_USERS = ("ask", "bug", "feedback", "ingest", "vision")


def embedder_for(snapshot: Snapshot) -> Embedder | None:
    from hub.text.embeddings import load_embedder

    return load_embedder(VectorCache(snapshot.location.root / PRIVATE))


def load_model_for(triggers: Iterable[object]) -> None:
    """Call it before taking the write lock, so that no other writer waits for a download."""
    if any(trigger in _MODEL_USERS for trigger in triggers):
        from hub.text.embeddings import load_embedder

        load_embedder(None)


def closeness(
    index: Index, embedder: Embedder, texts: Texts, entries: Sequence[int], asked: Vectors
) -> dict[int, Vectors]:
    """Returns a matrix of cosines for each entry: its texts (rows) by `asked` (columns)."""
    import numpy as np

    stored = index.vectors(embedder.identity)
    stored |= _embed(index, embedder, texts, [entry for entry in entries if entry not in stored])
    against = asked.T / np.float32(_SCALE)
    return {
        entry: np.frombuffer(stored[entry], np.int8).reshape(-1, len(against)) @ against
        for entry in entries
    }


def _embed(index: Index, embedder: Embedder, texts: Texts, entries: list[int]) -> dict[int, bytes]:
    import numpy as np

    if len(entries) >= _NOTICE_FROM:
        import logging

        notice = f"The model is reading {len(entries):,} pages, once. HUB_MODEL=off skips this."
        logging.getLogger(__name__).warning(notice)
    made: dict[int, bytes] = {}
    for start in range(0, len(entries), _BATCH_SIZE):
        batch = entries[start : start + _BATCH_SIZE]
        by_entry = {entry: texts(*index.text(entry)) for entry in batch}
        vectors = embedder.embed([text for group in by_entry.values() for text in group])
        rows = iter(np.clip(np.rint(vectors * _SCALE), -127, 127).astype(np.int8))
        for entry, group in by_entry.items():
            made[entry] = b"".join(next(rows).tobytes() for _ in group)
        index.save_vectors(embedder.identity, {entry: made[entry] for entry in by_entry})
    return made
