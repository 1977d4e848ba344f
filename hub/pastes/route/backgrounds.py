"""Reads what the project's own files say of each feature, and caches a summary of it.

That is the feature's specs and the changes to them, the documents that its page links to, and the
names that its code defines. A summary is made again only when one of those files changes.
"""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path

from hub.codebase import file_kinds
from hub.codebase.anchors import Anchor
from hub.pastes.route.by_background import Background, summarise
from hub.pastes.route.matcher import IndexedProfile
from hub.reconcile.file_map import MOST_OWNERS
from hub.store.project_folders import openspec_root, read_openspec
from hub.store.snapshot import Snapshot
from hub.store.stamps import facts_of

_MOST_CODE_FILES = 40
_MOST_CHANGES = 200
_LONGEST_READ = 500_000
_CODE_WEIGHT = 0.3
_SECTION_START = re.compile(r"(?m)^(?=#{2,3} )")
_DEFINED = re.compile(
    r"\b(?:def|class|func(?:tion)?|fn|fun|const|struct|enum|interface|trait|type|void) (\w+)"
)


def backgrounds(snapshot: Snapshot, features: Sequence[IndexedProfile]) -> dict[str, Background]:
    """Return the background of each feature that has files in the project."""
    project = snapshot.location.project
    plans = _plans(snapshot) if any(feature.capabilities for feature in features) else {}
    listed = {
        feature.name: {
            *(path for name in feature.capabilities for path in plans.get(name, ())),
            *feature.linked_files,
            *islice(_code_files(project, feature.code), _MOST_CODE_FILES),
        }
        for feature in features
    }
    uses = Counter(path for paths in listed.values() for path in paths)
    found = {}
    for name, paths in listed.items():
        if stamps := _stamps(project, sorted(path for path in paths if uses[path] <= MOST_OWNERS)):
            key, version = f"background {name}", str(hash(tuple(stamps.values())))
            if (stored := snapshot.cache.recall(key, version)) is None:
                stored = summarise(_passages(project, stamps))
                snapshot.cache.keep(key, stored, version)
            found[name] = Background(*stored)
    return found


def _plans(snapshot: Snapshot) -> dict[str, list[str]]:
    """OpenSpec's files on each capability. A proposal counts if it is about no other."""
    if openspec_root(snapshot) is None:
        return {}
    openspec = read_openspec(snapshot)
    of_changes = defaultdict(list)
    for change in openspec.folders:
        names = openspec.capabilities_of(change)
        for name in names:
            of_changes[name].append(f"{change.folder}/specs/{name}/spec.md")
        if len(names) == 1:
            of_changes[names[0]].append(f"{change.folder}/proposal.md")
    plans = {name: paths[-_MOST_CHANGES:] for name, paths in of_changes.items()}
    for name in openspec.capabilities:
        folder = f"{openspec.root}/specs/{name}"
        files = (openspec.project / folder).glob("*.md")
        plans.setdefault(name, []).extend(f"{folder}/{file.name}" for file in files)
    return plans


def _code_files(project: Path, entries: Iterable[str]) -> Iterator[str]:
    """The source files that the entries cover. Asking git for them would slow every paste."""
    for anchor in map(Anchor.parse, entries):
        if file_kinds.language(anchor.path) and not anchor.is_glob:
            yield anchor.path
        elif anchor.base and ".." not in anchor.base.split("/"):
            yield from filter(anchor.covers, _sources_under(project, anchor.base))


def _sources_under(project: Path, folder: str) -> Iterator[str]:
    with suppress(OSError, ValueError):
        paths = (f"{folder}/{name}" for name in sorted(os.listdir(project / folder)))
        yield from (path for path in paths if file_kinds.language(path))
        for name in file_kinds.subfolders(project / folder):
            if not file_kinds.is_foreign_folder(f"{folder}/{name}"):
                yield from _sources_under(project, f"{folder}/{name}")


def _stamps(project: Path, paths: Iterable[str]) -> dict[str, int]:
    stamps = {}
    for path in paths:
        with suppress(OSError, ValueError):
            stamps[path] = hash(facts_of(os.stat(f"{project}/{path}")))
    return stamps


def _passages(project: Path, paths: Iterable[str]) -> Iterator[tuple[str, float]]:
    for path in paths:
        text = _read(project, path)
        if file_kinds.language(path):
            yield " ".join([path, *dict.fromkeys(_DEFINED.findall(text))]), _CODE_WEIGHT
        elif "/changes/" in path:
            yield text, 1.0
        else:
            yield from ((section, 1.0) for section in _SECTION_START.split(text))


def _read(project: Path, path: str) -> str:
    """The start of a file. What cannot be read, or lies outside the project, is empty."""
    file = Path(os.path.realpath(project / path))
    with suppress(OSError):
        if file.is_relative_to(project) and file.is_file():
            with file.open(encoding="utf-8", errors="replace") as opened:
                return opened.read(_LONGEST_READ)
    return ""
