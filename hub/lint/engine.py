"""Runs the rules, on a hub or on any folder of markdown."""

import json
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

from hub.common.names import is_within
from hub.errors import SchemaError
from hub.findings import ERROR, Fault, Finding, Report
from hub.graph.link_graph import folder_web
from hub.lint.guard import guarded
from hub.lint.rule import Rule, all_rules, rule_named
from hub.lint.subject import Subject
from hub.lint.survey import survey, surveyed_faults
from hub.schema.page import Page, list_of
from hub.store import access
from hub.store.catalog import digest
from hub.store.location import SCHEMA, Location
from hub.store.snapshot import Snapshot
from hub.store.stamps import UNSETTLED


def lint_hub(location: Location, within: str = "") -> Report:
    """`within` is a file or a folder of the hub: only its findings are reported."""
    try:
        return access.reading(location, lambda snapshot: lint_snapshot(snapshot, within))
    except SchemaError as error:
        cause = str(error).removeprefix(f"{SCHEMA}:{error.line}: ")
        fix = "Mend SCHEMA.md: until then no page can be checked or written."
        return Report(1, [Finding("unreadable", ERROR, SCHEMA, error.line, "", cause, fix)])


def lint_snapshot(snapshot: Snapshot, within: str = "") -> Report:
    subject = Subject(snapshot)
    state = _state(subject)
    memo = snapshot.cache.recall("findings", state)
    if memo is None or not snapshot.project_is_as(memo["project"]):
        memo = _check_the_hub(subject)
        if UNSETTLED not in subject.other_files.values():
            snapshot.cache.keep("findings", memo, state)
    # With the rest cached, these are the only rules that need importing.
    outward = {id: rule_named(id) for id in memo["outward"]}
    beyond = findings_of(outward, _run(outward, lambda rule: rule.on_project, subject), snapshot.at)
    findings = [Finding(**found) for found in memo["findings"]] + beyond
    return _report(_count_within(snapshot, within), findings, within)


def _count_within(snapshot: Snapshot, within: str) -> int:
    if not within:
        return snapshot.count()
    rows = snapshot.cache.db.execute("SELECT path FROM pages")
    return sum(is_within(path, within) for (path,) in rows)


def _check_the_hub(subject: Subject) -> dict[str, Any]:
    snapshot = subject.snapshot
    rules = active_rules(snapshot)
    survey(subject)
    faults = [*surveyed_faults(subject), *_run(rules, lambda rule: rule.on_hub, subject)]
    return {
        "findings": [vars(found) for found in findings_of(rules, faults, subject.web.pages.get)],
        "project": snapshot.project_files,
        "outward": [id for id, rule in rules.items() if rule.on_project],
    }


def lint_folder(folder: Path, within: str = "") -> Report:
    """The link rules alone. Nothing is written in the folder."""
    web, unreadable = folder_web(folder)
    rules = {rule.id: rule for rule in all_rules()}
    faults = [(p.rule, Fault(path, p.line, p.message, p.fix)) for path, p in unreadable.items()]
    for rule in rules.values():
        if rule.on_folder:
            faults += ((rule.id, fault) for fault in guarded(rule.id, rule.on_folder, web, "."))
    checked = sum(is_within(path, within) for path in web.pages)
    return _report(checked, findings_of(rules, faults, web.pages.get), within)


def active_rules(snapshot: Snapshot) -> dict[str, Rule]:
    off = snapshot.schema.settings.lint_ignore
    return {rule.id: rule for rule in all_rules() if rule.id not in off}


def is_ignored(rule: str, page: Page | None) -> bool:
    return page is not None and rule in list_of(page, "lint_ignore")


def _run(
    rules: Mapping[str, Rule],
    check_of: Callable[[Rule], Callable[[Subject], Iterable[Fault]] | None],
    subject: Subject,
) -> list[tuple[str, Fault]]:
    checks = ((id, check) for id, rule in rules.items() if (check := check_of(rule)))
    return [(id, fault) for id, check in checks for fault in guarded(id, check, subject, SCHEMA)]


def findings_of(
    rules: Mapping[str, Rule],
    faults: Iterable[tuple[str, Fault]],
    page_at: Callable[[str], Page | None],
) -> list[Finding]:
    return [
        Finding(id, f.level or rules[id].level, f.path, f.line, f.target, f.message, f.fix)
        for id, f in faults
        if id in rules and not is_ignored(id, page_at(f.path))
    ]


def _report(checked: int, findings: list[Finding], within: str) -> Report:
    """Errors first, then by rule. Within a rule, the order is the rule's own."""
    kept = [finding for finding in findings if is_within(finding.path, within)]
    kept.sort(key=lambda finding: (finding.level != ERROR, finding.rule))
    return Report(checked, kept)


def _state(subject: Subject) -> str:
    """Differs whenever anything does that a cached finding can rest on."""
    snapshot = subject.snapshot
    state = [str(snapshot.today), snapshot.version(), sorted(subject.other_files.items())]
    return digest(json.dumps(state).encode()).hex()
