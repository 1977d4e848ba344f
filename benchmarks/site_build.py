"""How long `hub site` takes, against a lint. Both are whole processes that start with no cache.

    python benchmarks/site_build.py HUB_FOLDER

It works on a copy. Processor time is given too, as it suffers less from a busy machine.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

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


def main(folder: str) -> None:
    hub = locate(folder)
    with tempfile.TemporaryDirectory() as scratch:
        project = shutil.copytree(hub.project, Path(scratch, "project"))
        docs = project / hub.root.relative_to(hub.project)
        lint, site = cold(docs, "lint"), cold(docs, "site", str(Path(scratch, "site")))
    for name, cost in (("lint", lint), ("site", site)):
        print("{}: {:.1f} s, {:.1f} s of processor time, {:.0f} MB".format(name, *cost))
    ratios = site.seconds / lint.seconds, site.processor_seconds / lint.processor_seconds
    print(
        "site / lint: {:.1f}, or {:.1f} by processor time; the target is {}".format(*ratios, TARGET)
    )


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
