"""An OpenSpec change was archived since the hub began, and the hub has not taken it in."""

from collections.abc import Iterator

from hub.findings import WARNING, Fault
from hub.lint.rule import Rule
from hub.lint.subject import Subject
from hub.reconcile.ledger import waiting
from hub.store.logs import log_path


def check(subject: Subject) -> Iterator[Fault]:
    for change in waiting(subject.snapshot):
        message = f"the change {change.name} is archived, and not reconciled"
        yield Fault(log_path("wiki"), 1, message, "Run `hub archive`.", change.folder)


RULE = Rule("unreconciled-change", WARNING, on_project=check)
