import os
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from hub.changeset.changeset import Changeset
from hub.changeset.edit_page import make_or_update
from hub.changeset.event import Key, TitledEvent
from hub.changeset.field_values import source_paths
from hub.codebase.anchors import Anchor
from hub.common.phrases import some_of
from hub.markdown.escape import code_span, prose
from hub.reconcile.feature_status import follow_status
from hub.store.snapshot import Snapshot

_PURPOSE = "What it should do"

_MOST_NAMED = 6


@dataclass(frozen=True, kw_only=True)
class Feature(TitledEvent):
    """Declare a feature, or update its page."""

    example = 'hub feature "CSV export" --text "Download any table as CSV." --code src/export.py'

    text: Annotated[str, Key("What the feature should do.")] = ""
    code: Annotated[Sequence[str], Key("A source path, glob or path::symbol.")] = ()


def write(snapshot: Snapshot, event: Feature) -> Changeset:
    changes = Changeset(snapshot)
    values = {"code": source_paths(event.code)}
    path = make_or_update(changes, "feature", event, values, _PURPOSE, prose(event.text))
    if before := snapshot.at(path):
        follow_status(changes, before)
    if absent := [code_span(entry) for entry in event.code if _is_absent(snapshot, entry)]:
        changes.notes.append(f"Not in the project yet: {some_of(absent, _MOST_NAMED)}.")
    return changes


def _is_absent(snapshot: Snapshot, entry: str) -> bool:
    base = Anchor.parse(entry).base
    return ".." in base.split("/") or not os.path.lexists(snapshot.location.project / base)
