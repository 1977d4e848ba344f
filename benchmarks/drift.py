"""Measures `hub audit` on real history. It works in scratch clones, and fetches nothing.

    python benchmarks/drift.py recall ROWS CLONES     references that were corrected later
    python benchmarks/drift.py sample CLONE...        findings at the heads, to judge one by one
    python benchmarks/drift.py precision LABELS CLONE...
    python benchmarks/drift.py replay CLONE COMMIT    adopt hub at COMMIT, and follow the history
    python benchmarks/drift.py speed CLONE [--docrot PROGRAM]

ROWS has a JSON object on each line, with `repo`, `doc`, `ref`, `outcome` and `end`. CLONES is a
folder with a clone of each `repo`, under the last part of its name. LABELS is the output of
`sample`, with `real` set to true or false on each line. The model-labelled set of the manual is
drift_labels.jsonl, where `source` gives each repository's name on GitHub.
"""

import argparse
import json
import random
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from contextlib import contextmanager
from pathlib import Path

from hub.reconcile.audit_files import audit_files

HUB = [sys.executable, "-m", "hub"]


def git(clone, *arguments):
    identity = ("-c", "user.name=Benchmark", "-c", "user.email=benchmark@example.com")
    done = subprocess.run(["git", *identity, *arguments], cwd=clone, capture_output=True, text=True)
    return done.stdout.strip()


def hub(clone, *arguments):
    done = subprocess.run([*HUB, *arguments, "--json"], cwd=clone, capture_output=True, check=True)
    return json.loads(done.stdout)


@contextmanager
def scratch_clone(source):
    with tempfile.TemporaryDirectory() as folder:
        git(folder, "clone", "--shared", "--no-checkout", str(source.resolve()), ".")
        yield Path(folder).resolve()


def check_out(clone, commit):
    """Unlike `git checkout`, this also works in a copy that lacks its largest files."""
    git(clone, "update-ref", "--no-deref", "HEAD", commit)
    git(clone, "read-tree", "--reset", "-u", "HEAD")
    git(clone, "reset")
    git(clone, "checkout-index", "--all")
    git(clone, "clean", "-fdq")
    if lacking := git(clone, "ls-files", "--deleted", "-z").strip("\0"):
        git(clone, "update-index", "--skip-worktree", "--", *lacking.split("\0"))


def recall(options):
    by_fix = defaultdict(lambda: defaultdict(list))
    for row in map(json.loads, options.rows.read_text("utf-8").splitlines()):
        if row["outcome"] == "fixed-later":
            by_fix[row["repo"].partition("/")[2]][row["end"]].append(row)
    outcomes = []
    for name, fixes in by_fix.items():
        with scratch_clone(options.clones / name) as clone:
            for fix, rows in fixes.items():
                check_out(clone, f"{fix}^")
                documents = [clone / doc for doc in {row["doc"] for row in rows}]
                findings = audit_files(clone, documents).details["findings"]
                for row in rows:
                    targets = (f["target"] for f in findings if f["file"] == row["doc"])
                    outcomes.append(any(row["ref"] in target for target in targets))
                    if not outcomes[-1]:
                        print("missed:", name, f"{fix[:9]}^", row["doc"], row["ref"])
    print(f"Found {sum(outcomes)} of {len(outcomes)} ({sum(outcomes) / len(outcomes):.0%}).")


def head_findings(clones, commits, also):
    """One finding for each name in each document, with the line that has it."""
    found = {}
    for source in clones:
        with scratch_clone(source) as clone:
            check_out(clone, commits.get(source.name, "HEAD"))
            place = {"repo": source.name, "commit": git(clone, "rev-parse", "--short=10", "HEAD")}
            findings = audit_files(clone, []).details["findings"]
            if named := [clone / path for path in also if (clone / path).exists()]:
                findings += audit_files(clone, named).details["findings"]
            for finding in findings:
                lines = (clone / finding["file"]).read_text("utf-8", "replace").split("\n")
                row = place | {k: finding[k] for k in ("file", "target", "message")}
                found.setdefault(key_of(row), row | {"text": lines[finding["line"] - 1].strip()})
    return found


def key_of(row):
    return row["repo"], row["file"], row["target"]


def sample(options):
    """Takes from each repository in turn, so that the most neglected one does not fill it."""
    rows = list(head_findings(options.clones, {}, options.also).values())
    random.Random(0).shuffle(rows)
    taken = Counter()
    turns = [taken.update([row["repo"]]) or taken[row["repo"]] for row in rows]
    for _, row in sorted(zip(turns, rows, strict=True), key=lambda pair: pair[0])[: options.size]:
        print(json.dumps(row | {"real": None}, ensure_ascii=False))


