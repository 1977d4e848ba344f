"""The errors in a few files. A full lint of a large hub takes longer than a hook may."""

import json
from collections.abc import Callable, Collection
from functools import cached_property
from typing import Any

from hub.findings import ERROR, Fault
from hub.lint.engine import active_rules, is_ignored
from hub.lint.guard import guarded
from hub.lint.subject import PageText, Subject
from hub.schema.page import Page, text_of
from hub.store.layout import RAW
from hub.store.snapshot import Snapshot
from hub.store.stamps import UNSETTLED


class _Excerpt(Subject):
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


def errors_in(snapshot: Snapshot, paths: Collection[str]) -> list[tuple[str, Fault]]:
    """Each with its rule. An edited raw file is reported on its page."""
    excerpt = _Excerpt(snapshot, paths)
    texts = [PageText(page, excerpt.text(page.path), snapshot) for page in excerpt.pages()]
    errors = []
    for rule in active_rules(snapshot).values():
        if rule.level != ERROR:
            continue
        faults = guarded(rule.id, rule.on_hub, excerpt, "") if rule.on_hub else []
        for text in texts:
            faults += guarded(rule.id, rule.on_page, text, "") if rule.on_page else []
        errors += [
            (rule.id, fault)
            for fault in faults
            if fault.path in excerpt.paths
            and fault.level in ("", ERROR)
            and not is_ignored(rule.id, snapshot.at(fault.path))
        ]
    return errors
