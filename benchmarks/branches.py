"""What readers pay for a trunk that nobody refreshes, with the setting `views: trunk`.

    python benchmarks/branches.py [--writes 600]

It times whole processes, in CPU seconds, with that many writes pending and once they are folded in.
"""

import argparse
import os
import resource
import statistics
import subprocess
import sys
import tempfile

from hub import Hub
from hub.setup.init import init
from hub.setup.trunk_views import trunk_views_edit
from hub.store.location import locate

FEATURES, RUNS = 40, 7
COMMANDS = ("hook session-start", "resume", "show area-1", "log", "search finding", "lint")


def event(number: int) -> dict[str, object]:
    about, title = {"features": [f"area-{number % FEATURES}"]}, f"Finding {number}"
    return [
        {"trigger": "bug", "text": f"{title} breaks the page.", **about},
        {"trigger": "question", "title": title, **about},
        {"trigger": "confirm", "page": f"area-{number % FEATURES}"},
        {"trigger": "handoff", "done": [title], "next": ["Go on"]},
        {"trigger": "decision", "title": title, **about},
    ][number % 5]


def cpu_seconds(command: str) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    arguments = [sys.executable, "-m", "hub", *command.split()]
    subprocess.run(arguments, input=b"{}", capture_output=True, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def medians() -> list[float]:
    return [statistics.median(cpu_seconds(command) for _ in range(RUNS)) for command in COMMANDS]


def measure(writes: int) -> None:
    subprocess.run(["git", "init", "--quiet", "--initial-branch=topic"], check=True)
    os.environ |= {"HUB_MODEL": "off", "HUB_TODAY": "2027-01-01"}
    init(None, None)
    hub = Hub.open()
    hub.dispatch([{"trigger": "feature", "title": f"Area {n}"} for n in range(FEATURES)])
    schema = trunk_views_edit(locate(), is_on=True).after or b""
    (hub.path / "SCHEMA.md").write_bytes(schema.replace(b"trunk: topic", b"trunk: main"))
    for number in range(writes):
        os.environ["HUB_TODAY"] = f"2027-01-{2 + number * 29 // writes:02}"
        hub.dispatch(event(number))
    pending = medians()
    fold = cpu_seconds("refresh --as-trunk")
    print(f"| | {writes} writes pending | folded in |\n| --- | --- | --- |")
    for command, before, after in zip(COMMANDS, pending, medians(), strict=True):
        print(f"| `{command}` | {before:.2f} | {after:.2f} |")
    print(f"The refresh took {fold:.1f} s.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--writes", type=int, default=600)
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        measure(parser.parse_args().writes)
