"""Times whole processes, hub's beside its peers', on synthetic hubs.

    python benchmarks/speed.py MAKE_HUB [--pages 1000 10000 100000] [--lychee PATH] [--rows lint]

MAKE_HUB is the generator of pages, called as `MAKE_HUB docs COUNT`. A batch of real events then
adds raw files, logs and seals. Each figure is the median of runs that take turns with the peers',
so that a busy machine slows both. `--rows` keeps the rows whose names hold one of its words.
"""

import argparse
import itertools
import json
import os
import random
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

HUB = [sys.executable, "-P", "-m", "hub"]
GIT = ["git", "-c", "user.name=Benchmark", "-c", "user.email=b@example.com", "-c", "gc.auto=0"]
FLOOR = """
import os
def walk(folder):
    for entry in os.scandir(folder):
        walk(entry.path) if entry.is_dir() else entry.stat()
walk("docs/wiki"), walk("docs/brain")
"""
PLAIN_SCRIPT = r"""
import pathlib, re, frontmatter, networkx
graph = networkx.DiGraph()
pages = [p for layer in ("wiki", "brain") for p in pathlib.Path("docs", layer).rglob("*.md")]
for path in pages:
    page = frontmatter.load(path)
    graph.add_node(path.stem, status=page.get("status"))
    graph.add_edges_from((path.stem, name) for name in re.findall(r"\[\[([^\]|#]+)", page.content))
names = {path.stem for path in pages}
print(sum(n not in names for n in graph), sum(not graph.in_degree(n) for n in names))
"""
# What each row is held against, and the multiple that it aims for at 10,000 pages, if any.
TARGETS = {
    "hook session-start": ("floor", 3),
    "context": ("floor", 3),
    "search": ("floor", 3),
    "why": ("floor", 3),
    "hook after-edit, unclaimed file": ("bare Python", 3),
    "lint, nothing changed": ("lychee", 0.25),
    "lint, one page edited": ("lychee", 0.4),
    "lint, one status changed": ("lychee", None),
    "lint, one link added": ("lychee", None),
    "lint, no cache": ("lychee", 2.5),
    "lint --links, no cache": ("lychee", 1.0),
    "one paste": ("lychee", 0.6),
    "1,000 pastes in a batch": ("one paste", 20),
}
EVENTS_PER_THOUSAND_PAGES = 50


