"""Keep a page's list of source files up to date: add new files, and follow renames."""

from collections.abc import Collection, Mapping, Sequence

from hub.changeset.changeset import Changeset
from hub.codebase.anchors import Anchor
from hub.codebase.locate import files_of
from hub.codebase.repository import Repository
from hub.codebase.shortlist import FOR_A_CHANGE, Limits, collapse, expand, shortlist
from hub.markdown.values import Value
from hub.reconcile.file_map import MOST_OWNERS, FileMap
from hub.reconcile.missing_code import Drift, missing_sources
from hub.schema.page import list_of

_LONG_LIST = 20


def add_sources(
    changes: Changeset,
    repository: Repository,
    path: str,
    weights: Mapping[str, float],
    limits: Limits = FOR_A_CHANGE,
) -> list[str]:
    """Add the files that the page's `code` does not cover yet, and return the new entries.

    A file that is common ground already gets no further claim, unless the page has no other.
    A page with a long list only takes files that no feature claims.
    """
    present = list_of(changes.page(path), "code")
    covered = {file for entry in present for file in files_of(repository, Anchor.parse(entry))}
    file_map = FileMap(changes.snapshot)
    most = 0 if len(present) >= _LONG_LIST else MOST_OWNERS
    own = {file: w for file, w in weights.items() if len(file_map.claims(file).features) <= most}
    weights = own if own or present else weights
    added = [
        entry
        for entry in shortlist(repository, weights, limits)
        if any(file in weights and file not in covered for file in expand(repository, entry))
    ]
    if added:
        # A person wrote the globs, symbols and missing files, so no folder replaces those.
        plain = [entry for entry in [*present, *added] if repository.has_file(entry)]
        collapsed = collapse(repository, plain, limits)
        folders = [entry for entry in [*added, *collapsed] if entry.endswith("/")]
        kept = (
            entry
            for entry in dict.fromkeys([*present, *added, *folders])
            if not ((entry in plain or entry in folders) and _is_inside(entry, folders))
        )
        changes.set(path, {"code": list(kept)})
    return added


def correct_sources(
    changes: Changeset, repository: Repository, path: str, deleted_by: Collection[str] = ()
) -> tuple[list[Drift], list[Drift]]:
    """Follow renames, and drop the files that the commits in `deleted_by` deleted.

    Return what was corrected and what needs judgement. `last_updated` does not change.
    """
    page = changes.page(path)
    found = missing_sources(repository, page)
    corrected = [drift for drift in found if drift.moved_to or drift.deleted_in in deleted_by]
    for key in {drift.key for drift in corrected}:
        now = {drift.entry: drift.moved_to for drift in corrected if drift.key == key}
        entries: list[Value] = [*filter(None, (now.get(e, e) for e in list_of(page, key)))]
        changes.set(path, {key: list(dict.fromkeys(entries)) or None}, touch=False)
    return corrected, [drift for drift in found if drift not in corrected]


def _is_inside(entry: str, folders: Sequence[str]) -> bool:
    return any(entry != folder and entry.startswith(folder) for folder in folders)
