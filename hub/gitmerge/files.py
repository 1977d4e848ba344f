"""Merge one file of a hub: frontmatter by key, logs and views by line, and prose as git does."""

import re
from collections.abc import Mapping
from pathlib import Path

from hub.common.dates import readings
from hub.common.decode import fold_line_ends
from hub.gitmerge.handoff import with_newer_handoff
from hub.gitmerge.lines import Merged, merge_listing, merge_log, merge_text
from hub.markdown.document import Document
from hub.markdown.values import Value, plain_key
from hub.markdown.view_markers import padded
from hub.schema.fields import LIST_KEYS, read_field

_LATER_WINS = ("last_updated", "last_refreshed", "review_by")
# A seal covers these, so two versions of such a list cannot be combined.
_SEALED_LISTS = ("alternatives", "supersedes")
_LOG = re.compile(r"(?:^|/)(?:wiki|brain)/(?:log(?:\.[^/]*)?\.md|[^/]*\.txt)$")
_FULL_LIST = "<!-- hub:list"


def merge_file(
    path: str, base: bytes, ours: bytes, theirs: bytes, *, top: Path = Path()
) -> tuple[bytes, bool]:
    """The merged bytes, in our encoding and line ends, and whether no conflict is left.

    `path` starts in the folder `top`.
    """
    mine = Document.read(ours, path)
    texts = (Document.read(data, path).text for data in (base, ours, theirs))
    sides = [Document(fold_line_ends(text), path) for text in texts]
    text, is_clean = _merge_by_kind(path, *with_newer_handoff(top / path, *sides))
    return mine.spliced(0, len(mine.text), text).to_bytes(), is_clean


def _merge_by_kind(path: str, base: Document, ours: Document, theirs: Document) -> Merged:
    sides = (base, ours, theirs)
    if _LOG.search(path):
        return merge_log(base.text, ours.text, theirs.text)
    if "lists/" in path and _FULL_LIST in ours.text:
        return Merged(merge_listing(base.text, ours.text, theirs.text))
    if any(side.frontmatter.error for side in sides):
        return merge_text(base.text, ours.text, theirs.text)
    head, body = _merge_frontmatter(*sides), merge_text(*_bodies_with_merged_views(*sides))
    return Merged(head.text + body.text, head.is_clean and body.is_clean)


def _merge_frontmatter(base: Document, ours: Document, theirs: Document) -> Merged:
    for_us = _merge_values(base.values, ours.values, theirs.values)
    for_them = _merge_values(base.values, theirs.values, ours.values)
    disputed = [key for key in for_us | for_them if not _agree(for_us.get(key), for_them.get(key))]
    by_line = merge_text(*map(_head, (base, ours, theirs)))
    if by_line.is_clean and not disputed and _has_exactly(Document(by_line.text), for_us):
        return by_line
    settled: dict[str, Value | None] = {**dict.fromkeys(ours.values), **for_us}
    merged = _with_their_comments(ours.with_values(settled), base, theirs)
    if not disputed:
        return Merged(_head(merged))
    other = merged.with_values({key: for_them.get(key) for key in disputed})
    # An ancestor that differs from both at each disputed key makes git mark exactly those lines.
    ancestor = merged.with_values(dict.fromkeys(disputed, "?"))
    return merge_text(_head(ancestor), _head(merged), _head(other))


def _merge_values(
    base: Mapping[str, Value], ours: Mapping[str, Value], theirs: Mapping[str, Value]
) -> dict[str, Value]:
    """Merge frontmatter key by key. Where the two sides disagree, ours wins."""
    merged = {
        key: _merge_value(key, base.get(key), ours.get(key), theirs.get(key))
        for key in {**ours, **theirs}
    }
    return {key: value for key, value in merged.items() if value is not None}


def _merge_value(
    key: str, base: Value | None, ours: Value | None, theirs: Value | None
) -> Value | None:
    if theirs in (base, ours):
        return ours
    if ours == base:
        return theirs
    if isinstance(ours, dict) or isinstance(theirs, dict):
        sides = [side or {} for side in (base, ours, theirs)]
        maps = [side for side in sides if isinstance(side, dict)]
        return _merge_values(*maps) if len(maps) == len(sides) else ours
    is_list = plain_key(key) in LIST_KEYS or isinstance(ours, list) or isinstance(theirs, list)
    if is_list and plain_key(key) not in _SEALED_LISTS and not isinstance(base, dict):
        old, mine, other = (_items(key, side) for side in (base, ours, theirs))
        kept = [item for item in mine if item in other or item not in old]
        return [*kept, *(item for item in other if item not in old and item not in mine)]
    if plain_key(key) in _LATER_WINS and isinstance(ours, str) and isinstance(theirs, str):
        return max(ours, theirs, key=readings)
    return ours


def _agree(first: Value | None, second: Value | None) -> bool:
    """Whether two results are equal, apart from the order of a list's items."""
    if isinstance(first, list) and isinstance(second, list):
        return sorted(map(repr, first)) == sorted(map(repr, second))
    return first == second


def _items(key: str, value: Value | None) -> list[Value]:
    if isinstance(value, list):
        return value
    if not value:
        return []
    return list(read_field(plain_key(key), value)) if plain_key(key) in LIST_KEYS else [value]


def _has_exactly(document: Document, values: dict[str, Value]) -> bool:
    return document.values == values and len(document.frontmatter.root.keys) == len(values)


def _with_their_comments(merged: Document, base: Document, theirs: Document) -> Document:
    comments = re.findall(r"(?m)(?:^|(?<=\s))# .*", _head(theirs))
    known = _head(base) + _head(merged)
    new = [f"{comment}\n" for comment in comments if comment not in known]
    return merged.spliced(merged.fences.end, merged.fences.end, "".join(new))


def _head(document: Document) -> str:
    return document.text[: document.body_start]


def _bodies_with_merged_views(base: Document, ours: Document, theirs: Document) -> list[str]:
    """The three bodies, with each view already merged, so that only prose can conflict."""
    sides = [base, ours, theirs]
    for name in ours.regions.whole.keys() & theirs.regions.whole.keys():
        content = merge_listing(*(side.view(name) or "" for side in sides))
        sides = [_with_exact_view(side, name, content) for side in sides]
    return [side.body for side in sides]


def _with_exact_view(document: Document, view: str, content: str) -> Document:
    """Replace a view's text exactly. `with_view` would keep a view that is only rewrapped."""
    region = document.regions.whole.get(view)
    return document.spliced(*region.inside, padded(content)) if region else document
