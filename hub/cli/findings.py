"""A lint report, for people, for GitHub and for programs."""

import itertools
import os
from dataclasses import asdict
from pathlib import Path
from typing import Any

from hub.cli.output import paint, say, say_more
from hub.common.phrases import counted, joined
from hub.findings import ERROR, Finding, Report
from hub.markdown.escape import one_line


def print_report(report: Report, folder: Path, limit: int) -> None:
    for findings in _by_rule(report):
        level, rule = findings[0].level, findings[0].rule
        shown = findings[:limit]
        colour = "red" if level == ERROR else "yellow"
        say(paint(rule, colour, bold=True), paint(f"({counted(len(findings), level)})", dim=True))
        for fix, alike in itertools.groupby(shown, lambda finding: finding.fix):
            for finding in alike:
                path = one_line(from_here(folder / finding.path) or ".")
                where = paint(f"{path}:{finding.line}:", bold=True)
                say(" ", where, paint(one_line(finding.message)))
            say("   ", paint(one_line(fix), "cyan"))
        say_more(len(findings) - limit, indent="  ")
        say()
    say(_closing_line(report))


def print_annotations(report: Report, folder: Path) -> None:
    top = next((above for above in (folder, *folder.parents) if (above / ".git").exists()), None)
    for finding in report.findings:
        path = _encoded(from_here(folder / finding.path, top) or ".", "%:,")
        text = _encoded(f"{finding.message.rstrip('.')}. {finding.fix}", "%")
        say(f"::{finding.level} file={path},line={finding.line},title={finding.rule}::{text}")
    say(_closing_line(report))


def report_json(report: Report, limit: int) -> dict[str, Any]:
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


def from_here(path: Path, here: Path | None = None) -> str:
    """As an editor can open it. Empty for the folder that we stand in."""
    here = here or Path(os.path.realpath("."))
    return "/".join(path.relative_to(here).parts) if path.is_relative_to(here) else path.as_posix()


def _encoded(text: str, special: str) -> str:
    return "".join(f"%{ord(c):02X}" if c in special else c for c in one_line(text))
