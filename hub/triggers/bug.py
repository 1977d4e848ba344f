from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from hub.changeset.changeset import Changeset
from hub.changeset.event import Key
from hub.changeset.new_page import bullets, inferred
from hub.markdown.escape import literal, quotation
from hub.pastes.event import Paste, readable_text, titled
from hub.pastes.feature_links import link_features
from hub.pastes.identify import is_repeat
from hub.pastes.save import make_pasted_page, standing
from hub.schema.page import SEVERITIES
from hub.store.snapshot import Snapshot


@dataclass(frozen=True, kw_only=True)
class Bug(Paste):
    """Keep a bug report, with its summary, severity, steps and features."""

    example = 'hub bug --text "Export crashes on an empty table." --severity high'

    severity: Annotated[str, Key("How bad it is.", choices=SEVERITIES)] = ""
    steps: Annotated[Sequence[str], Key("A step to reproduce it.", flag="step")] = ()


def write(snapshot: Snapshot, event: Bug) -> Changeset:
    from hub.pastes.understand.bug_report import read_report

    changes = Changeset(snapshot)
    text = readable_text(event)
    if is_repeat(changes, "bug", event):
        return changes
    report = read_report(text, event.title)
    links = link_features(changes, event, text)
    quoted = {
        "summary": report.summary,
        "expected": report.expected,
        "actual": report.actual,
        "environment": report.environment,
    }
    make_pasted_page(
        changes,
        "bug",
        titled(event, report.title),
        {
            "severity": event.severity or report.severity or "medium",
            **links.values,
            **inferred(event, "title", "severity"),
        },
        {
            "steps": bullets(event.steps) or [literal(step) for step in report.steps],
            **{name: quotation(words) if words else "" for name, words in quoted.items()},
            **links.parts,
        },
    )
    if not event.is_one_of_many:
        changes.notes += (standing(snapshot, feature, "bug") for feature in links.all)
    return changes
