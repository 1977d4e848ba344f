"""How close in meaning a text is to each group of short documents, by their embeddings."""

from collections.abc import Mapping, Sequence

import numpy as np

from hub.text.embedding import Embedder

_NEAREST_SHARE = 0.3


class MeaningIndex:
    """Groups of documents by name. A score blends the centroid and the nearest document."""

    def __init__(self, embedder: Embedder, groups: Mapping[str, Sequence[str]]) -> None:
        self._embedder = embedder
        vectors = embedder.embed([text for documents in groups.values() for text in documents])
        ends = np.cumsum([len(documents) for documents in groups.values()], dtype=int)
        self._groups = dict(zip(groups, np.split(vectors, ends), strict=False))

    def put(self, name: str, documents: Sequence[str]) -> None:
        """Add a group, or replace the one of this name."""
        self._groups[name] = self._embedder.embed(documents)

    def scores(self, text: str) -> dict[str, float]:
        """A score from 0 to 1 for every group."""
        query = self._embedder.embed([text])[0]
        scores = {}
        for name, vectors in self._groups.items():
            cosines = vectors @ query
            centroid = cosines.sum() / np.linalg.norm(vectors.sum(axis=0))
            blend = (1 - _NEAREST_SHARE) * centroid + _NEAREST_SHARE * cosines.max()
            scores[name] = max(0.0, float(blend))
        return scores
