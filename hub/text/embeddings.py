"""Sentence vectors from a small ONNX model, which is downloaded on first use.

It needs the extra `semantic`. Without the model, hub matches by words alone.
"""

from __future__ import annotations

import functools
import importlib.util
import os
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Protocol

from hub.text.model_files import ModelFiles, model_files

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    Vectors = NDArray[np.float32]

DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"
_EXTRA = ("huggingface_hub", "numpy", "onnxruntime", "tokenizers", "tqdm")
_MAX_TOKENS = 256
_MAX_CHARACTERS = 8 * _MAX_TOKENS
_BATCH_SIZE = 256


class VectorStore(Protocol):
    """Keeps vectors between runs, as bytes by key."""

    def read(self, keys: Collection[bytes]) -> dict[bytes, bytes]: ...

    def write(self, vectors: Mapping[bytes, bytes]) -> None: ...


def load_embedder(cache: VectorStore | None = None) -> Embedder | None:
    """Returns the embedder that HUB_MODEL names, or None to match by words alone.

    It logs a warning if a model is wanted and cannot be loaded.
    """
    model = _load_model(os.environ.get("HUB_MODEL", "").strip())
    return Embedder(model, cache) if model else None


class Embedder:
    """Turns texts into unit vectors, whose dot product says how close their meanings are."""

    def __init__(self, model: _Model, cache: VectorStore | None) -> None:
        self.name = model.name
        # Changes with the model's file, so that vectors of another model are never reused.
        self.identity = model.identity
        self._model = model
        self._cache = cache

    def embed(self, texts: Sequence[str]) -> Vectors:
        """Returns a row for each text, made from its first 256 tokens."""
        import numpy as np

        keys = [self._key(text) for text in texts]
        stored = self._cache.read(set(keys)) if self._cache else {}
        size = 4 * self._model.dimensions
        known = {k: v for k, v in stored.items() if isinstance(v, bytes) and len(v) == size}
        missing = {key: text for key, text in zip(keys, texts, strict=True) if key not in known}
        for batch in _in_batches(list(missing)):
            made = {key: self._model.vector(missing[key]).tobytes() for key in batch}
            known |= made
            if self._cache:
                self._cache.write(made)
        rows = np.frombuffer(bytearray().join(known[key] for key in keys), dtype=np.float32)
        return rows.reshape(len(texts), self._model.dimensions)

    def embed_once(self, text: str) -> Vectors:
        """Returns one row without caching it, for a text that will not come again."""
        return self._model.vector(text).reshape(1, -1)

    def _key(self, text: str) -> bytes:
        import hashlib

        content = f"{self.identity}\0{text[:_MAX_CHARACTERS]}"
        return hashlib.blake2b(content.encode(errors="replace"), digest_size=16).digest()


class _Model:
    def __init__(self, name: str, files: ModelFiles) -> None:
        import onnxruntime  # type: ignore[import-untyped]
        from tokenizers import Tokenizer, Truncation

        graph = files.graph.stat()
        self.name = name
        self.identity = f"{name} {graph.st_size} {graph.st_mtime_ns}"
        tokenizer = Tokenizer.from_file(str(files.tokenizer))
        tokenizer.padding = None
        tokenizer.truncation = Truncation(_MAX_TOKENS)
        self._tokenizer = tokenizer.compile()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = 3
        self._session = onnxruntime.InferenceSession(
            str(files.graph), options, providers=["CPUExecutionProvider"]
        )
        self._inputs = [given.name for given in self._session.get_inputs()]
        self.dimensions = len(self.vector("probe"))

    def vector(self, text: str) -> Vectors:
        # One text at a time: an 8-bit model scales by batch, so other texts would change a vector.
        import numpy as np

        readable = text[:_MAX_CHARACTERS].encode(errors="replace").decode()
        ids = np.array([self._tokenizer.encode(readable).ids], dtype=np.int64)
        inputs = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
        output = self._session.run(None, {name: inputs[name] for name in self._inputs})[0][0]
        pooled = output.mean(axis=0) if output.ndim == 2 else output
        return np.asarray(pooled / np.linalg.norm(pooled), dtype=np.float32)


@functools.cache
def _load_model(setting: str) -> _Model | None:
    if setting.lower() == "off":
        return None
    if not all(map(importlib.util.find_spec, _EXTRA)):
        if setting:
            _warn("HUB_MODEL needs hub's extra `semantic`. Matching by words alone.")
        return None
    name = setting or DEFAULT_MODEL
    try:
        return _Model(name, model_files(name))
    except Exception as error:  # The libraries share no base class for their errors.
        cause = str(error).strip().partition("\n")[0].rstrip(".") or type(error).__name__
        _warn(
            f"The model {name} is not available: {cause}. Matching by words alone. "
            "Set HUB_MODEL to another name or folder, or to `off`."
        )
        return None


def _warn(message: str) -> None:
    # Imported here, because it would slow down every search without the model.
    import logging

    logging.getLogger(__name__).warning(message)


def _in_batches(keys: list[bytes]) -> Iterable[list[bytes]]:
    """Splits the keys so that an interrupted run keeps its work. A long run shows progress."""
    batches = [keys[at : at + _BATCH_SIZE] for at in range(0, len(keys), _BATCH_SIZE)]
    if len(batches) < 3:
        return batches
    from tqdm import tqdm  # type: ignore[import-untyped]

    bar: Iterable[list[bytes]] = tqdm(batches, desc="Embedding", leave=False, disable=None)
    return bar
