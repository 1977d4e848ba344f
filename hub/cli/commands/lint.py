"""`hub lint`: runs lint, and prints its report as text, as GitHub annotations or as JSON."""

import itertools
import os
import sys
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any

import click

from hub.changeset.result import Result
from hub.cli.ci_formats import annotation
from hub.cli.command import hub_command, location, start_folder
from hub.cli.options import choice_option, limit_option
from hub.cli.output import paint, print_json, say, say_more
from hub.cli.path_argument import place_of
from hub.cli.results import print_result
from hub.common.phrases import counted, joined
from hub.errors import InputError
from hub.findings import ERROR, Finding, Report
from hub.lint.engine import lint_hub
from hub.lint.workers import usable_cores
from hub.markdown.escape import one_line
from hub.store.workspaces import workspace_at

# Where paths start, the findings, and what --fix did.
_Outcome = tuple[Path, Report, Result | None]


@hub_command("lint", group="Maintain", example="hub lint --fix", writes=True)
@click.argument("path", required=False, type=click.Path(readable=False))
@click.option("--fix", is_flag=True, help="Apply the automatic fixes first.")
@click.option("--links", is_flag=True, help="Check only the links. This needs no cache.")
@click.option("--strict", is_flag=True, help="Exit with 1 on warnings too.")
@limit_option("findings of each rule", for_people=8)
@choice_option("--format", ["text", "github"], "Output format. github prints annotations.")
@click.option(
    "--memory", is_flag=True, help="Check Claude's memory folder: PATH, or the project's."
)
def command(
    path: str | None,
    fix: bool,
    links: bool,
    strict: bool,
    limit: int,
    format: str | None,
    memory: bool,
    as_json: bool,
    dry_run: bool,
) -> None:
    """Check the hub's health, or the links in any folder of markdown.

    With a PATH inside a hub, only the findings under PATH are shown. Exits with 1 on an error,
    and with 3 if there was no page to check.
    """
    if memory and links:
        raise InputError("--memory has checks of its own. Drop --links.")
    lint = _memory if memory else partial(_pages, links=links)
    folder, report, repaired = lint(path, fix=fix, dry_run=dry_run)
    if as_json:
        repairs = repaired.to_json() if repaired else {}
        wanted = {key: repairs[key] for key in ("changed", "notes", "diff") if key in repairs}
        print_json(_report_json(report, limit) | wanted)
    else:
        if repaired:
            print_result(repaired, as_json=False, dry_run=dry_run, folder=_from_here(folder))
        if format == "github":
            _print_annotations(report, folder)
        else:
            _print_report(report, folder, limit)
    if any(strict or finding.level == ERROR for finding in report.findings):
        sys.exit(1)
    if not report.checked:
        sys.exit(3)


def _pages(path: str | None, *, fix: bool, dry_run: bool, links: bool) -> _Outcome:
    folder, hub, within = place_of(path)
    if hub is None:
        from hub.lint.links_only import lint_folder

        if fix:
            raise InputError(f"{folder} is not a hub, so nothing is written there. Drop --fix.")
        return folder, lint_folder(folder, within, workers=usable_cores()), None
    lint = partial(lint_hub, within=within, workers=usable_cores())
    if links:
        from hub.lint.links_only import lint_links

        lint = partial(lint_links, within=within, workers=usable_cores())
    if not within and (workspace := workspace_at(hub)):
        from hub.workspace.lint import lint_workspace, repair_workspace

        repaired = repair_workspace(workspace, dry_run=dry_run, links_only=links) if fix else None
        return hub.project, lint_workspace(workspace, lint), repaired
    if not fix:
        return folder, lint(hub), None
    from hub.lint.repairs import repair

    repaired = repair(hub, within, dry_run=dry_run, links_only=links)
    return folder, lint(hub), repaired


def _memory(path: str | None, *, fix: bool, dry_run: bool) -> _Outcome:
    from hub.exchange.claude_memory.check_notes import file_unindexed, lint_memory
    from hub.exchange.claude_memory.redirect import memory_folder

    named = os.path.join(start_folder() or ".", os.path.expanduser(path or ""))
    folder = Path(os.path.realpath(named)) if path else memory_folder(location().project)
    repaired = file_unindexed(folder, dry_run=dry_run) if fix else None
    return folder, lint_memory(folder), repaired


def _print_report(report: Report, folder: Path, limit: int) -> None:
    for findings in _by_rule(report):
        level, rule = findings[0].level, findings[0].rule
        shown = findings[:limit]
        colour = "red" if level == ERROR else "yellow"
        say(paint(rule, colour, bold=True), paint(f"({counted(len(findings), level)})", dim=True))
        for fix, alike in itertools.groupby(shown, lambda finding: finding.fix):
            for finding in alike:
                path = one_line(_from_here(folder / finding.path) or ".")
                where = paint(f"{path}:{finding.line}:", bold=True)
                say(" ", where, paint(one_line(finding.message)))
            say("   ", paint(one_line(fix), "cyan"))
        say_more(len(findings) - limit, indent="  ")
        say()
    say(_closing_line(report))


def _print_annotations(report: Report, folder: Path) -> None:
    top = next((above for above in (folder, *folder.parents) if (above / ".git").exists()), None)
    for finding in report.findings:
        say(annotation(finding, _from_here(folder / finding.path, top) or "."))
    say(_closing_line(report))


def _report_json(report: Report, limit: int) -> dict[str, Any]:
    shown = [asdict(finding) for findings in _by_rule(report) for finding in findings[:limit]]
    return {"checked": report.checked, "findings": shown}


def _by_rule(report: Report) -> list[list[Finding]]:
    groups = itertools.groupby(report.findings, lambda finding: (finding.level, finding.rule))
    return [list(group) for _, group in groups]


def _closing_line(report: Report) -> str:
    if not report.checked and not report.findings:
        return "Checked 0 pages: there is no page here, so this is not a pass."
    errors = sum(finding.level == ERROR for finding in report.findings)
    counts = ((errors, "error"), (len(report.findings) - errors, "warning"))
    found = joined([counted(number, noun) for number, noun in counts if number])
    return f"Checked {counted(report.checked, 'page')}: {found or 'no findings'}."


def _from_here(path: Path, here: Path | None = None) -> str:
    """Returns the path as an editor can open it. It is empty for the working directory."""
    here = here or Path(os.path.realpath("."))
    return "/".join(path.relative_to(here).parts) if path.is_relative_to(here) else path.as_posix()
