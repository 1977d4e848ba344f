"""Which of a hub's files a site may show."""

import os
from dataclasses import dataclass

from hub.store.layout import INBOX, RAW
from hub.store.scan import walk
from hub.store.snapshot import Snapshot


@dataclass(frozen=True)
class Audience:
    raw: bool = False
    people: bool = False


def showable_files(snapshot: Snapshot, audience: Audience) -> set[str]:
    """A symlink is shown only if what it leads to is a file of the hub that could be shown."""
    people = set() if audience.people else {page.path for page in snapshot.pages("person")}

    def is_withheld(path: str) -> bool:
        if path.partition("/")[0] in (RAW, INBOX):
            return not audience.raw
        return path in people or (not audience.people and snapshot.schema.type_at(path) == "person")

    files = {path: entry for path, entry in walk(snapshot.location) if not is_withheld(path)}
    plain = {path for path, entry in files.items() if not entry.is_symlink()}
    root = snapshot.location.root

    def destination(path: str) -> str:
        return os.path.relpath(os.path.realpath(root / path), root).replace(os.sep, "/")

    return plain | {path for path in files.keys() - plain if destination(path) in plain}
