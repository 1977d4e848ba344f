"""A page lacks `type` or `status`. A missing `last_updated` or `created` is a warning."""

from collections.abc import Iterator

from hub.findings import ERROR, WARNING, Fault
from hub.lint.rule import Rule
from hub.lint.subject import Subject


def check(subject: Subject) -> Iterator[Fault]:
    for fault in subject.problems("missing-field"):
        yield fault if fault.target in ("type", "status") else fault._replace(level=WARNING)


RULE = Rule("missing-field", ERROR, on_hub=check)
