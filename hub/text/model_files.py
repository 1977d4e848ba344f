"""Finds the embedding model's files, in a folder or on Hugging Face."""

import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from hub.errors import NotFoundError

# In order of preference: the 8-bit build is a quarter of the size, and faster.
_GRAPHS = ("onnx/model_quantized.onnx", "model_quantized.onnx", "onnx/model.onnx", "model.onnx")
_TOKENIZER = "tokenizer.json"
_PATIENCE_SECONDS = 3
_DAY_SECONDS = 24 * 60 * 60


class ModelFiles(NamedTuple):
    graph: Path
    tokenizer: Path


def model_files(model: str) -> ModelFiles:
    """Returns a model's files, given its folder or its name on Hugging Face."""
    folder = Path(model).expanduser()
    if folder.is_dir() or folder.is_absolute() or model.startswith("."):
        files = _in_folder(folder)
    else:
        files = _fetched_earlier(model) or _fetch_once_a_day(model)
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


def _fetch_once_a_day(name: str) -> ModelFiles | None:
    """A failure is remembered, so that a machine with no network does not wait on every run."""
    from huggingface_hub import cached_assets_path

    failure = cached_assets_path("project-brain-hub", namespace=name) / "failed"
    with suppress(FileNotFoundError):
        if time.time() - failure.stat().st_mtime < _DAY_SECONDS:
            raise NotFoundError(f"fetching it failed. To retry within a day, delete {failure}")
    try:
        return _fetch(name)
    except Exception:  # The library's errors share no base class.
        failure.touch()
        raise


def _fetch(name: str) -> ModelFiles | None:
    import logging

    from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url
    from huggingface_hub.errors import EntryNotFoundError

    notice = f"Fetching the model {name} from Hugging Face, once. No text of yours is sent."
    logging.getLogger(__name__).warning(notice)
    # With no network, a download retries for half a minute. This call tries once.
    get_hf_file_metadata(hf_hub_url(name, _TOKENIZER), timeout=_PATIENCE_SECONDS)
    tokenizer = Path(hf_hub_download(name, _TOKENIZER))
    for graph in _GRAPHS:
        with suppress(EntryNotFoundError):
            return ModelFiles(Path(hf_hub_download(name, graph)), tokenizer)
    return None
