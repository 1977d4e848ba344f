"""How often `ask` and `recall` find the document or commit that answers, in real repositories.

    python benchmarks/questions.py QUESTIONS.jsonl REPOSITORY...

A row has `repo`, `commit`, `kind` (ask, recall, ask-none or recall-none), `text`, and in `gold`
the files and commits that answer it. Each row is asked in a scratch clone of the REPOSITORY
that has its commit. HUB_MODEL=off measures the default tier where `semantic` is installed.
"""

import json
import re
import sqlite3
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from scratch import Row, command

TOP = 5


def measure(rows: list[Row], repositories: list[Path]) -> dict[str, list[bool]]:
    outcomes = defaultdict(list)
    for commit in dict.fromkeys(row["commit"] for row in rows):
        with clone_at(commit, repositories) as project:
            baseline = PlainBM25(project)
            command(project, "init")
            for row in (row for row in rows if row["commit"] == commit):
                for name, is_right in judge(row, project, baseline):
                    outcomes[name].append(is_right)
    return outcomes


def judge(row: Row, project: Path, baseline: "PlainBM25") -> Iterator[tuple[str, bool]]:
    verb = row["kind"].removesuffix("-none")
    answer = json.loads(command(project, verb, "--json", "--", row["text"]))
    documents = answer["documents"]
    if row["gold"]:
        sources = [found.get("file") or found["commit"] for found in documents]
        yield f"{verb}: an answer in the first five", has_gold(row, sources)
        yield f"{verb}: the same by plain BM25", has_gold(row, baseline.search(row["text"]))
    verdicts = [found for found in [*answer.get("matches", ()), *documents] if found.get("verdict")]
    is_sure = answer["known"] if verb == "ask" else bool(verdicts)
    claim = "says that it knows" if verb == "ask" else "gives a verdict"
    if row["gold"]:
        yield f"{verb}: {claim}, with an answer", is_sure
    else:
        yield f"{verb}: holds back, with no answer", not is_sure


def has_gold(row: Row, sources: list[str]) -> bool:
    return any(source in row["gold"] for source in sources[:TOP])


class PlainBM25:
    """SQLite's BM25 with Porter stems, over every markdown section and commit message."""

    def __init__(self, project: Path) -> None:
        self.db = sqlite3.connect(":memory:")
        self.db.execute(
            "CREATE VIRTUAL TABLE t USING fts5(source UNINDEXED, text, tokenize=porter)"
        )
        self.db.executemany("INSERT INTO t VALUES (?, ?)", self._texts(project))

    def search(self, text: str) -> list[str]:
        words = " OR ".join(f'"{word}"' for word in re.findall(r"\w+", text))
        found = self.db.execute("SELECT source FROM t WHERE t MATCH ? ORDER BY rank", [words])
        return list(dict.fromkeys(source for (source,) in found))

    @staticmethod
    def _texts(project: Path) -> Iterable[tuple[str, str]]:
        for path in git(project, "ls-files", "-z", "*.md", "*.mdx").split("\0")[:-1]:
            text = (project / path).read_text("utf-8", "replace")
            yield from ((path, section) for section in re.split(r"(?m)^(?=#+ )", text))
        for message in git(project, "log", "-z", "--format=%H %B").split("\0")[:-1]:
            yield message[:40], message[41:]


@contextmanager
def clone_at(commit: str, repositories: list[Path]) -> Iterator[Path]:
    source = next((r for r in repositories if git(r, "cat-file", "-t", commit)), None)
    if source is None:
        sys.exit(f"None of the repositories has the commit {commit}.")
    with tempfile.TemporaryDirectory() as folder:
        project = Path(folder)
        git(project, "clone", "--shared", "--no-checkout", str(source.resolve()), ".")
        # Unlike `checkout`, these go on if the clone lacks a large file.
        git(project, "update-ref", "--no-deref", "HEAD", commit)
        git(project, "read-tree", "HEAD")
        git(project, "checkout-index", "--all")
        yield project


def git(folder: Path, *arguments: str) -> str:
    done = subprocess.run(["git", *arguments], cwd=folder, capture_output=True, check=False)
    return done.stdout.decode("utf-8", "replace")


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    questions, *given = map(Path, sys.argv[1:])
    asked = [json.loads(line) for line in questions.read_bytes().splitlines()]
    for name, results in sorted(measure(asked, given).items()):
        print(f"{name:46} {sum(results):3} of {len(results):3} {sum(results) / len(results):5.0%}")
