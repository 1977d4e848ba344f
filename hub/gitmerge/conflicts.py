"""Resolve the conflicts that git left in a hub, for `hub refresh` in a clone with no driver.

Each file is merged again from the three versions in git's index. What someone has already
settled in the file stays settled.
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
from hub.gitmerge.lines import merge_text
from hub.markdown.document import Document
from hub.store.layout import INDEX, LISTS
from hub.store.snapshot import Snapshot

_MARKER = re.compile(rb"(?:<{7}|\|{7}|={7}|>{7})(?: .*)?")
_LINES = rb"(?:(?![<|>]{7}|={7}\r?\n).*\n)*+"
_CONFLICT = re.compile(
    rb"(?m)^<{7}.*\n(?P<ours>%b)(?:\|{7}.*\n%b)?={7}\r?\n(?P<theirs>%b)>{7}.*\n?" % ((_LINES,) * 3)
)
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
    changes.unchecked = changes.verbatim = set(changes.files)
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
        data = snapshot.stored(path) or b""
        if re.search(rb"(?m)^<{7}", data):
            yield _merged_again(snapshot.location.root, path, data, versions)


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


def _merged_again(root: Path, path: str, data: bytes, versions: list[bytes]) -> _Conflict:
    known = {line for version in versions for line in version.splitlines()}
    # A line that git did not put there means that someone is typing in the file.
    is_typed_in = not all(line in known or _MARKER.fullmatch(line) for line in data.splitlines())
    with suppress(HubError):
        if not is_typed_in and (sides := _sides_in(data)):
            base, *branches = versions
            if sides == _sides_as_git_left_them(path, versions):
                sides = branches
            return _Conflict(path, *merge_file(path, base, *sides, top=root))
    return _Conflict(path, None)


def _sides_in(data: bytes) -> list[bytes]:
    """The file with our side of each conflict, and with theirs. Empty for odd markers."""
    sides = [_CONFLICT.sub(side, data) for side in (rb"\g<ours>", rb"\g<theirs>")]
    return [] if any(re.search(rb"(?m)^[<|>]{7}", side) for side in sides) else sides


def _sides_as_git_left_them(path: str, versions: list[bytes]) -> list[bytes]:
    documents = [Document.read(version, path) for version in versions]
    text = merge_text(*(document.text for document in documents)).text
    return _sides_in(Document(text, path, documents[1].encoding).to_bytes())
