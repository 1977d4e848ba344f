from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from hub.pages.escaping import one_line, prose
from hub.pages.values import Value
from hub.store.snapshot import Snapshot
from hub.writing.changeset import Changeset
from hub.writing.event import Key, TitledEvent
from hub.writing.making import make_or_update

PURPOSE = "What it should do"


@dataclass(frozen=True, kw_only=True)
class Feature(TitledEvent):
    """Declare a feature, or update its page."""

    example = 'hub feature "CSV export" --text "Download any table as CSV." --code src/export.py'

    text: Annotated[str, Key("What it should do.")] = ""
    code: Annotated[Sequence[str], Key("A source path, glob or path::symbol.", flag="code")] = ()


def write(snapshot: Snapshot, event: Feature) -> Changeset:
    changes = Changeset(snapshot)
    paths = (one_line(path).replace("\\", "/").removeprefix("./") for path in event.code)
    code: list[Value] = list(dict.fromkeys(paths))
    make_or_update(changes, "feature", event, {"code": code}, PURPOSE, prose(event.text))
    return changes
