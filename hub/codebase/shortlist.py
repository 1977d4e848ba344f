"""Shorten a long list of files by naming folders in place of the files in them."""

import posixpath
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence

from hub.codebase import file_kinds
from hub.codebase.repository import Repository

LONGEST_LIST = 12
_FEWEST_COLLAPSED = 3
# A folder replaces its files when this share of them is listed. Each is tried in turn.
_SHARES = (0.75, 0.5, 0.34)


def shortlist(repository: Repository, weights: Mapping[str, float]) -> list[str]:
    """Collapse a long list of files, and keep the entries with the most weight."""
    entries = collapse(repository, weights)

    def weight(entry: str) -> float:
        return sum(weights.get(path, 0) for path in expand(repository, entry))

    best = sorted(entries, key=lambda entry: (-weight(entry), entry))[:LONGEST_LIST]
    return sorted(best, key=lambda entry: (file_kinds.is_test(entry), entry))


def collapse(repository: Repository, files: Collection[str]) -> list[str]:
    """Replace files by the folders that they fill, deepest first. A folder ends in a slash."""
    listed = Counter(folder for path in files for folder in _folders(path))
    entries = set(files)
    deepest_first = sorted(listed, key=lambda folder: (-folder.count("/"), -listed[folder], folder))
    for share in _SHARES:
        for folder in deepest_first:
            if len(entries) <= LONGEST_LIST:
                break
            if listed[folder] < max(_FEWEST_COLLAPSED, share * len(repository.under(folder))):
                continue
            if len(inside := {entry for entry in entries if entry.startswith(folder)}) > 1:
                entries = (entries - inside) | {folder}
    return sorted(entries)


def expand(repository: Repository, entry: str) -> Sequence[str]:
    """The files that one of `collapse`'s entries stands for."""
    return repository.under(entry) if entry.endswith("/") else [entry]


def collapse_exactly(files: Collection[str], among: Collection[str]) -> list[str]:
    """Replace files by their folder, where that folder holds no other file of `among`."""
    mixed = {folder for path in among if path not in files for folder in _folders(path)}
    whole = {min(set(_folders(path)) - mixed, key=len, default=path) for path in files}
    return sorted(whole, key=lambda entry: (not entry.endswith("/"), entry))


def _folders(path: str) -> Iterator[str]:
    while path := posixpath.dirname(path):
        yield path + "/"
