"""A page lacks `type` or `status`. A missing `last_updated` or `created` is a warning.

--fix adds the type whose folder the page is in, and a status only where the type has just one.
"""

from collections.abc import Iterator

from hub.changeset.changeset import Changeset
from hub.findings import ERROR, WARNING, Fault
from hub.lint.rule import Rule
from hub.lint.subject import Subject
from hub.schema.fields import implied_values


def check(subject: Subject) -> Iterator[Fault]:
    for fault in subject.problems("missing-field"):
        yield fault if fault.target in ("type", "status") else fault._replace(level=WARNING)


def repair(subject: Subject, changes: Changeset) -> None:
    for fault in subject.problems("missing-field"):
        kind = subject.snapshot.schema.types.get(subject.web.pages[fault.path].type)
        if kind and (value := implied_values(kind).get(fault.target)):
            changes.set(fault.path, {fault.target: value}, touch=False)


RULE = Rule("missing-field", ERROR, on_hub=check, repair=repair)
