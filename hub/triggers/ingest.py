from dataclasses import dataclass, fields
from typing import Annotated, Any

from hub.changeset.changeset import Changeset
from hub.changeset.event import Key
from hub.pastes.event import Paste, readable_text
from hub.pastes.feature_links import with_title
from hub.pastes.identify import is_repeat
from hub.schema.fields import SENTIMENTS
from hub.schema.page import SEVERITIES
from hub.store.snapshot import Snapshot
from hub.triggers import bug, feedback, vision

_NOUNS = {"bug": "a bug", "feedback": "feedback", "vision": "a vision"}


@dataclass(frozen=True, kw_only=True)
class Ingest(Paste):
    """File a text as a bug, as feedback or as a vision, whichever it reads as, and say why.

    A file from inbox/ moves to raw/. With no input, all that waits in inbox/ is read.
    """

    example = "hub ingest docs/inbox"
    empties_inbox = True

    sentiment: Annotated[str, Key("How the user feels, if feedback.", choices=SENTIMENTS)] = ""
    severity: Annotated[str, Key("How bad it is, if a bug.", choices=SEVERITIES)] = ""


def write(snapshot: Snapshot, event: Ingest) -> Changeset:
    from hub.pastes.understand.kind import judge

    changes = Changeset(snapshot)
    if any(is_repeat(changes, type, event) for type in _NOUNS):
        return changes
    text = readable_text(event)
    kind, why = judge(with_title(event, text), event.tags)
    shared: dict[str, Any] = {member.name: getattr(event, member.name) for member in fields(Paste)}
    if kind == "bug":
        changes = bug.write(snapshot, bug.Bug(**shared, severity=event.severity))
    elif kind == "vision":
        changes = vision.write(snapshot, vision.Vision(**shared))
    else:
        changes = feedback.write(snapshot, feedback.Feedback(**shared, sentiment=event.sentiment))
    changes.notes.insert(0, f"Filed as {_NOUNS[kind]}, because {why}.")
    changes.details["why"] = why
    return changes
