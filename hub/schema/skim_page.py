"""A fast parser for the pages that have only simple markup, as most do.

It returns what the full parser would, or None; a property test checks that they agree.
Frontmatter lines repeat from page to page, so each distinct line is parsed once.
"""

import re
from functools import lru_cache
from typing import Any, NamedTuple

from hub.common.names import page_name_of
from hub.errors import InputError
from hub.markdown.document import Document
from hub.markdown.links import Link, wikilinks_in
from hub.markdown.view_markers import find_regions
from hub.schema.fields import LINK_KEYS, is_known, read_field, required_keys
from hub.schema.model import NO_SCHEMA, Schema
from hub.schema.page import Page
from hub.schema.parse_page import ParsedPage, parse_document

_OPENING = "---\n"
_LARGEST = 100_000
_SHAPE = re.compile(
    r"---\n(?P<block>(?:[a-z_]+: \S[^\n]*\n)+)---\n+# (?P<title>[^\s#][^\n#&*_\[\\]*)\n"
)
# Whatever could hide a link, make one, or end a line in another way.
_SIGNS = b"$\t\r\0"
_LONGER_SIGNS = ("~~~", "%%", "](", "]:", "    ")
# Two kinds of markup are let through: a view's marker on a line of its own, and simple code spans.
_VIEW_MARKER = re.compile(r"\n\n(<!-- hub:(?:view|end) [\w-]+ -->)(?=\n)")
_CODE_SPAN = re.compile(r"`(?<![`\\]`)[^`\n\[\]|\\]+`(?!`)")
_PLAIN_LINE = re.compile(r"([a-z_]+): ([A-Za-z0-9](?:[A-Za-z0-9 ./:-]*[A-Za-z0-9])?)")
_ONE_LINK = re.compile(r'([a-z_]+): \["(\[\[[a-z0-9-]+\]\])"\]')


class _Entry(NamedTuple):
    key: str
    value: Any
    links: list[Link]


def skim(path: str, data: bytes, schema: Schema) -> ParsedPage | None:
    if len(data) > _LARGEST or any(map(data.__contains__, _SIGNS)):
        return None
    try:
        text = data.decode()
    except UnicodeDecodeError:
        return None
    shape = _SHAPE.match(text)
    if not shape or any(map(text.__contains__, _LONGER_SIGNS)):
        return None
    markers = [found.span(1) for found in _VIEW_MARKER.finditer(text)] if "<" in text else []
    if "<" in text and text.count("<") != len(markers):
        return None
    if "`" in text and "`" in _CODE_SPAN.sub("", text):
        return None
    meta: dict[str, Any] = {}
    links: list[Link] = []
    shift = 0  # from where a line was parsed, just below the fence, to where it stands
    for number, line in enumerate(shape["block"][:-1].split("\n"), 2):
        entry = _entry(line)
        if entry is None or entry.key in meta:
            return None
        meta[entry.key] = entry.value
        for target, anchor, kind, _, start, end, key, _ in entry.links:
            links.append(Link(target, anchor, kind, number, start + shift, end + shift, key))
        shift += len(line) + 1
    if not _is_sound(meta, schema):
        return None
    # As in `parse_document`, the links under hub's own keys come first.
    links.sort(key=lambda link: link.key not in LINK_KEYS and link.key != "readiness")
    links += wikilinks_in(text, text, shape.end("block"))
    if markers:
        views = [range(view.start, view.end) for view in find_regions(text, markers).whole.values()]
        links = [k._replace(in_view=True) if any(k.start in v for v in views) else k for k in links]
    title = " ".join(shape["title"].split())
    return ParsedPage(
        Page(page_name_of(path), path, meta["type"], meta["status"], title, meta), links, []
    )


def _is_sound(meta: dict[str, Any], schema: Schema) -> bool:
    kind = schema.types.get(meta.get("type", ""))
    if kind is None or meta.get("status") not in kind.statuses:
        return False
    return all(key in meta for key in required_keys(kind))


@lru_cache(4096)
def _entry(line: str) -> _Entry | None:
    """None for a line that has a problem, or whose meaning depends on the rest of the page."""
    key = line.partition(":")[0]
    if key == "kind":
        return None
    if (plain := _PLAIN_LINE.fullmatch(line)) and key not in LINK_KEYS and plain[2] != "null":
        try:
            return _Entry(key, read_field(key, plain[2]) if is_known(key) else plain[2], [])
        except InputError:
            return None
    if (listed := _ONE_LINK.fullmatch(line)) and key in LINK_KEYS:
        text = f"{_OPENING}{line}"
        links = [link._replace(key=key) for link in wikilinks_in(text, text, text.index('"'))]
        return _Entry(key, read_field(key, [listed[2]]), links)
    if "&" in line or "|" in line or ">" in line:
        return None
    reading = parse_document(Document(f"{_OPENING}{line}\n{_OPENING}"), NO_SCHEMA)
    if list(reading.page.meta) != [key] or any(p.rule != "missing-field" for p in reading.problems):
        return None
    return _Entry(key, reading.page.meta[key], reading.links)
