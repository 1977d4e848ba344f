"""Findings as CI services read them: GitHub's annotations, and SARIF 2.1.0.

Both want each file's path from the top of the git repository.
"""

from collections.abc import Sequence
from typing import Any
from urllib.parse import quote

from hub.findings import Finding
from hub.markdown.escape import one_line, printable
from hub.version import __version__

_SUMMARIES = {
    "forbidden-text": "An added line holds text that a rule or a decision forbids",
    "displaced-rule": "The files of a rule or a decision have gone or moved away",
    "missing-path": "A document names a file or a folder that is gone",
    "missing-source": "A page lists source code that is gone",
    "missing-symbol": "A document names a symbol, a setting, a flag or a task that is gone",
}


def annotation(finding: Finding, file: str) -> str:
    """One line, in which no text can end a field or start another command."""
    place = f"file={_encoded(file, '%:,')},line={finding.line},title={finding.rule}"
    return f"::{finding.level} {place}::{_encoded(_text(finding), '%')}"


def sarif(findings: Sequence[Finding], prefix: str, notes: Sequence[str]) -> dict[str, Any]:
    """`prefix` is the project's folder in the repository. `notes` say what was not checked."""
    rules = [{"id": rule, "shortDescription": {"text": text}} for rule, text in _SUMMARIES.items()]
    notices = [{"level": "warning", "message": {"text": note}} for note in notes]
    run = {
        "tool": {"driver": {"name": "hub", "version": __version__, "rules": rules}},
        "invocations": [{"executionSuccessful": True, "toolExecutionNotifications": notices}],
        "results": [_result(finding, prefix) for finding in findings],
    }
    schema = "https://json.schemastore.org/sarif-2.1.0.json"
    return {"$schema": schema, "version": "2.1.0", "runs": [run]}


def _result(finding: Finding, prefix: str) -> dict[str, Any]:
    place = {
        "artifactLocation": {"uri": quote(prefix + finding.file, errors="replace")},
        "region": {"startLine": finding.line},
    }
    # In SARIF's plain text, square brackets make a link.
    text = _text(finding).replace("[", "\\[").replace("]", "\\]")
    return {
        "ruleId": finding.rule,
        "level": finding.level,
        "message": {"text": text},
        "locations": [{"physicalLocation": place}],
    }


def _text(finding: Finding) -> str:
    return one_line(f"{finding.message.rstrip('.')}. {finding.fix}")


def _encoded(text: str, special: str) -> str:
    return printable("".join(f"%{ord(c):02X}" if c in f"{special}\r\n" else c for c in text))
