"""The public data sets, which are kept beside the checkout and never committed."""

import atexit
import functools
import os
import shutil
import tarfile
import tempfile
from pathlib import Path

import pytest

ARCHIVES = Path(os.environ.get("HUB_DATA", Path(__file__).parents[2] / "shared" / "data"))


@functools.cache
def public_data(name):
    """The unpacked folder of `evals`, `openspec` or `wild`. Skips the test without it."""
    archive = ARCHIVES / f"{name}.tar.xz"
    if not archive.is_file():
        pytest.skip(f"public data not found: set HUB_DATA to the folder with {archive.name}")
    scratch = tempfile.mkdtemp(prefix="hub-data-")
    atexit.register(shutil.rmtree, scratch, ignore_errors=True)
    with tarfile.open(archive) as packed:
        packed.extractall(scratch, filter="data")
    return Path(scratch) / name
