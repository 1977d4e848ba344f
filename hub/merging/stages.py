"""The conflicts that git left in a hub, merged again from the three versions in its index."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from hub.codebase.git import git, read_blobs
from hub.errors import HubError
from hub.merging.files import merge_file
from hub.store.layout import INDEX, LISTS
from hub.store.snapshot import Snapshot

_MARKER = re.compile(rb"(?:<{7}|\|{7}|={7}|>{7})(?: .*)?")
_OURS_TO_MERGE = re.compile(rf"(?:wiki|brain|{LISTS})/.*\.(?:md|txt)|{re.escape(INDEX)}")


class Conflict(NamedTuple):
    path: str
    merged: bytes | None  # None where it is for a person to settle as it is
    is_settled: bool = False


def conflicts(snapshot: Snapshot) -> Iterator[Conflict]:
    root = snapshot.location.root
    stages: dict[str, dict[str, str]] = defaultdict(dict)
    for entry in filter(None, (git(root, "ls-files", "--unmerged", "-z") or "").split("\0")):
        facts, _, path = entry.partition("\t")
        _, blob, stage = facts.split()
        if _OURS_TO_MERGE.fullmatch(path):
            stages[path][stage] = blob
    blobs = read_blobs(root, [blob for found in stages.values() for blob in found.values()])
    for path, found in stages.items():
        base, ours, theirs = (blobs.get(found.get(stage, ""), b"") for stage in "123")
        lines = (snapshot.read(path) or b"").splitlines()
        if not any(line.startswith(b"<<<<<<<") for line in lines):
            continue
        known = {line for side in (base, ours, theirs) for line in side.splitlines()}
        # Someone may have begun to settle it by hand.
        is_untouched = all(line in known or _MARKER.fullmatch(line) for line in lines)
        try:
            yield (
                Conflict(path, *merge_file(path, base, ours, theirs))
                if is_untouched
                else Conflict(path, None)
            )
        except HubError:
            yield Conflict(path, None)
