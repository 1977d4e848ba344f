"""Who a site is for, and the files that it leaves out whole: `raw/` and pages about people."""

import os
from collections.abc import Iterable
from dataclasses import dataclass

from hub.schema.page import text_of
from hub.store.layout import INBOX, RAW
from hub.store.snapshot import Snapshot
from hub.store.walk import walk


@dataclass(frozen=True)
class Audience:
    """The private material that the site's readers may see."""

    raw: bool = False
    people: bool = False


def showable_files(snapshot: Snapshot, audience: Audience, derived: Iterable[str] = ()) -> set[str]:
    """The paths that the audience may see. A symlink counts only if its target is one of them.

    `derived` has the files that are not stored yet.
    """
    personal_notes = [note for note in snapshot.pages("note") if text_of(note, "kind") == "user"]
    people = {page.path for page in [*snapshot.pages("person"), *personal_notes]}

    def is_withheld(path: str) -> bool:
        if path.partition("/")[0] in (RAW, INBOX):
            return not audience.raw
        return not audience.people and (path in people or snapshot.schema.type_at(path) == "person")

    files = {path: entry for path, entry in walk(snapshot.location) if not is_withheld(path)}
    plain = {path for path, entry in files.items() if not entry.is_symlink()}
    plain |= {path for path in derived if path not in files and not is_withheld(path)}
    root = snapshot.location.root

    def destination(path: str) -> str:
        return os.path.relpath(os.path.realpath(root / path), root).replace(os.sep, "/")

    return plain | {path for path in files.keys() - plain if destination(path) in plain}
