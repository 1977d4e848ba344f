"""Find the paths and symbols in `code` and `applies_to` that the project does not have."""

from collections.abc import Iterator
from dataclasses import dataclass

from hub.codebase import locate
from hub.codebase.anchors import Anchor
from hub.codebase.repository import Repository
from hub.markdown.escape import code_span
from hub.reconcile.drift.removal import fate_of_path, removal_of, when
from hub.schema.page import Page, list_of
from hub.store.snapshot import Snapshot

SOURCE_KEYS = ("code", "applies_to")


@dataclass(frozen=True)
class Drift:
    """A path or symbol that a page names and the project lacks."""

    entry: str
    message: str
    key: str  # The frontmatter key that holds the entry.
    moved_to: str | None = None
    deleted_in: str | None = None  # A commit's id, which is empty for the working tree.


def pages_with_sources(snapshot: Snapshot) -> list[Page]:
    """The open pages that list source files. A closed page is expected to lose its files."""
    return snapshot.pages(only_open=True, has_key=SOURCE_KEYS, order="path")


def code_anchors(page: Page) -> list[Anchor]:
    return [Anchor.parse(entry) for entry in list_of(page, "code")]


def missing_entries(repository: Repository, page: Page) -> Iterator[tuple[str, str]]:
    """Yield the key and entry of each missing source. This reads no git history."""
    for key in SOURCE_KEYS:
        for entry in list_of(page, key):
            anchor = Anchor.parse(entry)
            # A rule may well be about files that nobody has written yet, such as `*.pem`.
            is_precaution = key == "applies_to" and anchor.is_glob and not anchor.base
            if not (is_precaution or "://" in entry or _is_present(repository, anchor)):
                yield key, entry


def missing_sources(repository: Repository, page: Page) -> list[Drift]:
    """The missing sources, each with what git's history says happened to it."""
    missing = missing_entries(repository, page)
    return [_explain(repository, entry, key) for key, entry in missing]


def is_displaced(repository: Repository, entry: str) -> bool:
    """Whether the entry's files were there once, and all have gone."""
    anchor = Anchor.parse(entry)
    return not locate.exists(repository, anchor) and locate.once_existed(repository, anchor)


def describe_missing(repository: Repository, entry: str) -> str:
    """A phrase that says what is missing: the file, or the symbol in it."""
    anchor = Anchor.parse(entry)
    if locate.exists(repository, anchor):
        return f"{code_span(anchor.path)} no longer has {code_span(anchor.symbol)}"
    return f"{code_span(entry)} {'matches no file' if anchor.is_glob else 'does not exist'}"


def _is_present(repository: Repository, anchor: Anchor) -> bool:
    found = locate.exists(repository, anchor)
    return found and (not anchor.symbol or locate.has_symbol(repository, anchor))


def _explain(repository: Repository, entry: str, key: str) -> Drift:
    anchor, shown = Anchor.parse(entry), code_span(entry)
    if locate.exists(repository, anchor):
        return Drift(entry, f"{describe_missing(repository, entry)}.", key)
    if moved := locate.moved_entry(repository, entry):
        return Drift(entry, f"{shown} has moved to {code_span(moved)}.", key, moved)
    namesake = locate.namesake(repository, anchor)
    hint = f" Is it {code_span(namesake)} now?" if namesake else ""
    if deletion := repository.history.deletion(anchor.path):
        return Drift(entry, f"{shown} was deleted {when(deletion)}.{hint}", key, None, deletion.id)
    if removal := removal_of(repository, anchor.path):
        return Drift(entry, f"{shown} {fate_of_path(removal)}.", key)
    return Drift(entry, f"{describe_missing(repository, entry)}.{hint}", key)
