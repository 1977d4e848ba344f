"""`hub lint` for every hub of a workspace."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from hub.changeset.result import Result
from hub.errors import SchemaError
from hub.findings import ERROR, Finding, Report
from hub.lint.engine import lint_hub
from hub.store.location import Location
from hub.store.workspaces import Workspace
from hub.workspace.hubs import combined_result, path_from_top


@dataclass(frozen=True)
class ProjectFinding(Finding):
    """Its path starts at the workspace's folder."""

    project: str


def lint_workspace(workspace: Workspace, lint: Callable[[Location], Report] = lint_hub) -> Report:
    reports = {hub: lint(hub.location) for hub in workspace.hubs}
    findings = []
    for hub, report in reports.items():
        for found in report.findings:
            path = path_from_top(workspace, hub, found.path)
            moved: dict[str, Any] = vars(found) | {"path": path, "file": path}
            findings.append(ProjectFinding(**moved, project=hub.name))
    findings.sort(key=lambda finding: (finding.level != ERROR, finding.rule))
    return Report(sum(report.checked for report in reports.values()), findings)


def repair_workspace(workspace: Workspace, *, dry_run: bool, links_only: bool) -> Result:
    """Each hub's repairs are a commit of their own. One with a broken SCHEMA.md gets none."""
    from hub.lint.repairs import repair

    results = {}
    for hub in workspace.hubs:
        with suppress(SchemaError):
            results[hub] = repair(hub.location, dry_run=dry_run, links_only=links_only)
    return combined_result("lint", workspace, results)
