"""A page is overdue for a look.

That is work in progress untouched for `work_days`; a milestone past its date; a risk, a question
or the architecture not refreshed in `refresh_days`; a `review_by` that has passed; or a note or a
verified implementation older than `note_days`.
"""

from collections.abc import Iterator
from shlex import quote

from hub.findings import WARNING, Fault
from hub.lint.rule import Rule
from hub.lint.subject import Subject
from hub.schema.staleness import staleness

_FIXES = {
    "target_date": "Set its status to done, or move its `target_date`.",
    "status": "Run `hub refresh architecture`, and correct the prose.",
}


def check(subject: Subject) -> Iterator[Fault]:
    snapshot = subject.snapshot
    for page in subject.pages():
        if found := staleness(page, snapshot.schema, snapshot.today):
            confirm = f"Check it, and if it still holds run `hub confirm {quote(page.name)}`."
            fix = _FIXES.get(found.key, confirm)
            yield subject.at_key(page, found.key, found.reason, fix, found.key)


RULE = Rule("stale", WARNING, on_hub=check)
