"""The paths and symbols that a page names and the project no longer has."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from hub.codebase import locate
from hub.codebase.anchors import Anchor
from hub.codebase.repository import Repository
from hub.pages.document import Document
from hub.pages.escaping import code_span
from hub.schema.page import Page, list_of

SOURCE_KEYS = ("code", "applies_to")

_PATH = re.compile(r"[\w@.][\w@.\[\]()*+/-]{2,200}(?:::[\w.$]++(?:\(\))?|:\d++)?")
_EXTENSION = re.compile(r"\.[A-Za-z]\w{0,7}$")
_NOT_BUILT_YET = ("planned", "in-progress", "proposed", "draft")


@dataclass(frozen=True)
class Drift:
    entry: str
    message: str
    key: str = ""  # The frontmatter key that holds the entry. Empty for one in the prose.
    line: int = 0  # Of one in the prose.
    moved_to: str | None = None
    deleted_in: str | None = None  # A commit's id, which is empty for the working tree.


def missing_sources(repository: Repository, page: Page) -> Iterator[Drift]:
    """A page about future work may name files that are still to come."""
    for key in SOURCE_KEYS:
        for entry in list_of(page, key):
            anchor = Anchor.parse(entry)
            if _is_sound(repository, anchor) or "://" in entry:
                continue
            is_due = page.status != "planned" and not (key == "applies_to" and anchor.is_glob)
            if is_due or _has_vanished(repository, anchor):
                yield _explained(repository, entry, key=key)


def missing_paths(repository: Repository, page: Page, document: Document) -> Iterator[Drift]:
    """The paths in backticks in a page's own words. Quotations and code blocks don't count."""
    seen = set()
    for start, end in document.structure.code:
        entry = document.own_text[start:end].strip("` ")
        is_quoted = any(first <= start < last for first, last in document.structure.quotes)
        if is_quoted or entry in seen or not _PATH.fullmatch(entry):
            continue
        seen.add(entry)
        anchor = Anchor.parse(entry)
        looks_like_file = bool(_EXTENSION.search(anchor.path))
        if not (looks_like_file or "/" in entry) or _is_sound(repository, anchor):
            continue
        # `and/or` and `~/.config` are no files of ours. A file in one of our folders should be.
        top, slash, _ = anchor.path.partition("/")
        is_ours = looks_like_file and slash and repository.under(top) and not anchor.is_glob
        if _has_vanished(repository, anchor) or (is_ours and page.status not in _NOT_BUILT_YET):
            yield _explained(repository, entry, line=document.line_of(start))


def _is_sound(repository: Repository, anchor: Anchor) -> bool:
    found = locate.exists(repository, anchor)
    return found and (not anchor.symbol or locate.has_symbol(repository, anchor))


def _has_vanished(repository: Repository, anchor: Anchor) -> bool:
    return locate.once_existed(repository, anchor) or locate.exists(repository, anchor)


def _explained(repository: Repository, entry: str, key: str = "", line: int = 0) -> Drift:
    anchor, shown = Anchor.parse(entry), code_span(entry)
    if locate.exists(repository, anchor):
        message = f"{code_span(anchor.path)} no longer has {code_span(anchor.symbol)}."
        return Drift(entry, message, key, line)
    if moved := locate.moved_entry(repository, entry):
        return Drift(entry, f"{shown} has moved to {code_span(moved)}.", key, line, moved)
    namesake = locate.namesake(repository, anchor)
    hint = f" Is it {code_span(namesake)} now?" if namesake else ""
    if deletion := repository.history.deletion(anchor.path):
        when = f"in {deletion.id[:7]} on {deletion.date}" if deletion.id else "in the working tree"
        return Drift(entry, f"{shown} was deleted {when}.{hint}", key, line, None, deletion.id)
    state = "matches no file" if anchor.is_glob else "does not exist"
    return Drift(entry, f"{shown} {state}.{hint}", key, line)
