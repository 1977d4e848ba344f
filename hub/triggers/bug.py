from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from hub.changeset.changeset import Changeset
from hub.changeset.event import Key
from hub.changeset.field_values import find_links, with_items
from hub.changeset.new_page import bullets, inferred
from hub.markdown.escape import literal, quotation
from hub.pastes.event import Content, Paste, title_or
from hub.schema.page import SEVERITIES
from hub.store.snapshot import Snapshot


@dataclass(frozen=True, kw_only=True)
class Bug(Paste):
    """Record a bug report, with its summary, severity, steps and features."""

    example = 'hub bug --text "Export crashes on an empty table." --severity high'
    page_types = ("bug",)

    severity: Annotated[str, Key("How bad it is.", choices=SEVERITIES)] = ""
    steps: Annotated[Sequence[str], Key("A step to reproduce it.", flag="step")] = ()
    milestones: Annotated[Sequence[str], Key("A milestone to fix it in.", flag="milestone")] = ()

    def understand(self, text: str) -> Content:
        from hub.pastes.understand.bug_report import read_report

        report = read_report(text, self.title)
        quoted = {
            "summary": report.summary,
            "expected": report.expected,
            "actual": report.actual,
            "environment": report.environment,
        }
        return Content(
            type="bug",
            title=title_or(self, report.title),
            values={"severity": self.severity or report.severity or "medium"},
            inferred=inferred(self, "title", "severity"),
            parts={
                "steps": bullets(self.steps) or [literal(step) for step in report.steps],
                **{name: quotation(words) if words else "" for name, words in quoted.items()},
            },
            is_severity_a_default=not (self.severity or report.severity),
        )

    def add_links(self, changes: Changeset) -> None:
        if links := find_links(changes.snapshot, self.milestones, "milestone"):
            changes.save(with_items(changes.document(changes.subject), "milestones", links))


def write(snapshot: Snapshot, event: Bug) -> Changeset:
    from hub.pastes.pipeline import write_paste

    return write_paste(snapshot, event)
