from dataclasses import dataclass, replace
from typing import Annotated

from hub.changeset.changeset import Changeset
from hub.changeset.event import Key, parameters
from hub.pastes.event import Content, Paste, with_title
from hub.schema.fields import SENTIMENTS
from hub.schema.page import SEVERITIES
from hub.store.snapshot import Snapshot
from hub.triggers.bug import Bug
from hub.triggers.feedback import Feedback
from hub.triggers.vision import Vision


@dataclass(frozen=True, kw_only=True)
class Ingest(Paste):
    """Classify a text as a bug, feedback or a vision, record it, and say why.

    A file from inbox/ moves to raw/. With no input, every file in inbox/ is read.
    """

    example = "hub ingest docs/inbox"
    page_types = ("bug", "feedback", "vision")
    empties_inbox = True

    sentiment: Annotated[str, Key("How the user feels, if feedback.", choices=SENTIMENTS)] = ""
    severity: Annotated[str, Key("How bad it is, if a bug.", choices=SEVERITIES)] = ""

    def understand(self, text: str) -> Content:
        from hub.pastes.understand.kind import judge

        kind, why = judge(with_title(self, text), self.tags)
        shared = {key.name: getattr(self, key.name) for key in parameters(Paste)}
        event: Paste
        if kind == "bug":
            event = Bug(**shared, severity=self.severity)
        elif kind == "vision":
            event = Vision(**shared)
        else:
            event = Feedback(**shared, sentiment=self.sentiment)
        return replace(event.understand(text), why=why)


def write(snapshot: Snapshot, event: Ingest) -> Changeset:
    from hub.pastes.pipeline import write_paste

    return write_paste(snapshot, event)
