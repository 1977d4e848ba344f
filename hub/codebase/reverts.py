"""Finds the commits that revert earlier work, and the work that each one took back."""

import re
from collections import Counter
from pathlib import Path

from hub.codebase.document_commits import Message, commit_ids, read_messages
from hub.codebase.git import git

_REVERT = re.compile(
    r"(?i)(?:\[[^\]]*\] |[\w./-]+(?:\([^)]*\))?!?: )?(?:partially )?"
    r"(?:revert(?:s|ed|ing)?|back(?:ed)? out|roll(?:ed)? back)\b(?:\([^)]*\))?[: ]*"
)
_NAMED = re.compile(r"(?i)\b(?:reverts?|back(?:ed)? out) (?:merge )?(?:commit )?([0-9a-f]{7,40})\b")
_MOST_REVERTS = 300
# How many commits before a revert are compared with it.
_LOOKBACK = 60
_SMALL_PATCH = 1000  # characters


def is_revert(subject: str) -> bool:
    """Whether a commit takes work back. To revert a revert brings the work in again."""
    return bool(_REVERT.match(subject)) and not _REVERT.match(what_it_reverts(subject))


def what_it_reverts(subject: str) -> str:
    return _REVERT.sub("", subject, count=1).lstrip('"')


def reverts(project: Path) -> list[Message]:
    """The reverts, newest first, without those whose work has come back since."""
    grep = ("-i", "-E", "--grep=revert|back(ed)? out|roll(ed)? back|reapply|reland")
    found = []
    restored: set[str] = set()
    listed = commit_ids(project, *grep, "--no-merges", most=_MOST_REVERTS)
    for message in _messages_of(project, listed):
        if any(message.commit.startswith(commit) for commit in restored):
            continue
        restored.update(_NAMED.findall(message.body))
        if is_revert(message.subject):
            found.append(message)
    return found


def undone_by(project: Path, revert: Message) -> list[Message]:
    """The commits that a revert names. If it names none, those whose files it put back.

    A few removed lines often say more than any message, so they count as a subject too.
    """
    named = _NAMED.findall(f"{revert.subject}\n{revert.body}")
    found = _messages_of(project, named) or _messages_of(project, _put_back(project, revert.commit))
    patch = git(project, "diff-tree", "-p", "-U0", revert.commit) or ""
    removed = re.findall(r"(?m)^-(?!--)(.*)", patch) if len(patch) < _SMALL_PATCH else []
    return [*found, revert._replace(subject=" ".join(removed), body=revert.subject)]


def _messages_of(project: Path, commits: list[str]) -> list[Message]:
    return read_messages(project, commits) if commits else []


def _put_back(project: Path, revert: str) -> list[str]:
    """The earlier commits most of whose files the revert restored to what they were before."""
    options = ("--raw", "--no-abbrev", "--no-renames", "--format=%x00%H", f"-{_LOOKBACK}")
    commits = [
        (text.split()[0], re.findall(r"(?m)^:\d+ \d+ (\w+) (\w+) \w+\t(.*)", text))
        for text in (git(project, "log", *options, revert, "--") or "").split("\0")[1:]
    ]
    wanted = {path: new for _, edits in commits[:1] for _, new, path in edits}
    since: dict[str, list[str]] = {path: [] for path in wanted}
    restored: Counter[str] = Counter()
    for commit, edits in commits[1:]:
        for old, _, path in edits:
            if path in since:
                since[path].append(commit)
                if old == wanted[path]:
                    restored.update(since.pop(path))
    return [commit for commit, edits in commits if restored[commit] * 2 > len(edits)]
