"""Measures `hub review` on real history. It works in scratch clones, and fetches nothing.

    python benchmarks/review.py recall ROWS CLONES    references that one commit broke and corrected
    python benchmarks/review.py replay CLONE          each of the last commits, one at a time

ROWS and CLONES are as in drift.py, but ROWS has `broke` too.
`replay` prints every finding with its line, to be judged, and
then the times of the whole command. With `--hub`, a hub is made at the first of the commits.
"""

import argparse
import json
import resource
import statistics
import time
from collections import defaultdict
from pathlib import Path

from drift import adopt, check_out, git, hub, merge, scratch_clone


def recall(options):
    """Each commit is made again without its corrections of the documents."""
    by_commit = defaultdict(lambda: defaultdict(list))
    for row in map(json.loads, options.rows.read_text("utf-8").splitlines()):
        if row["outcome"] == "same-commit":
            by_commit[row["repo"].partition("/")[2]][row["broke"]].append(row)
    outcomes = []
    for name, commits in by_commit.items():
        with scratch_clone(options.clones / name) as clone:
            for commit, rows in commits.items():
                check_out(clone, commit)
                git(clone, "checkout", f"{commit}^", "--", *{row["doc"] for row in rows})
                tree = git(clone, "write-tree", "--missing-ok")
                code_half = git(clone, "commit-tree", tree, "-p", f"{commit}^", "-m", "Code")
                git(clone, "update-ref", "HEAD", code_half)
                findings = hub(clone, "review", "--base", "HEAD^")["findings"]
                for row in rows:
                    targets = (f["target"] for f in findings if f["file"] == row["doc"])
                    outcomes.append(any(row["ref"] in target for target in targets))
                    if not outcomes[-1]:
                        print("missed:", name, commit[:9], row["doc"], row["ref"])
    print(f"Found {sum(outcomes)} of {len(outcomes)} ({sum(outcomes) / len(outcomes):.0%}).")


def replay(options):
    with scratch_clone(options.clone) as clone:
        newest = ("rev-list", "--first-parent", f"--max-count={options.commits + 1}", "HEAD")
        first, *commits = reversed(git(clone, *newest).split())
        check_out(clone, first)
        own = adopt(clone) if options.hub else []
        times, flagged = [], 0
        for commit in commits:
            merge(clone, commit, own) if own else check_out(clone, commit)
            started = clocks()
            findings = hub(clone, "review", "--base", "HEAD^")["findings"]
            times.append([now - then for now, then in zip(clocks(), started, strict=True)])
            flagged += bool(findings)
            if findings:
                print(git(clone, "log", "-1", "--format=%h %s", commit))
            for finding in findings:
                lines = (clone / finding["file"]).read_text("utf-8", "replace").split("\n")
                print(f"  {finding['file']}:{finding['line']} {finding['message']}")
                print(f"    > {lines[finding['line'] - 1].strip()[:300]}", flush=True)
    print(f"{flagged} of {len(commits)} commits have a finding.")
    for label, seconds in zip(("Time", "CPU"), zip(*times, strict=True), strict=True):
        *_, high = statistics.quantiles(seconds, n=20)
        middle = statistics.median(seconds)
        print(f"{label}: median {middle:.2f} s, 95% under {high:.2f} s, most {max(seconds):.2f} s")


def clocks():
    return time.perf_counter(), sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    measures = parser.add_subparsers(required=True)
    recalling, replaying = measures.add_parser("recall"), measures.add_parser("replay")
    recalling.set_defaults(run=recall)
    recalling.add_argument("rows", type=Path)
    recalling.add_argument("clones", type=Path)
    replaying.set_defaults(run=replay)
    replaying.add_argument("clone", type=Path)
    replaying.add_argument("--commits", type=int, default=150)
    replaying.add_argument("--hub", action="store_true")
    options = parser.parse_args()
    options.run(options)


if __name__ == "__main__":
    main()
