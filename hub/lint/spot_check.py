"""The errors in a few files, for a hook. A full lint of a large hub would take too long there."""

from collections.abc import Collection

from hub.findings import ERROR, Finding
from hub.lint.engine import faults_in, finding_of
from hub.lint.record import record_of
from hub.lint.rule import active_rules
from hub.lint.subject import Subject
from hub.schema.page import text_of
from hub.store.snapshot import Snapshot


def errors_in(snapshot: Snapshot, paths: Collection[str]) -> list[Finding]:
    """An edited raw file is reported on the page that was made from it."""
    sample = _Sample(snapshot, paths)
    files = [sample.page_file(page.path) for page in sample.pages()]
    findings = []
    for rule in active_rules(snapshot.schema.settings.lint_ignore):
        if rule.level == ERROR:
            faults = [fault for file in files for _, fault in record_of(file, [rule]).faults]
            faults += faults_in(rule, rule.on_hub, sample) if rule.on_hub else []
            findings += [finding_of(rule, fault, snapshot.location) for fault in faults]
    return [found for found in findings if found.level == ERROR and found.path in sample.paths]


class _Sample(Subject):
    """The hub as if it held only these files, and the pages that were made from them."""

    def __init__(self, snapshot: Snapshot, paths: Collection[str]) -> None:
        self.paths = {*paths, *snapshot.paths(fields={"raw": paths})}
        pages = {page.path: page for page in snapshot.pages(path=self.paths, order="path")}
        others = (self.paths - pages.keys()) | {text_of(page, "raw") for page in pages.values()}
        super().__init__(snapshot, {p for p in others if (snapshot.location.root / p).is_file()})
        self._pages = pages
