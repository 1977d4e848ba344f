"""A review as the summary of a pull request."""

import itertools
import os
from collections.abc import Iterator, Sequence
from urllib.parse import quote

from hub.common.phrases import counted
from hub.findings import Finding
from hub.markdown.escape import code_span, literal
from hub.reconcile.review.bearings import Bearing
from hub.reconcile.review.report import Review

HEADINGS = {
    "rules": "Rules that apply",
    "decisions": "Decisions that apply",
    "features": "Features touched",
    "bugs": "Their grave bugs",
    "risks": "Their grave risks",
}


def markdown(review: Review, limit: int) -> str:
    top = _repository_url() + quote(review.prefix)
    blocks = ["## hub review", review.summary, *(f"> {literal(note)}" for note in review.notes)]
    if findings := review.checked.findings:
        lines = [*_finding_lines(findings[:limit], top), *_more(len(findings) - limit)]
        blocks += ["### Findings", "\n".join(lines)]
    for kind, heading in HEADINGS.items():
        if bearings := review.bearings[kind]:
            lines = [_bearing_line(one, top) for one in bearings[:limit]]
            blocks += [f"### {heading}", "\n".join([*lines, *_more(len(bearings) - limit)])]
    return "\n\n".join(blocks)


def state_of(bearing: Bearing) -> str:
    """A rule or a decision is listed only while it is in force, so its status says nothing."""
    if bearing.severity:
        return f"{bearing.severity}, {bearing.status}"
    return "" if bearing.status in ("active", "accepted") else bearing.status


def _finding_lines(findings: Sequence[Finding], top: str) -> Iterator[str]:
    for fix, alike in itertools.groupby(findings, lambda finding: finding.fix):
        # A message has users' text only in code spans.
        *lines, last = (f"- {_place(one, top)}: {one.message}" for one in alike)
        yield from (*lines, f"{last} {literal(fix)}")


def _place(finding: Finding, top: str) -> str:
    label = code_span(f"{finding.file}:{finding.line}")
    return f"[{label}]({_url(top, finding.file, finding.line)})"


def _bearing_line(bearing: Bearing, top: str) -> str:
    files = (
        counted(len(bearing.files), "file") if bearing.files[1:] else code_span(bearing.files[0])
    )
    details = ", ".join(filter(None, [literal(state_of(bearing)), files]))
    line = f"- [{literal(bearing.title)}]({_url(top, bearing.file)}) ({details})"
    line += f": {literal(bearing.statement)}" if bearing.statement else ""
    return line + (f" **Doubted:** {bearing.doubt}" if bearing.doubt else "")


def _more(number: int) -> list[str]:
    return [f"- … and {number:,} more: `hub review --limit all` shows them."] if number > 0 else []


def _url(top: str, file: str, line: int = 0) -> str:
    # GitHub shows a line of markdown only in the plain view.
    plain = "?plain=1" if top.startswith("http") and file.endswith((".md", ".mdx")) else ""
    return top + quote(file, errors="replace") + (f"{plain}#L{line}" if line else "")


def _repository_url() -> str:
    """In GitHub Actions, where this commit's files are. A relative link leads nowhere there."""
    names = ("GITHUB_SERVER_URL", "GITHUB_REPOSITORY", "GITHUB_SHA")
    server, repository, commit = map(os.environ.get, names)
    return f"{server}/{repository}/blob/{commit}/" if server and repository and commit else ""
