"""Shorten a long list of files by naming folders in place of the files in them."""

import functools
import posixpath
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from hub.codebase import file_kinds
from hub.codebase.repository import Repository

_FEWEST_COLLAPSED = 3
# A folder replaces its files when this share of them is listed. Each is tried in turn.
_SHARES = (0.75, 0.5, 0.34)


class Limits(NamedTuple):
    longest: int
    short_enough: int  # A list this short keeps its files, even where they fill a folder.


FOR_A_CHANGE = Limits(longest=12, short_enough=12)
FOR_A_FEATURE = Limits(longest=30, short_enough=0)


def shortlist(repository: Repository, weights: Mapping[str, float], limits: Limits) -> list[str]:
    """Collapse a long list of files, and keep the entries with the most weight, best first."""
    entries = collapse(repository, weights, limits)

    def weight(entry: str) -> float:
        return sum(weights.get(path, 0) for path in expand(repository, entry))

    best = sorted(entries, key=lambda entry: (-weight(entry), entry))[: limits.longest]
    return sorted(best, key=file_kinds.is_test)


def collapse(repository: Repository, files: Collection[str], limits: Limits) -> list[str]:
    """Replace files by the folders that they fill, deepest first. A folder ends in a slash."""
    listed = Counter(folder for path in files for folder in _folders(path))
    entries, size = set(files), functools.cache(lambda folder: _size(repository, folder))
    deepest_first = sorted(listed, key=lambda folder: (-folder.count("/"), -listed[folder], folder))
    for share in _SHARES:
        for folder in deepest_first:
            if len(entries) <= (limits.short_enough if share == _SHARES[0] else limits.longest):
                break
            if listed[folder] < _FEWEST_COLLAPSED or listed[folder] < share * size(folder):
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


def _size(repository: Repository, folder: str) -> int:
    """How many files a folder has. Tests that lie beside their code do not count."""
    files = repository.under(folder)
    return sum(not file_kinds.is_test(path) for path in files) or len(files)


def _folders(path: str) -> Iterator[str]:
    while path := posixpath.dirname(path):
        yield path + "/"
