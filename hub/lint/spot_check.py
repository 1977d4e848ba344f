"""The errors in a few files. A full lint of a large hub takes longer than a hook may."""

import json
from collections.abc import Callable, Collection
from functools import cached_property
from typing import Any

from hub.findings import ERROR, Fault, Finding
from hub.lint.engine import active_rules, findings_of
from hub.lint.guard import guarded
from hub.lint.subject import Subject
from hub.schema.page import Page, text_of
from hub.store.layout import RAW
from hub.store.snapshot import Snapshot
from hub.store.stamps import UNSETTLED


class _Sample(Subject):
    """The hub as if it held only these files, and the pages that were made from them."""

    def __init__(self, snapshot: Snapshot, paths: Collection[str]) -> None:
        super().__init__(snapshot)
        listed = "IN (SELECT value FROM json_each(?1))"
        clauses = f"WHERE path {listed} OR json_extract(meta, '$.raw') {listed} ORDER BY path"
        self._pages = snapshot.select(clauses, json.dumps(list(paths)))
        self.paths = {*paths, *(page.path for page in self._pages)}

    def pages(self, type: str = "") -> list[Page]:
        return [page for page in self._pages if not type or page.type == type]

    @cached_property
    def other_files(self) -> dict[str, int]:
        files = self.paths - {page.path for page in self._pages}
        files |= {text_of(page, "raw") for page in self._pages}
        root = self.snapshot.location.root
        return {path: UNSETTLED for path in files if (root / path).is_file()}

    def of_raw_files(
        self, name: str, compute: Callable[[str], Any], version: str = ""
    ) -> dict[str, Any]:
        """Past the cache, which would forget every other raw file."""
        return {path: compute(path) for path in self.other_files if path.startswith(f"{RAW}/")}


def errors_in(snapshot: Snapshot, paths: Collection[str]) -> list[Finding]:
    """An edited raw file is reported on its page."""
    sample = _Sample(snapshot, paths)
    texts = [sample.page_text(page) for page in sample.pages()]
    rules = {id: rule for id, rule in active_rules(snapshot).items() if rule.level == ERROR}
    faults: list[tuple[str, Fault]] = []
    for id, rule in rules.items():
        if rule.on_hub:
            faults += ((id, fault) for fault in guarded(id, rule.on_hub, sample, ""))
        if check := rule.on_page:
            faults += ((id, fault) for text in texts for fault in guarded(id, check, text, ""))
    findings = findings_of(rules, faults, snapshot.at)
    return [found for found in findings if found.level == ERROR and found.path in sample.paths]
