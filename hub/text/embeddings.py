"""The semantic tier: sentence vectors from a small ONNX model, where the extra is installed.

Where the embedding model's files are, fetching them the first time.
"""

from __future__ import annotations

import functools
import importlib.util
import logging
import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from hub.errors import NotFoundError

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    Vectors = NDArray[np.float32]

# In order of preference: the 8-bit build is a quarter of the size, and faster.
_GRAPHS = ("onnx/model_quantized.onnx", "model_quantized.onnx", "onnx/model.onnx", "model.onnx")
_TOKENIZER = "tokenizer.json"

_log = logging.getLogger(__name__)


class ModelFiles(NamedTuple):
    graph: Path
    tokenizer: Path


def model_files(model: str) -> ModelFiles:
    """The files of a model in a folder, or of one on Hugging Face by its name."""
    folder = Path(model).expanduser()
    if folder.is_dir() or folder.is_absolute() or model.startswith("."):
        files = _in_folder(folder)
    else:
        files = _fetched_earlier(model) or _fetch(model)
    if files is None:
        raise NotFoundError(f"it has no {_TOKENIZER} with a model.onnx or onnx/model.onnx")
    return files


def _in_folder(folder: Path) -> ModelFiles | None:
    graph = next((folder / name for name in _GRAPHS if (folder / name).is_file()), None)
    tokenizer = folder / _TOKENIZER
    return ModelFiles(graph, tokenizer) if graph and tokenizer.is_file() else None


def _fetched_earlier(name: str) -> ModelFiles | None:
    from huggingface_hub import try_to_load_from_cache

    tokenizer = try_to_load_from_cache(name, _TOKENIZER)
    return _in_folder(Path(tokenizer).parent) if isinstance(tokenizer, str) else None


def _fetch(name: str) -> ModelFiles | None:
    from huggingface_hub import hf_hub_download
    from huggingface_hub.errors import EntryNotFoundError

    _log.warning("Fetching the model %s from Hugging Face, once. No text of yours is sent.", name)
    tokenizer = Path(hf_hub_download(name, _TOKENIZER))
    for graph in _GRAPHS:
        try:
            return ModelFiles(Path(hf_hub_download(name, graph)), tokenizer)
        except EntryNotFoundError:
            continue
    return None


DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"
_EXTRA = ("huggingface_hub", "numpy", "onnxruntime", "tokenizers", "tqdm")
_MAX_TOKENS = 256
_MAX_CHARACTERS = 8 * _MAX_TOKENS
_TEXTS_A_SAVE = 256


def load_embedder(cache: Path | None = None) -> Embedder | None:
    """The embedder that HUB_MODEL asks for, with its vectors cached in the folder `cache`.

    None means the default tier: by choice, or with a warning if the model cannot be had.
    """
    model = _load_model(os.environ.get("HUB_MODEL", "").strip())
    return Embedder(model, cache) if model else None


class Embedder:
    """Turns texts into unit vectors, whose dot product says how close their meanings are."""

    def __init__(self, model: _Model, cache: Path | None) -> None:
        from hub.text.vector_cache import VectorCache

        self.name = model.name
        # Changes when the model's file does, so it tells whose vectors a cache holds.
        self.identity = model.identity
        self._model = model
        self._cache = VectorCache(cache / "vectors.sqlite") if cache else None

    def embed(self, texts: Sequence[str]) -> Vectors:
        """A row for each text, from its first 256 tokens."""
        import numpy as np

        keys = [self._key(text) for text in texts]
        stored = self._cache.read(set(keys)) if self._cache else {}
        size = 4 * self._model.dimensions
        known = {k: v for k, v in stored.items() if isinstance(v, bytes) and len(v) == size}
        missing = {key: text for key, text in zip(keys, texts, strict=True) if key not in known}
        for some in _in_rounds(list(missing)):
            made = {key: self._model.vector(missing[key]).tobytes() for key in some}
            known |= made
            if self._cache:
                self._cache.write(made)
        rows = np.frombuffer(bytearray().join(known[key] for key in keys), dtype=np.float32)
        return rows.reshape(len(texts), self._model.dimensions)

    def embed_once(self, text: str) -> Vectors:
        """One row, for a text that will not come again and so is not worth storing."""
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
        # One text a run: an 8-bit model scales by the batch, so neighbours would change a vector.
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
    # A search in the default tier cannot spare the time that this import takes.
    import logging

    logging.getLogger(__name__).warning(message)


def _in_rounds(keys: list[bytes]) -> Iterable[list[bytes]]:
    """The keys in rounds, so that an interrupted run keeps its work, with a bar if it is long."""
    rounds = [keys[at : at + _TEXTS_A_SAVE] for at in range(0, len(keys), _TEXTS_A_SAVE)]
    if len(rounds) < 3:
        return rounds
    from tqdm import tqdm  # type: ignore[import-untyped]

    bar: Iterable[list[bytes]] = tqdm(rounds, desc="Embedding", leave=False, disable=None)
    return bar
