"""How long `hub site` takes, compared with `hub lint`. Both run as processes with no cache.
Then how long `hub serve` takes to show a page that was just edited.

    python benchmarks/site_build.py HUB_FOLDER

It works on a copy. Processor time is given too, as it suffers less from a busy machine.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import NamedTuple
from urllib.request import urlopen

from hub.store.location import PRIVATE, locate

TARGET = 10


class Cost(NamedTuple):
    seconds: float
    processor_seconds: float
    megabytes: float


def cold(docs: Path, *arguments: str) -> Cost:
    shutil.rmtree(docs / PRIVATE, ignore_errors=True)
    started = time.perf_counter()
    command = [sys.executable, "-m", "hub", "-C", str(docs), *arguments]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(status) not in (0, 1):
        sys.exit(f"hub {arguments[0]} failed.")
    return Cost(
        time.perf_counter() - started, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024
    )


def served_after_edits(docs: Path) -> tuple[float, float]:
    """The median seconds of five, and the server's peak megabytes."""
    command = [sys.executable, "-m", "hub", "-C", str(docs), "serve", "--port", "0", "--json"]
    server = subprocess.Popen(command, stdout=subprocess.PIPE)
    waits = []
    try:
        url = json.loads(server.stdout.readline())["url"]
        for _ in range(5):
            with (docs / "brain/architecture.md").open("a") as page:
                page.write("\nOne more line.\n")
            started = time.perf_counter()
            urlopen(f"{url}brain/architecture.html").close()
            waits.append(time.perf_counter() - started)
    finally:
        server.terminate()
    return median(waits), os.wait4(server.pid, 0)[2].ru_maxrss / 1024


def main(folder: str) -> None:
    hub = locate(folder)
    with tempfile.TemporaryDirectory() as scratch:
        project = shutil.copytree(hub.project, Path(scratch, "project"))
        docs = project / hub.root.relative_to(hub.project)
        lint, site = cold(docs, "lint"), cold(docs, "site", str(Path(scratch, "site")))
        served = served_after_edits(docs)
    for name, cost in (("lint", lint), ("site", site)):
        print("{}: {:.1f} s, {:.1f} s of processor time, {:.0f} MB".format(name, *cost))
    ratios = site.seconds / lint.seconds, site.processor_seconds / lint.processor_seconds
    print(
        "site / lint: {:.1f}, or {:.1f} by processor time; the target is {}".format(*ratios, TARGET)
    )
    print("serve: {:.1f} s after an edit, {:.0f} MB".format(*served))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
