"""The stack page and a manifest disagree: on a version, or on whether a package is in use."""

from collections.abc import Iterator

from hub.findings import WARNING, Fault
from hub.lint.rule import Rule
from hub.lint.subject import Subject

_FIXES = {
    "version": "Restore the locked version, or take the manifest's with `hub stack PACKAGE`.",
    "gone": "Remove its row, or run `hub refresh stack`.",
    "replaced": "Remove the old package from the manifest, or from the row.",
}


def check(subject: Subject) -> Iterator[Fault]:
    for page in subject.snapshot.pages("stack", only_open=True):
        from hub.reconcile.stack import dependencies, drifts

        document = subject.document(page.path)
        for drift in drifts(document, dependencies(subject.snapshot.location)):
            line, message = document.line_of(drift.row.start), drift.message.rstrip(".")
            yield Fault(page.path, line, message, _FIXES[drift.kind], drift.row.package)


RULE = Rule("stack-drift", WARNING, on_project=check)
