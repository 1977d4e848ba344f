"""Scores how close in meaning a text is to each group of short documents, with embeddings.

Vectors are first adapted to the documents: what all of them share is taken out, and the directions
in which the documents of one group differ among themselves get less weight.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

import numpy as np

from hub.pastes.route.by_words import adjusted_length, blend

if TYPE_CHECKING:
    from hub.text.embeddings import Embedder, Vectors

_DAMPING = 0.5
_USUAL_SIMILARITY = 0.38
# With few groups or documents there is little to adapt to. These priors weaken the adaptation.
_PRIOR_GROUPS = 1
_PRIOR_DOCUMENTS = 100


class MeaningIndex:
    """Groups of documents by name. A score blends the centroid and the nearest document."""

    def __init__(self, embedder: Embedder, groups: Mapping[str, Sequence[str]]) -> None:
        self._embedder = embedder
        vectors = embedder.embed([text for documents in groups.values() for text in documents])
        ends = np.cumsum([len(documents) for documents in groups.values()])
        self._raw = dict(zip(groups, np.split(vectors, ends[:-1]), strict=True))
        self._adapt()

    def put(self, name: str, documents: Sequence[str]) -> None:
        """Add a group, or replace the one of this name."""
        self._raw[name] = self._embedder.embed(documents)
        self._changes_to_go -= 1
        if self._changes_to_go < 0:
            self._adapt()
        else:
            self._place(name)

    def scores(self, text: str) -> dict[str, float]:
        """Return a score from 0 to 1 for every group."""
        query = self._adapted(self._embedder.embed_once(text))[0]
        scores = {}
        for name, rows in self._groups.items():
            centroid, *documents = (rows @ query).tolist()
            scores[name] = blend(centroid, max(documents))
        return scores

    def _adapt(self) -> None:
        groups = list(self._raw.values())
        everything = np.vstack(groups)
        deviations = np.vstack([vectors - vectors.mean(axis=0) for vectors in groups])
        count, dimensions = everything.shape
        scatter = deviations.T @ deviations * dimensions / (count + _PRIOR_DOCUMENTS)
        variances, directions = np.linalg.eigh(scatter)
        # Titles alone say less about what all pastes share, so their mean is trusted less.
        trust = len(groups) / (len(groups) + _PRIOR_GROUPS) * (1 - len(groups) / count / 2)
        self._centre = everything.mean(axis=0) * trust
        self._basis = directions / np.sqrt(1 + _DAMPING * variances)
        self._changes_to_go = count // 20
        self._groups: dict[str, Vectors] = {}
        for name in self._raw:
            self._place(name)

    def _place(self, name: str) -> None:
        vectors = self._adapted(self._raw[name])
        total = vectors.sum(axis=0)
        length = adjusted_length(float(np.linalg.norm(total)), len(vectors), _USUAL_SIMILARITY)
        self._groups[name] = np.vstack([total / length, vectors])

    def _adapted(self, vectors: Vectors) -> Vectors:
        return _unit((vectors - self._centre) @ self._basis)


def _unit(vectors: Vectors) -> Vectors:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True), dtype=np.float32)