def precision(options):
    labels = [*map(json.loads, options.labels.read_text("utf-8").splitlines())]
    commits = {row["repo"]: row["commit"] for row in labels}
    found = head_findings(options.clones, commits, options.also)
    judged = [row["real"] for row in labels if key_of(row) in found]
    print(f"{sum(judged)} of {len(judged)} judged findings are real, of {len(found)} in all.")


def replay(options):
    """The hub is committed on a branch, and each later commit is merged into that branch."""
    with scratch_clone(options.clone) as clone:
        later = git(clone, "rev-list", "--first-parent", "--reverse", f"{options.commit}..HEAD")
        check_out(clone, options.commit)
        own = adopt(clone, options.events)
        seen = set()
        for number, commit in enumerate([options.commit, *later.split()[: options.commits]]):
            if number % options.every:
                continue
            merge(clone, commit, own)
            findings = [f for f in hub(clone, "audit")["findings"] if not f["corrected"]]
            for finding in findings:
                aged = finding["rule"] == "older-than-code"
                key = finding["file"], finding["rule"], "" if aged else finding["target"]
                if key not in seen:
                    seen.add(key)
                    place = f"{finding['file']}:{finding['line']}"
                    print(f"+{number} {place} {finding['message']}", flush=True)
            if number in (10, options.commits):
                flagged = {f["path"] for f in findings if not f["path"].startswith("../")}
                print(f"== {len(flagged)} pages are flagged after {number} commits.")


def adopt(clone, events=None):
    """Makes a hub, and returns the paths that are its own."""
    hub(clone, "init")
    if (clone / "openspec").is_dir():
        hub(clone, "archive", "--all")
    else:
        hub(clone, "init", "--scan")
    if events:
        subprocess.run(
            [*HUB, "dispatch", events.resolve()], cwd=clone, capture_output=True, check=True
        )
    folder = (clone / ".hub-path").read_text().strip() if (clone / ".hub-path").exists() else ""
    return [folder, ".hub-path"] if folder else git(clone, "ls-files", "-o", "docs").split("\n")


def merge(clone, commit, own):
    """Commits the tree of `commit` together with the hub's files, as a merge of both."""
    with tempfile.TemporaryDirectory() as kept:
        files = git(clone, "ls-files", "-co", "--exclude-standard", "--", *own).split("\n")
        git(clone, "add", "--", *files)
        git(clone, "checkout-index", f"--prefix={kept}/", "--", *files)
        before = git(
            clone,
            "commit-tree",
            git(clone, "write-tree", "--missing-ok"),
            "-p",
            "HEAD",
            "-m",
            "Update the hub",
        )
        check_out(clone, commit)
        shutil.copytree(kept, clone, dirs_exist_ok=True)
    git(clone, "add", "--", *files)
    tree = git(clone, "write-tree", "--missing-ok")
    git(
        clone,
        "update-ref",
        "HEAD",
        git(clone, "commit-tree", tree, "-p", before, "-p", commit, "-m", "Merge"),
    )


def speed(options):
    commands = {"hub audit": [*HUB, "audit"]} | (
        {"docrot": [options.docrot]} if options.docrot else {}
    )
    with scratch_clone(options.clone) as clone:
        check_out(clone, "HEAD")
        for name, command in commands.items():
            wall, cpu = min(timed(command, clone) for _ in range(3))
            print(f"{name}: {wall:.1f} s, and {cpu:.1f} s of CPU")


def timed(command, clone):
    def cpu():
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    started = time.perf_counter(), cpu()
    subprocess.run(command, cwd=clone, capture_output=True)
    return time.perf_counter() - started[0], cpu() - started[1]


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    measures = parser.add_subparsers(required=True)

    def measure(run, *paths, clones=False):
        command = measures.add_parser(run.__name__)
        command.set_defaults(run=run)
        for name in paths:
            command.add_argument(name, type=Path)
        if clones:
            command.add_argument("clones", type=Path, nargs="+")
            command.add_argument("--also", nargs="+", default=[], help="paths to audit as well")
        return command

    measure(recall, "rows", "clones")
    measure(sample, clones=True).add_argument("--size", type=int, default=100)
    measure(precision, "labels", clones=True)
    measure(speed, "clone").add_argument("--docrot")
    replaying = measure(replay, "clone")
    replaying.add_argument("commit")
    replaying.add_argument("--commits", type=int, default=10)
    replaying.add_argument("--every", type=int, default=1, help="commits between two audits")
    replaying.add_argument("--events", type=Path, help="JSON lines for `hub dispatch`, at adoption")
    options = parser.parse_args()
    options.run(options)


if __name__ == "__main__":
    main()
