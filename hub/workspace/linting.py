"""Lint, for every hub of a workspace."""

from dataclasses import dataclass, replace

from hub.errors import SchemaError
from hub.lint.engine import lint_hub
from hub.lint.finding import ERROR, Finding, Report
from hub.store.projects import Project, Workspace
from hub.writing.result import Change, Result


@dataclass(frozen=True)
class ProjectFinding(Finding):
    """Its path starts at the workspace's folder."""

    project: str


def lint_workspace(workspace: Workspace) -> Report:
    reports = [(hub, lint_hub(hub.location)) for hub in workspace.hubs]
    findings = [
        ProjectFinding(
            **{**vars(found), "path": _path(workspace, hub, found.path)}, project=hub.name
        )
        for hub, report in reports
        for found in report.findings
    ]
    findings.sort(key=lambda finding: (finding.level != ERROR, finding.rule))
    return Report(sum(report.checked for _, report in reports), findings)


def repair_workspace(workspace: Workspace, *, dry_run: bool) -> Result:
    """Each hub's repairs are a commit of their own. One with a broken SCHEMA.md gets none."""
    from hub.lint.repairs import repair

    changed: list[Change] = []
    notes: list[str] = []
    diff = ""
    for hub in workspace.hubs:
        try:
            result = repair(hub.location, dry_run=dry_run)
        except SchemaError:
            continue
        changed += (replace(c, path=_path(workspace, hub, c.path)) for c in result.changed)
        notes += (f"{hub.name}: {note}" for note in result.notes)
        diff += result.diff and f"# {hub.name}\n{result.diff}"
    return Result(trigger="lint", changed=changed, notes=notes, diff=diff)


def _path(workspace: Workspace, hub: Project, path: str) -> str:
    return (hub.location.root / path).relative_to(workspace.shared.location.project).as_posix()
