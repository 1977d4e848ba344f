from dataclasses import dataclass
from typing import Annotated

from hub.changeset.changeset import Changeset
from hub.changeset.event import Features, Key, TitledEvent
from hub.changeset.field_values import find_links
from hub.changeset.new_page import Values, make_or_reuse
from hub.errors import InputError
from hub.markdown.escape import prose
from hub.schema.fields import NOTE_KINDS
from hub.store.snapshot import Snapshot


@dataclass(frozen=True, kw_only=True)
class Note(TitledEvent):
    """Record a lasting fact that the code does not show.

    Use it for what will still matter in a month. A correction needs --why and --apply.
    """

    example = 'hub note "Staging resets at night" --kind project --text "At 02:00 UTC, from seeds."'

    text: Annotated[str, Key("The fact.")] = ""
    kind: Annotated[str, Key("The kind of note. Default: project.", choices=NOTE_KINDS)] = ""
    why: Annotated[str, Key("The reason for it.")] = ""
    apply: Annotated[str, Key("When and how to apply it.")] = ""
    features: Features = ()


def write(snapshot: Snapshot, event: Note) -> Changeset:
    parts = {key: prose(getattr(event, key)) for key in ("text", "why", "apply")}
    missing = [f"--{key}" for key in ("why", "apply") if not parts[key].strip()]
    if event.kind == "correction" and missing:
        raise InputError(
            "A correction needs its reason and how to apply it, or readers will ignore it. "
            f"Add {' and '.join(missing)}."
        )
    changes = Changeset(snapshot)
    features = find_links(snapshot, event.features, "feature")
    values: Values = {"kind": event.kind, "features": features}
    path = make_or_reuse(changes, "note", event, values, parts)
    if not event.kind and not snapshot.at(path):
        changes.set(path, {"kind": "project", "inferred": ["kind"]})
    return changes
