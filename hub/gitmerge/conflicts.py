"""The conflicts that git left in a hub, merged again from the three versions in its index.

Settling a merge's conflicts in views, logs, dates and lists.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from hub.changeset.changeset import Changeset
from hub.codebase.git import git, read_blobs
from hub.common.phrases import counted
from hub.errors import HubError
from hub.gitmerge.files import merge_file
from hub.store.layout import INDEX, LISTS
from hub.store.snapshot import Snapshot

_MARKER = re.compile(rb"(?:<{7}|\|{7}|={7}|>{7})(?: .*)?")
_OURS_TO_MERGE = re.compile(rf"(?:wiki|brain|{LISTS})/.*\.(?:md|txt)|{re.escape(INDEX)}")


class Conflict(NamedTuple):
    path: str
    merged: bytes | None  # None where it is for a person to settle as it is
    is_settled: bool = False


def conflicts(snapshot: Snapshot) -> Iterator[Conflict]:
    """One for each unmerged file of the hub that still has git's markers."""
    for path, versions in _unmerged(snapshot.location.root).items():
        lines = (snapshot.read(path) or b"").splitlines()
        if any(line.startswith(b"<<<<<<<") for line in lines):
            yield _merged_again(path, lines, versions)


def _unmerged(root: Path) -> dict[str, list[bytes]]:
    """The base, ours and theirs of each file. A side that lacks the file is empty."""
    stages: dict[str, dict[str, str]] = defaultdict(dict)
    for entry in filter(None, (git(root, "ls-files", "--unmerged", "-z") or "").split("\0")):
        facts, _, path = entry.partition("\t")
        _, blob, stage = facts.split()
        if _OURS_TO_MERGE.fullmatch(path):
            stages[path][stage] = blob
    blobs = read_blobs(root, [blob for found in stages.values() for blob in found.values()])
    return {
        path: [blobs.get(found.get(stage, ""), b"") for stage in "123"]
        for path, found in stages.items()
    }


def _merged_again(path: str, lines: list[bytes], versions: list[bytes]) -> Conflict:
    known = {line for version in versions for line in version.splitlines()}
    # A line that git did not put there means that someone has begun to settle it by hand.
    if all(line in known or _MARKER.fullmatch(line) for line in lines):
        with suppress(HubError):
            return Conflict(path, *merge_file(path, *versions))
    return Conflict(path, None)


def settle_conflicts(snapshot: Snapshot) -> Changeset:
    changes = Changeset(snapshot, is_logged=False)
    found = list(conflicts(snapshot))
    changes.files = {conflict.path: conflict.merged for conflict in found if conflict.merged}
    changes.unchecked = set(changes.files)
    if settled := sum(conflict.is_settled for conflict in found):
        changes.notes.append(
            f"Settled the conflicts in {counted(settled, 'file')}. `git add` them."
        )
    left = [conflict.path for conflict in found if not conflict.is_settled]
    changes.notes += (f"{path} has a real disagreement. Settle it, then refresh." for path in left)
    if found:
        changes.details["conflicts"] = left
    return changes
