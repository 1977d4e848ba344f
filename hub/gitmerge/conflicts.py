"""Resolve the conflicts that git left in a hub, for `hub refresh` in a clone with no driver.

Each file is merged again from the three versions in git's index.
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
_HUB_FILES = re.compile(rf"(?:wiki|brain|{LISTS})/.*\.(?:md|txt)|{re.escape(INDEX)}")


class _Conflict(NamedTuple):
    path: str
    merged: bytes | None  # None if the file must be left as it is, for a person
    is_resolved: bool = False


def resolve_conflicts(snapshot: Snapshot) -> Changeset:
    """Resolve the conflicts in views, logs, dates and lists, and name the files that are left."""
    changes = Changeset(snapshot, is_logged=False)
    found = list(_conflicts(snapshot))
    changes.files = {conflict.path: conflict.merged for conflict in found if conflict.merged}
    changes.unchecked = set(changes.files)
    if resolved := sum(conflict.is_resolved for conflict in found):
        changes.notes.append(
            f"Resolved the conflicts in {counted(resolved, 'file')}. `git add` them."
        )
    left = [conflict.path for conflict in found if not conflict.is_resolved]
    changes.notes += (f"{path} still has a conflict. Resolve it, then refresh." for path in left)
    if found:
        changes.details["conflicts"] = left
    return changes


def _conflicts(snapshot: Snapshot) -> Iterator[_Conflict]:
    """Merge again each unmerged file of the hub that still has git's markers."""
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
        if _HUB_FILES.fullmatch(path):
            stages[path][stage] = blob
    blobs = read_blobs(root, [blob for found in stages.values() for blob in found.values()])
    return {
        path: [blobs.get(found.get(stage, ""), b"") for stage in "123"]
        for path, found in stages.items()
    }


def _merged_again(path: str, lines: list[bytes], versions: list[bytes]) -> _Conflict:
    known = {line for version in versions for line in version.splitlines()}
    # A line that git did not put there means that someone has begun to resolve the file.
    if all(line in known or _MARKER.fullmatch(line) for line in lines):
        with suppress(HubError):
            return _Conflict(path, *merge_file(path, *versions))
    return _Conflict(path, None)
