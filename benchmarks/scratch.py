"""Scratch hubs and labelled rows, for the benchmarks of quality."""

import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from hub import Hub

Row = dict[str, Any]


@contextmanager
def scratch_hub() -> Iterator[Hub]:
    with tempfile.TemporaryDirectory() as project:
        command(Path(project), "init")
        yield Hub.open(project)


def command(folder: Path, *arguments: str, stdin: str = "") -> str:
    line = [sys.executable, "-m", "hub", "-C", str(folder), *arguments]
    return subprocess.run(line, input=stdin, stdout=subprocess.PIPE, text=True, check=True).stdout


def rows(folder: Path, name: str) -> list[Row]:
    return [json.loads(line) for line in (folder / f"{name}.jsonl").read_bytes().splitlines()]
