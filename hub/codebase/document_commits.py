"""Reads commit messages for the index of documents. It asks git for no diff, which is slow."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from hub.codebase.commits import MOST_COMMITS
from hub.codebase.git import git, run_git

# Their messages quote the release notes of other projects.
_UPDATE_BOTS = ("dependabot", "renovate")
_TRAILER = re.compile(r"^(?:[\w-]+-by|Change-Id|[\w-]+-Session): .*", re.MULTILINE | re.IGNORECASE)


class Message(NamedTuple):
    commit: str
    date: str
    subject: str
    body: str


def history_version(project: Path) -> str:
    """A text that changes when the project's commits do. Empty if there are none."""
    return git(project, "rev-parse", "--is-shallow-repository", "HEAD", "--") or ""


def commit_ids(project: Path, *filters: str, most: int = MOST_COMMITS) -> list[str]:
    """The newest commits. Below the top of a repository, only those that touch the project."""
    only = ["."] if (git(project, "rev-parse", "--show-prefix") or "").strip() else []
    listed = git(project, "rev-list", *filters, f"--max-count={most}", "HEAD", "--", *only)
    return (listed or "").split()


def read_messages(project: Path, commits: Sequence[str]) -> list[Message]:
    """The messages, without their trailers. A merge that git worded has no subject."""
    asked = ("log", "-z", "--no-walk", "--stdin", "--format=%H%x00%cs%x00%P%x00%an%x00%s%x00%b")
    output = run_git(project, *asked, stdin="\n".join(commits) + "\n").stdout
    fields = iter(output.decode("utf-8", "replace").split("\0"))
    messages = []
    for commit, date, parents, author, subject, body in zip(*[fields] * 6, strict=False):
        body = "" if author.lower().startswith(_UPDATE_BOTS) else _TRAILER.sub("", body).strip()
        if " " in parents and subject.startswith("Merge "):
            subject, _, body = body.partition("\n")
        messages.append(Message(commit, date, subject, body))
    return messages
