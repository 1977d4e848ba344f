"""Where the embedding model's files are, fetching them the first time."""

import logging
from pathlib import Path
from typing import NamedTuple

from hub.errors import NotFoundError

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
