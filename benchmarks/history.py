"""How long `hub init && hub archive --all` takes, beside ten runs of `openspec list`.

    python benchmarks/history.py DATA

DATA is the unpacked OpenSpec data set. OpenSpec's command line must be on the PATH.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

HUB = [sys.executable, "-m", "hub"]
ROUNDS = 3


def seconds(source: Path, commands: list[list[str]]) -> float:
    """The time that the commands take in a fresh copy of the project's OpenSpec folder."""
    quiet = os.environ | {"OPENSPEC_TELEMETRY": "0"}
    with tempfile.TemporaryDirectory() as project:
        shutil.copytree(source / "openspec", Path(project, "openspec"))
        start = time.perf_counter()
        for command in commands:
            subprocess.run(command, cwd=project, env=quiet, capture_output=True, check=True)
        return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    openspec = shutil.which("openspec") or parser.error("openspec is not on the PATH")
    rivals = ([[*HUB, "init"], [*HUB, "archive", "--all"]], [[openspec, "list"]] * 10)
    for source in sorted(data.glob("*+*")):
        rounds = [[seconds(source, commands) for commands in rivals] for _ in range(ROUNDS)]
        ours, theirs = map(min, zip(*rounds, strict=True))
        print(f"{source.name.replace('+', '/'):26} hub {ours:4.1f} s   openspec {theirs:4.1f} s")


if __name__ == "__main__":
    main()
