"""Runs the link rules alone: `hub lint --links`, and `hub lint` on a folder that is not a hub.

It reads the files themselves. It uses no catalog, and writes nothing.
"""

import marshal
import os
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import cast

from hub.common.names import is_within
from hub.errors import SchemaError
from hub.findings import Fault, Report
from hub.graph.link_graph import LinkGraph, links_from, markdown_files, read_links
from hub.lint.engine import broken_schema_report, faults_in, finding_of, report_of
from hub.lint.record import is_ignored
from hub.lint.rule import LinkCheck, Rule, active_rules, all_rules
from hub.lint.subject import LinkSubject
from hub.lint.workers import in_batches
from hub.schema.model import NO_SCHEMA, Schema
from hub.schema.page import Page, newest_first
from hub.schema.parse_page import read_page
from hub.schema.parse_schema import read_schema
from hub.store.access import schema_text
from hub.store.location import Location
from hub.store.pending import Pending, read_pending


def lint_links(location: Location, within: str = "", *, workers: int = 1) -> Report:
    """Returns the findings that the link rules give in a full lint of this hub."""
    try:
        schema = read_schema(schema_text(location))
    except SchemaError as error:
        return broken_schema_report(error, location)
    rules = [rule for rule in active_rules(schema.settings.lint_ignore) if rule.needs_only_links]
    return _lint(_Files(location, schema, workers), rules, within)


def lint_folder(folder: Path, within: str = "", *, workers: int = 1) -> Report:
    root = Path(os.path.realpath(folder))
    rules = [rule for rule in all_rules() if rule.any_folder]
    return _lint(_Files(Location(root, root), NO_SCHEMA, workers), rules, within)


class _Files(LinkSubject):
    def __init__(self, location: Location, schema: Schema, workers: int = 1) -> None:
        paths, other_files = markdown_files(location, schema)
        super().__init__(location, schema, other_files)
        # What the parser found wrong, each with its rule's id.
        self.problems: list[tuple[str, Fault]] = []
        pages, links = {}, {}
        for batch in in_batches(partial(_read_batch, location, schema), paths, workers):
            for fields, page_links, problems in marshal.loads(batch):
                page = Page(*fields)
                pages[page.path], links[page.path] = page, links_from(page_links)
                for rule, line, key, message, fix in problems:
                    self.problems.append((rule, Fault(page.path, line, message, fix, key)))
        pending = read_pending(location, schema) if self.is_hub else Pending((), schema)
        for path in pending.handoffs:
            parsed = read_page(path, pending.applied(path, location.read(path)) or b"", schema)
            pages[path], links[path] = parsed.page, parsed.links
        self._pages, self._graph = pages, LinkGraph(pages, links, other_files)

    def pages_in(self, other: Location) -> list[Page]:
        return newest_first(_Files(other, read_schema(schema_text(other))).pages())


def _lint(hub: _Files, rules: Sequence[Rule], within: str) -> Report:
    findings = []
    for rule in rules:
        faults = [f for id, f in hub.problems if id == rule.id]
        faults = [fault for fault in faults if not is_ignored(rule, hub.at(fault.path))]
        for check in filter(None, (rule.on_hub, rule.on_project)):
            faults += faults_in(rule, cast("LinkCheck", check), hub)
        findings += [finding_of(rule, fault, hub.location) for fault in faults]
    return report_of(sum(is_within(page.path, within) for page in hub.pages()), findings, within)


def _read_batch(location: Location, schema: Schema, paths: Sequence[str]) -> bytes:
    """Returns plain tuples, which pass from a worker several times faster than objects do."""
    rows = []
    for path in paths:
        parsed = read_links(location, schema, path)
        page = parsed.page
        fields = (page.name, path, page.type, page.status, page.title, page.meta)
        rows.append((fields, list(map(tuple, parsed.links)), list(map(tuple, parsed.problems))))
    return marshal.dumps(rows)
