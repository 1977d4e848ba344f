"""For `hub why`: the documents that name a file or a folder, and the commits that shaped it."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from hub.codebase.git import git
from hub.codebase.reverts import is_revert
from hub.markdown.escape import shorten
from hub.memory.quote import Quote, masker
from hub.search.documents import Documents
from hub.store.snapshot import Snapshot

_LONGEST_PASSAGE = 400
_LEAD = 150  # characters before the name
_SECTIONS_READ = 40
_MOST_DOCUMENTS = 5
_MOST_REVERTS = 3
_MOST_CHANGES = 3
_COMMITS_READ = 300
_COMMIT = re.compile(r"\0(\w+) (\S+) (.*)([^\0]*)")
_LINES = re.compile(r"(?m)^(\d+)\t(\d+)\t")


def documents_naming(documents: Documents, project: Path, path: str) -> list[Quote]:
    """Today's documents come before archived ones, and those before lists of tasks."""
    name = _shortest_name(project, path)
    whole = re.compile(rf"(?<![\w-]){re.escape(name)}(?![\w-]|\.\w)")
    if not re.search(r"[./]", name):
        whole = re.compile(rf"(?<![\w/-]){re.escape(name)}/|`{re.escape(name)}`")
    found: dict[str, tuple[tuple[bool, bool], Quote]] = {}
    for hit in documents.search(name, _SECTIONS_READ, per_source=3):
        source = hit.source
        for line, text in [] if hit.is_commit or source.name == path else hit.section.blocks:
            if mention := whole.search(text):
                quote = _around(text, mention.start())
                heading = "".join(hit.headings[-1:])
                passage = Quote(quote, round(hit.score, 3), "", source.name, line, heading)
                found.setdefault(
                    source.name, ((source.kind == "tasks", source.is_archived), passage)
                )
    ranked = sorted(found.values(), key=lambda pair: pair[0])
    return [passage for _, passage in ranked[:_MOST_DOCUMENTS]]


def commits_shaping(snapshot: Snapshot, path: str) -> list[Quote]:
    """The reverts, the largest changes, and the first and last commits. Newest first."""
    commits = list(_commits(snapshot.location.project, path))
    reverted = [commit for commit in commits if is_revert(commit.passage)]
    largest = sorted(commits, key=lambda commit: -commit.score)
    chosen = {*reverted[:_MOST_REVERTS], *largest[:_MOST_CHANGES], *commits[:1], *commits[-1:]}
    mask = masker(snapshot)
    return [
        replace(commit, passage=shorten(mask(commit.passage), _LONGEST_PASSAGE))
        for commit in commits
        if commit in chosen
    ]


def _commits(project: Path, path: str) -> Iterator[Quote]:
    """A commit's score is its share of all the lines that were changed."""
    follow = [] if (project / path).is_dir() else ["--follow"]
    log = ("log", "--no-merges", f"-{_COMMITS_READ}", "--format=%x00%H %cs %s")
    # A partial clone lacks the contents that counting lines needs.
    output = git(project, *log, *follow, "--numstat", "--", path or ".")
    found = _COMMIT.findall(output or git(project, *log, "--", path or ".") or "")
    sizes = [sum(int(a) + int(b) for a, b in _LINES.findall(stat)) for *_, stat in found]
    for (commit, date, subject, _), size in zip(found, sizes, strict=True):
        yield Quote(subject, round(size / (sum(sizes) or 1), 3), commit=commit, date=date)


def _shortest_name(project: Path, path: str) -> str:
    """The shortest end of a file's path that no other file shares, which is how prose names it."""
    files = (git(project, "ls-files", "-z") or "").split("\0")
    parts = path.split("/")
    for start in reversed(range(len(parts)) if path in files and "." in parts[-1] else []):
        end = "/".join(parts[start:])
        if sum(f"/{file}".endswith(f"/{end}") for file in files) == 1:
            return end
    return path


def _around(text: str, at: int) -> str:
    start = text.find(" ", at - _LEAD, at) + 1 if at > _LEAD else 0
    return ("…" if start else "") + shorten(text[start:], _LONGEST_PASSAGE)
