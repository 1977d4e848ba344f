"""Markdown as plain text: what a reader of the rendered page would see.

Links become their labels. Images, comments and HTML tags for layout go. Markup that people
rarely mean as markup stays as written: `List<T>`, `__init__.py`, `2*3*4`, `src/**/a/**/b`.
"""

import re
from collections.abc import Container, Iterator
from typing import Any

from hub.markdown.escape import one_line, shorten
from hub.markdown.structure import events, unpack

_INLINE_MARKUP = re.compile(r"[\\`*\[<&]|(?<![^\W_])_")
_LAYOUT = re.compile(
    r"<!--.*?(?:-->|\Z)|</?(?P<name>a|b|i|em|strong|kbd|code|span|sub|sup|img|video)"
    r"(?:\s[^<>]*+)?/?>"
    r"|(?P<gap></?(?:p|br|div|pre|details|summary|h[1-6])(?:\s[^<>]*+)?/?>)",
    re.DOTALL,
)
# A star right after a word or a dot, a glob, or a name such as `__init__`.
_NOT_EMPHASIS = re.compile(rb"(?<=[A-Za-z0-9.])\*[^*].*|(?<=/)\*++[/.].*|__[a-z0-9_]+__", re.DOTALL)
_CLOSING_TAG = re.compile(r"</(\w+)>")
_NOT_PROSE = ("Heading", "Table", "CodeBlock")
_OPENING = 3000  # characters: enough to get past a table or a code block
_INLINE_TAGS = ("Emphasis", "Strong", "Link", "Image")
_MARK_WIDTHS = {"Emphasis": 1, "Strong": 2}
_PUNCTUATION = tuple(".:;,!?。：；，！？")


def plain_line(markdown: str, *, keep_code: bool = False) -> str:
    """A title, a table cell or a sentence. A `1.`, `>` or `#` at its start is part of the text.

    With `keep_code`, inline code keeps its backticks.
    """
    line = one_line(markdown)
    if not _INLINE_MARKUP.search(line):
        return line
    # After a word, nothing can open a block.
    return "".join(text for text, _ in _Reader(f"a {line}", keep_code=keep_code).blocks())[2:]


def plain_text(markdown: str) -> str:
    """Any amount of markdown as one line, with semicolons between the items of a list."""
    line = ""
    for text, follows_item_edge in _Reader(markdown).blocks():
        line += "; " if line and follows_item_edge and not line.endswith(_PUNCTUATION) else " "
        line += text
    return line.lstrip()


def opening_prose(markdown: str, longest: int) -> str:
    """The start of a text as one line, without headings, tables and code. Dots separate items."""
    line = ""
    for text, follows_item_edge in _Reader(markdown[:_OPENING], left_out=_NOT_PROSE).blocks():
        line += " · " if line and follows_item_edge and not line.endswith((":", "：")) else " "
        line += text
        if len(line) > longest + 1:
            break
    return shorten(line, longest)


def undecorated(markdown: str) -> str:
    """One line without its emphasis, images and link addresses.

    Every other character stays as written: code, tags, entities and backslashes.
    """
    if not _INLINE_MARKUP.search(markdown):
        return markdown
    # After a word, nothing can open a block.
    source = f"a {markdown}".encode(errors="replace")
    cuts = [(0, 2)]
    for event, where in events(source.decode()):
        kind, value = unpack(event)
        tag, start, end = unpack(value)[0] if kind == "Start" else "", where["start"], where["end"]
        if tag == "Image":
            cuts.append((start, end))
        elif tag == "Link" and (address := source.rfind(b"](", start, end)) > 0:
            cuts += [(start, start + 1), (address, end)]
        elif tag in _MARK_WIDTHS and not _NOT_EMPHASIS.fullmatch(source, start, end):
            cuts += [(start, start + _MARK_WIDTHS[tag]), (end - _MARK_WIDTHS[tag], end)]
    kept, done = [], 0
    for start, end in sorted(cuts):
        kept.append(source[done:start])
        done = max(done, end)
    return b"".join([*kept, source[done:]]).decode()


class _Reader:
    def __init__(
        self, markdown: str, *, keep_code: bool = False, left_out: Container[str] = ()
    ) -> None:
        self._source = markdown.encode(errors="replace")
        self._keep_code = keep_code
        self._left_out = left_out
        self._closed_tags = set(_CLOSING_TAG.findall(markdown))

    def blocks(self) -> Iterator[tuple[str, bool]]:
        """The text of each block, and whether a list item starts or ends just before it."""
        pieces: list[str] = []
        follows_item_edge = False
        done = 0  # the end of the last element that was replaced as a whole
        for event, where in events(self._source.decode(), "TABLES", "WIKILINKS", "TASKLISTS"):
            kind, value = unpack(event)
            start, end = where["start"], where["end"]
            if kind not in ("Start", "End"):
                if start >= done:
                    pieces.append(self._leaf(kind, value, start, end))
                continue
            tag, detail = unpack(value)
            if tag not in _INLINE_TAGS:
                if pieces and (text := one_line("".join(pieces))):
                    yield text, follows_item_edge
                    follows_item_edge = False
                pieces = []
                follows_item_edge |= tag == "Item"
            if kind == "Start" and start >= done:
                whole = self._in_place_of(tag, detail, start, end)
                if whole is not None:
                    pieces.append(whole)
                    done = end

    def _leaf(self, kind: str, value: str, start: int, end: int) -> str:
        if kind == "Code" and self._keep_code:
            return self._source[start:end].decode()
        if kind == "InlineHtml":
            return self._without_layout(value)
        return value if kind in ("Text", "Code") else " "

    def _in_place_of(self, tag: str, detail: Any, start: int, end: int) -> str | None:
        """The text for a whole element. None if it is read piece by piece."""
        if tag in self._left_out:
            return ""
        if tag == "Image" and unpack(detail["link_type"])[0] != "WikiLink":
            return ""
        if tag == "HtmlBlock":
            from html import unescape

            return unescape(self._without_layout(self._source[start:end].decode()))
        if tag in ("Emphasis", "Strong") and _NOT_EMPHASIS.fullmatch(self._source, start, end):
            return self._source[start:end].decode()
        return None

    def _without_layout(self, html: str) -> str:
        def replacement(tag: re.Match[str]) -> str:
            # A bare tag that is never closed is a word, as in "enter <code>".
            if tag[0] == f"<{tag['name']}>" and tag["name"] not in self._closed_tags:
                return tag[0]
            return " " if tag["gap"] else ""

        return _LAYOUT.sub(replacement, html)