class Bench:
    def __init__(self, project, lychee, rows):
        self.project, self.lychee = project, lychee
        # The rows that were asked for, with the peers that they are held against.
        self.wanted = {*rows, *(TARGETS[row][0] for row in rows)}
        if "lint, no cache" in rows:
            self.wanted.add("plain script")
        self.seconds, self.megabytes = defaultdict(list), defaultdict(int)
        self.random = random.Random(1)
        self.page = min((project / "docs/wiki/bugs").iterdir())
        features = itertools.islice(sorted((project / "docs/wiki/features").iterdir()), 200)
        self.vocabulary = [w for f in features for w in f.read_text().split() if w.isalpha()]

    def paste(self):
        sentences = (" ".join(self.random.choices(self.vocabulary, k=14)) for _ in range(3))
        return " ".join(f"{sentence.capitalize()}." for sentence in sentences)

    def batch(self, count):
        events = ({"trigger": "feedback", "text": self.paste()} for _ in range(count))
        return "".join(f"{json.dumps(event)}\n" for event in events)

    def time(self, name, command, given=""):
        if name in self.wanted:
            self.run(name, command, given)

    def run(self, name, command, given=""):
        with tempfile.TemporaryFile() as stdin:
            stdin.write(given.encode())
            stdin.seek(0)
            start = time.perf_counter()
            process = subprocess.Popen(
                command, cwd=self.project, stdin=stdin, stdout=subprocess.DEVNULL
            )
            _, status, usage = os.wait4(process.pid, 0)
            process.returncode = os.waitstatus_to_exitcode(status)
        self.seconds[name].append(time.perf_counter() - start)
        self.megabytes[name] = max(self.megabytes[name], usage.ru_maxrss // 1024)
        # lychee reports the planted broken links with an exit code.
        if process.returncode and name != "lychee":
            sys.exit(f"{name} failed with exit code {process.returncode}")

    def hook(self, name, event, **payload):
        payload |= {"session_id": os.urandom(4).hex(), "cwd": str(self.project)}
        self.time(name, [*HUB, "hook", event, "--client", "claude"], json.dumps(payload))

    def reads(self):
        self.time("bare Python", [sys.executable, "-c", "pass"])
        self.time("floor", [sys.executable, "-c", FLOOR])
        self.hook("hook session-start", "session-start", source="startup")
        self.time("context", [*HUB, "context"])
        self.time("search", [*HUB, "search", "zeppelin"])
        self.time("why", [*HUB, "why", "src/part1.py"])
        edited = {"tool_input": {"file_path": str(self.project / "src/unclaimed.py")}}
        self.hook("hook after-edit, unclaimed file", "after-edit", tool_name="Edit", **edited)
        self.time("lint, nothing changed", [*HUB, "lint"])

    def peers(self):
        self.time("plain script", [sys.executable, "-c", PLAIN_SCRIPT])
        if self.lychee:
            options = ["--offline", "--no-progress", "--include-wikilinks", "--quiet", "--quiet"]
            options += ["--base-url", str(self.project / "docs"), "--fallback-extensions", "md"]
            self.time("lychee", [self.lychee, *options, "docs/wiki", "docs/brain"])

    def lint_after(self, name, edit):
        if name in self.wanted:
            self.page.write_text(edit(self.page.read_text()))
            self.run(name, [*HUB, "lint"])

    def lint_after_edits(self):
        def flip_status(text):
            status = "fixed" if "status: open" in text else "open"
            return re.sub("(?m)^status: .*", f"status: {status}", text)

        # The new paragraph goes near the top, so that it moves the links below it.
        paragraph = f"\n{self.paste()}\n\n## "
        self.lint_after("lint, one page edited", lambda text: text.replace("\n## ", paragraph, 1))
        self.lint_after("lint, one link added", lambda text: f"{text}\nSee [[v1]].\n")
        self.lint_after("lint, one status changed", flip_status)

    def lint_without_a_cache(self):
        for name, flags in (("lint --links, no cache", ["--links"]), ("lint, no cache", [])):
            if name in self.wanted:
                shutil.rmtree(self.project / "docs/.hub", ignore_errors=True)
                self.run(name, [*HUB, "lint", *flags])

    def warm_up(self):
        if "one paste" in self.wanted:
            self.run("first feedback", [*HUB, "feedback", "--text", self.paste()])
        if "search" in self.wanted:
            self.run("first search", [*HUB, "search", "zeppelin"])
        for _ in range(2):
            self.run("warming", [*HUB, "lint"])

    def measure(self, runs):
        for _ in range(runs):
            self.peers()
            self.lint_without_a_cache()
        self.warm_up()
        for _ in range(runs * 3):
            self.reads()
        for _ in range(runs):
            self.peers()
            self.lint_after_edits()
        for _ in range(runs):
            self.time("one paste", [*HUB, "feedback", "--text", self.paste()])
        self.time("1,000 pastes in a batch", [*HUB, "dispatch"], self.batch(1000))


def build(project, generator, pages, lychee, rows):
    project.mkdir()
    subprocess.run(["git", "init", "--quiet"], cwd=project, check=True)
    for command in (
        [*HUB, "init"],
        [sys.executable, generator, "docs", str(pages)],
        [*HUB, "refresh"],
    ):
        subprocess.run(command, cwd=project, check=True, stdout=subprocess.DEVNULL)
    (project / "src/unclaimed.py").write_text("pass\n")
    bench = Bench(project, lychee, rows)
    count = pages * EVENTS_PER_THOUSAND_PAGES // 1000
    sealed = (
        {"trigger": "decision", "title": bench.paste()[:60], "status": "accepted"}
        for _ in range(count // 10)
    )
    events = bench.batch(count) + "\n".join(map(json.dumps, sealed))
    bench.run("building", [*HUB, "dispatch"], events)
    subprocess.run([*GIT, "add", "--all"], cwd=project, check=True)
    subprocess.run([*GIT, "commit", "--quiet", "-m", "Fill"], cwd=project, check=True)
    return bench


def report(pages, bench):
    medians = {name: statistics.median(times) for name, times in bench.seconds.items()}
    print(f"\n| {pages:,} pages | seconds | MB | against | target |")
    print("| --- | --- | --- | --- | --- |")
    peers = ("bare Python", "floor", "lychee", "plain script")
    for name in filter(medians.get, (*peers, *TARGETS, "first search", "first feedback")):
        peer, target = TARGETS.get(name, (None, None))
        cells = [name, f"{medians[name]:.3f}", str(bench.megabytes[name]), "", ""]
        if peer in medians:
            cells[3:] = (
                f"{medians[name] / medians[peer]:.2f} × {peer}",
                f"{target} ×" if target else "",
            )
        print(f"| {' | '.join(cells)} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("make_hub", type=os.path.abspath)
    parser.add_argument("--pages", type=int, nargs="+", default=[1000, 10_000, 100_000])
    parser.add_argument("--lychee", default=shutil.which("lychee"))
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--rows", nargs="+", default=[""], metavar="WORD")
    given = parser.parse_args()
    rows = [row for row in TARGETS if any(word in row for word in given.rows)]
    if not rows:
        parser.error(f"--rows matches none of: {'; '.join(TARGETS)}")
    os.environ |= {"HUB_MODEL": "off", "HUB_TODAY": "2026-12-25"}
    os.environ.pop("HUB_DIR", None)
    # An installed hub has its bytecode. Without any, a checkout would compile at every start.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    for pages in given.pages:
        with tempfile.TemporaryDirectory() as scratch:
            bench = build(Path(scratch, "project"), given.make_hub, pages, given.lychee, rows)
            bench.measure(given.runs)
            report(pages, bench)


if __name__ == "__main__":
    main()
