"""Find the paths and symbols that a page names and the project does not have."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from hub.codebase import locate
from hub.codebase.anchors import Anchor
from hub.codebase.repository import Repository
from hub.markdown.escape import code_span
from hub.schema.page import Page, list_of
from hub.store.snapshot import Snapshot

if TYPE_CHECKING:
    from hub.markdown.document import Document

SOURCE_KEYS = ("code", "applies_to")

_PATH = re.compile(r"[\w@.][\w@.\[\]()*+/-]{2,200}(?:::[\w.$]++(?:\(\))?|:\d++)?")
_EXTENSION = re.compile(r"\.[A-Za-z]\w{0,7}$")
_PLANS = ("implementation", "handoff", "milestone")  # They name files that are still to come.


@dataclass(frozen=True)
class Drift:
    """A path or symbol that a page names and the project lacks."""

    entry: str
    message: str
    key: str = ""  # The frontmatter key that holds the entry. Empty if the prose does.
    line: int = 0  # Set only for an entry in the prose.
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
    return [_explain(repository, entry, key=key) for key, entry in missing]


def describe_missing(repository: Repository, entry: str) -> str:
    """A phrase that says what is missing: the file, or the symbol in it."""
    anchor = Anchor.parse(entry)
    if locate.exists(repository, anchor):
        return f"{code_span(anchor.path)} no longer has {code_span(anchor.symbol)}"
    return f"{code_span(entry)} {'matches no file' if anchor.is_glob else 'does not exist'}"


def missing_paths(repository: Repository, page: Page, document: "Document") -> Iterator[Drift]:
    """Yield the missing paths in backticks in the prose, outside quotations and code blocks."""
    seen = set()
    for start, end in document.structure.code:
        entry = document.own_text[start:end].strip("` ")
        is_quoted = any(first <= start < last for first, last in document.structure.quotes)
        if is_quoted or entry in seen or not _PATH.fullmatch(entry):
            continue
        seen.add(entry)
        anchor = Anchor.parse(entry)
        looks_like_file = bool(_EXTENSION.search(anchor.path))
        if not (looks_like_file or "/" in entry) or _is_present(repository, anchor):
            continue
        # Skip `and/or` and `~/.config`, but report a file in a folder that the project has.
        top, slash, _ = anchor.path.partition("/")
        is_ours = looks_like_file and slash and repository.under(top) and not anchor.is_glob
        if _ever_existed(repository, anchor) or (is_ours and page.type not in _PLANS):
            yield _explain(repository, entry, line=document.line_of(start))


def _is_present(repository: Repository, anchor: Anchor) -> bool:
    found = locate.exists(repository, anchor)
    return found and (not anchor.symbol or locate.has_symbol(repository, anchor))


def _ever_existed(repository: Repository, anchor: Anchor) -> bool:
    return locate.once_existed(repository, anchor) or locate.exists(repository, anchor)


def _explain(repository: Repository, entry: str, key: str = "", line: int = 0) -> Drift:
    anchor, shown = Anchor.parse(entry), code_span(entry)
    if locate.exists(repository, anchor):
        return Drift(entry, f"{describe_missing(repository, entry)}.", key, line)
    if moved := locate.moved_entry(repository, entry):
        return Drift(entry, f"{shown} has moved to {code_span(moved)}.", key, line, moved)
    namesake = locate.namesake(repository, anchor)
    hint = f" Is it {code_span(namesake)} now?" if namesake else ""
    if deletion := repository.history.deletion(anchor.path):
        when = f"in {deletion.id[:7]} on {deletion.date}" if deletion.id else "in the working tree"
        return Drift(entry, f"{shown} was deleted {when}.{hint}", key, line, None, deletion.id)
    return Drift(entry, f"{describe_missing(repository, entry)}.{hint}", key, line)
