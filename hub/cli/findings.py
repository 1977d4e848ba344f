"""A lint report, for people and for GitHub."""

import itertools
import os
from pathlib import Path

from hub.cli.output import paint, say
from hub.findings import ERROR, Finding, Report
from hub.pages.escaping import one_line
from hub.pages.wording import counted, joined

_SHOWN_OF_A_RULE = 8


def print_report(report: Report, folder: Path, *, everything: bool) -> None:
    for (level, rule), group in itertools.groupby(report.findings, lambda f: (f.level, f.rule)):
        findings = list(group)
        shown = findings if everything else findings[:_SHOWN_OF_A_RULE]
        colour = "red" if level == ERROR else "yellow"
        say(paint(rule, colour, bold=True), paint(f"({counted(len(findings), level)})", dim=True))
        for fix, alike in itertools.groupby(shown, lambda finding: finding.fix):
            for finding in alike:
                where = paint(f"{one_line(_path(finding, folder))}:{finding.line}:", bold=True)
                say(" ", where, paint(one_line(finding.message)))
            say("   ", paint(one_line(fix), "cyan"))
        if len(findings) > len(shown):
            say(paint(f"  … and {len(findings) - len(shown):,} more: --all lists them.", dim=True))
        say()
    say(_closing_line(report))


def print_annotations(report: Report, folder: Path) -> None:
    top = next((above for above in (folder, *folder.parents) if (above / ".git").exists()), None)
    for finding in report.findings:
        path = _encoded(_path(finding, folder, top), "%:,")
        text = _encoded(f"{finding.message.rstrip('.')}. {finding.fix}", "%")
        say(f"::{finding.level} file={path},line={finding.line},title={finding.rule}::{text}")
    say(_closing_line(report))


def _closing_line(report: Report) -> str:
    if not report.checked and not report.findings:
        return "Checked 0 pages: there is no page here, so this is not a pass."
    errors = sum(finding.level == ERROR for finding in report.findings)
    counts = ((errors, "error"), (len(report.findings) - errors, "warning"))
    found = joined([counted(number, noun) for number, noun in counts if number])
    return f"Checked {counted(report.checked, 'page')}: {found or 'no findings'}."


def _path(finding: Finding, folder: Path, start: Path | None = None) -> str:
    """A path that an editor can open from here."""
    file, start = folder / finding.path, start or Path(os.path.realpath("."))
    return (file.relative_to(start) if file.is_relative_to(start) else file).as_posix()


def _encoded(text: str, special: str) -> str:
    return "".join(f"%{ord(c):02X}" if c in special else c for c in one_line(text))
