from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from hub.changeset.changeset import Changeset
from hub.changeset.event import Features, Key, TitledEvent
from hub.changeset.field_values import find_links
from hub.changeset.new_page import bullets, make_or_reuse
from hub.markdown.escape import prose
from hub.schema.page import SEVERITIES
from hub.store.snapshot import Snapshot


@dataclass(frozen=True, kw_only=True)
class Risk(TitledEvent):
    """Record a risk. Agents are told of open high and critical risks when they start."""

    example = 'hub risk "Large exports time out" --severity high --milestone v1'

    text: Annotated[str, Key("What could go wrong.")] = ""
    severity: Annotated[str, Key("How bad it would be.", choices=SEVERITIES)] = ""
    impact: Annotated[str, Key("The damage if it happens.")] = ""
    mitigation: Annotated[str, Key("What is being done about it.")] = ""
    signals: Annotated[Sequence[str], Key("An early warning sign.", flag="signal")] = ()
    milestones: Annotated[Sequence[str], Key("A milestone it threatens.", flag="milestone")] = ()
    features: Features = ()


def write(snapshot: Snapshot, event: Risk) -> Changeset:
    changes = Changeset(snapshot)
    path = make_or_reuse(
        changes,
        "risk",
        event,
        {
            "severity": event.severity,
            "milestones": find_links(snapshot, event.milestones, "milestone"),
            "features": find_links(snapshot, event.features, "feature"),
        },
        {
            "text": prose(event.text),
            "impact": prose(event.impact),
            "mitigation": prose(event.mitigation),
            "signals": bullets(event.signals),
        },
    )
    if not event.severity and not snapshot.at(path):
        changes.set(path, {"severity": "medium", "inferred": ["severity"]})
        changes.notes.append("No severity was given, so it is medium. Set it with --severity.")
    return changes
