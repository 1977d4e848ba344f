from dataclasses import dataclass, field
from typing import Annotated

from hub.changeset.changeset import Changeset
from hub.changeset.decision_status import apply_decision_status
from hub.changeset.event import Features, Key, PageEvent, Title
from hub.changeset.field_values import find_links
from hub.changeset.new_page import make_or_reuse
from hub.markdown.escape import prose
from hub.store.snapshot import Snapshot


@dataclass(frozen=True, kw_only=True)
class New(PageEvent):
    """Make a page of any type in SCHEMA.md."""

    example = 'hub new note "Release checklist" --text "Tag, build, publish."'

    type: Annotated[str, Key("A page type from SCHEMA.md.", argument=True)]
    title: Title = field()
    text: Annotated[str, Key("The page's text.")] = ""
    features: Features = ()


def write(snapshot: Snapshot, event: New) -> Changeset:
    changes = Changeset(snapshot)
    type = snapshot.schema.type(event.type).name
    values = {"features": find_links(snapshot, event.features, "feature")}
    text = prose(event.text, top_level=2)
    apply_decision_status(changes, make_or_reuse(changes, type, event, values, {"text": text}))
    return changes
