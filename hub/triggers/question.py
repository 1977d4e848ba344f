from dataclasses import dataclass
from typing import Annotated

from hub.changeset.changeset import Changeset
from hub.changeset.event import Features, Key, TitledEvent
from hub.changeset.field_values import find_links
from hub.changeset.new_page import make_or_reuse
from hub.markdown.escape import prose
from hub.store.snapshot import Snapshot


@dataclass(frozen=True, kw_only=True)
class Question(TitledEvent):
    """Record an open question that is not ready for a decision."""

    example = 'hub question "Do we charge for exports?" --feature csv-export'

    text: Annotated[str, Key("What is known so far, and what would answer it.")] = ""
    features: Features = ()


def write(snapshot: Snapshot, event: Question) -> Changeset:
    changes = Changeset(snapshot)
    values = {"features": find_links(snapshot, event.features, "feature")}
    make_or_reuse(changes, "open-question", event, values, {"text": prose(event.text)})
    return changes
