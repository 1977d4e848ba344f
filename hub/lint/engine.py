"""Runs every rule on a hub: `hub lint`.

1. Each changed file is read once, for the catalog, the page checks and the facts (`file_cache`).
2. Each hub check runs if one of its inputs has changed (`hub_cache`).
3. Each project check runs.
"""

import posixpath
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, TypeVar

from hub.common.names import is_within
from hub.errors import SchemaError
from hub.findings import ERROR, Fault, Finding, Report
from hub.lint.file_cache import FileCache
from hub.lint.hub_cache import CachedSubject
from hub.lint.record import is_ignored
from hub.lint.rule import Rule, active_rules, run_check
from hub.lint.subject import LinkSubject
from hub.store.access import reading
from hub.store.location import SCHEMA, Location
from hub.store.snapshot import Snapshot

S = TypeVar("S", bound=LinkSubject)


def lint_hub(location: Location, within: str = "", *, workers: int = 1) -> Report:
    """`within` is a file or a folder of the hub: only its findings are reported."""

    def lint(snapshot: Snapshot) -> Report:
        rules = active_rules(snapshot.schema.settings.lint_ignore)
        files = FileCache(snapshot, rules, workers)
        files.update_catalog()
        return _lint(snapshot, rules, files, within)

    try:
        return reading(location, lint, catch_up=False)
    except SchemaError as error:
        return broken_schema_report(error, location)


def lint_snapshot(snapshot: Snapshot) -> Report:
    """Lints a hub that is open already."""
    rules = active_rules(snapshot.schema.settings.lint_ignore)
    return _lint(snapshot, rules, FileCache(snapshot, rules), "")


def broken_schema_report(error: SchemaError, location: Location) -> Report:
    cause = str(error).removeprefix(f"{SCHEMA}:{error.line}: ")
    fix = "Fix SCHEMA.md: until then no page can be checked or written."
    file = _file(location, SCHEMA)
    return Report(1, [Finding("unreadable", ERROR, SCHEMA, error.line, "", cause, fix, file=file)])


def faults_in(rule: Rule, check: Callable[[S], Iterable[Fault]], hub: S) -> list[Fault]:
    """Runs a hub check or a project check, and drops the faults on pages that ignore the rule."""
    faults = run_check(rule, check, hub, SCHEMA if hub.is_hub else ".")
    # Asking for the page also makes its file an input, so a cached fault's line stays right.
    return [fault for fault in faults if not is_ignored(rule, hub.at(fault.path))]


def finding_of(rule: Rule, fault: Fault, location: Location) -> Finding:
    path, line, message, fix, target, level = fault
    file = _file(location, path)
    return Finding(rule.id, level or rule.level, path, line, target, message, fix, file=file)


def _file(location: Location, path: str) -> str:
    return posixpath.normpath(f"{location.folder}/{path}")


def report_of(checked: int, findings: Iterable[Finding], within: str = "") -> Report:
    """Puts errors first, and then sorts by rule. Each rule's findings keep their order."""
    kept = [finding for finding in findings if is_within(finding.path, within)]
    kept.sort(key=lambda finding: (finding.level != ERROR, finding.rule))
    return Report(checked, kept)


def _lint(snapshot: Snapshot, rules: Sequence[Rule], files: FileCache, within: str) -> Report:
    hub, by_id = CachedSubject(snapshot, files), {rule.id: rule for rule in rules}

    def check_files_and_hub(_: object) -> dict[str, Any]:
        with snapshot.cache.updating():
            files.update()
            faults = list(files.faults())
            for rule in rules:
                if rule.on_hub:
                    found = hub.cached(rule.id, partial(faults_in, rule, rule.on_hub, hub))
                    faults += ((rule.id, fault) for fault in found)
        return {"faults": faults}

    # If nothing at all has changed, this one lookup stands for all the others.
    kept = hub.cached_each("report", {"faults": hub.state()}, check_files_and_hub)
    faults = [(by_id[id], Fault(*fault)) for id, fault in kept.get("faults", ())]
    for rule in rules:
        if rule.on_project:
            faults += ((rule, fault) for fault in faults_in(rule, rule.on_project, hub))
    findings = [finding_of(rule, fault, snapshot.location) for rule, fault in faults]
    checked = sum(is_within(p, within) for p in snapshot.paths()) if within else snapshot.count()
    return report_of(checked, findings, within)
