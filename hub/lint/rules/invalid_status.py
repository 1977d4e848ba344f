"""A status is not in its type's row in SCHEMA.md. --fix respells `WontFix` or `In Progress`."""

from hub.changeset.changeset import Changeset
from hub.findings import ERROR
from hub.lint.rule import Rule
from hub.lint.subject import Subject


def repair(subject: Subject, changes: Changeset) -> None:
    for page in subject.pages():
        known = subject.snapshot.schema.types.get(page.type)
        letters = page.status.replace("-", "")
        meant = [s for s in known.statuses if s.replace("-", "") == letters] if known else []
        if len(meant) == 1 and f"\nstatus: {meant[0]}\n" not in subject.text(page.path):
            changes.set(page.path, {"status": meant[0]}, touch=False)


RULE = Rule(
    "invalid-status",
    ERROR,
    on_hub=lambda subject: subject.problems("invalid-status"),
    repair=repair,
)
