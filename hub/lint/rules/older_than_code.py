"""Commits have touched a page's source files since its prose last changed or was confirmed."""

from collections.abc import Iterator

from hub.codebase.repository import Repository
from hub.common.names import stem
from hub.common.phrases import counted
from hub.findings import WARNING, Fault
from hub.lint.rule import Rule
from hub.lint.subject import Subject
from hub.reconcile.older_than_code import commits_since


def check(subject: Subject) -> Iterator[Fault]:
    snapshot = subject.snapshot
    for path, since in commits_since(snapshot, Repository(snapshot.location.project)).items():
        latest = since.newest[0]
        message = (
            f"{counted(since.total, 'commit')} touched its sources since it was written or "
            f"confirmed, the latest on {latest['date']}"
        )
        fix = f"`hub audit {stem(path)}` lists them. Then edit the page, or `hub confirm` it."
        yield Fault(path, 1, message, fix, latest["id"][:12])


RULE = Rule("older-than-code", WARNING, on_project=check)
