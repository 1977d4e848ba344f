"""Markdown as plain text: what a reader of the rendered page would see.

Links become their labels. Images, comments and HTML tags for layout go. Markup that people
rarely mean as markup stays as written: `List<T>`, `__init__.py`, `2*3*4`, `src/**/a/**/b`.
"""

import re
from typing import Any

from hub.markdown.escape import one_line
from hub.markdown.structure import events, unpack

_INLINE_MARKUP = re.compile(r"[\\`*\[<&]|(?<![^\W_])_")
_LAYOUT = re.compile(
    r"<!--.*?(?:-->|\Z)|</?(?P<name>a|b|i|em|strong|kbd|code|span|sub|sup|img|video)"
    r"(?:\s[^<>]*+)?/?>"
    r"|(?P<gap></?(?:p|br|div|pre|details|summary|h[1-6])(?:\s[^<>]*+)?/?>)",
    re.DOTALL,
)
_NOT_EMPHASIS = re.compile(rb"(?<=[A-Za-z0-9])\*[^*].*|(?<=/)\*++[/.].*|__[a-z0-9_]+__", re.DOTALL)
_INLINE_TAGS = ("Emphasis", "Strong", "Link", "Image")
_PUNCTUATION = tuple(".:;,!?。：；，！？")


def plain_line(markdown: str, *, keep_code: bool = False) -> str:
    """A title, a table cell or a sentence. A `1.`, `>` or `#` at its start is part of the text.

    With `keep_code`, inline code keeps its backticks.
    """
    line = one_line(markdown)
    if not _INLINE_MARKUP.search(line):
        return line
    # After a word, nothing can open a block.
    return "".join(_Blocks(f"a {line}", keep_code).texts)[2:]


def plain_text(markdown: str, between_items: str = "; ") -> str:
    """Any amount of markdown as one line. An item that ends in punctuation gets no semicolon."""
    blocks = _Blocks(markdown, keep_code=False)
    parts: list[str] = []
    for place, text in enumerate(blocks.texts):
        if parts:
            is_closed = between_items.startswith(_PUNCTUATION) and parts[-1].endswith(_PUNCTUATION)
            parts.append(between_items if place in blocks.item_edges and not is_closed else " ")
        parts.append(text)
    return "".join(parts)


class _Blocks:
    """The plain text of each paragraph, heading, table cell and code block."""

    def __init__(self, markdown: str, keep_code: bool) -> None:
        self.texts: list[str] = []
        self.item_edges: set[int] = set()  # the blocks before which a list item starts or ends
        self._source = markdown.encode(errors="replace")
        self._keep_code = keep_code
        self._closed_tags = set(re.findall(r"</(\w+)>", markdown))
        self._pieces: list[str] = []
        self._hidden_until = 0  # the end of a span whose events add nothing
        for event, where in events(self._source.decode(), "TABLES", "WIKILINKS", "TASKLISTS"):
            if where["start"] >= self._hidden_until:
                self._read(*unpack(event), where["start"], where["end"])
        self._end_block()

    def _read(self, kind: str, value: Any, start: int, end: int) -> None:
        if kind == "Text":
            self._pieces.append(value)
        elif kind == "Code":
            self._pieces.append(self._source[start:end].decode() if self._keep_code else value)
        elif kind == "InlineHtml":
            self._pieces.append(self._without_layout(value))
        elif kind in ("Start", "End"):
            tag, detail = unpack(value)
            if tag not in _INLINE_TAGS:
                self._end_block()
            if tag == "Item":
                self.item_edges.add(len(self.texts))
            if kind == "Start" and (text := self._in_place_of(tag, detail, start, end)) is not None:
                self._pieces.append(text)
                self._hidden_until = end
        else:
            self._pieces.append(" ")

    def _in_place_of(self, tag: str, detail: Any, start: int, end: int) -> str | None:
        """The text for a whole element. None if it is read piece by piece."""
        if tag == "Image" and unpack(detail["link_type"])[0] != "WikiLink":
            return ""
        if tag == "HtmlBlock":
            from html import unescape

            return unescape(self._without_layout(self._source[start:end].decode())) + " "
        if tag in ("Emphasis", "Strong") and _NOT_EMPHASIS.fullmatch(self._source, start, end):
            return self._source[start:end].decode()
        return None

    def _end_block(self) -> None:
        if text := one_line("".join(self._pieces)):
            self.texts.append(text)
        self._pieces = []

    def _without_layout(self, html: str) -> str:
        def replacement(tag: re.Match[str]) -> str:
            # A bare tag that is never closed is a word, as in "enter <code>".
            if tag[0] == f"<{tag['name']}>" and tag["name"] not in self._closed_tags:
                return tag[0]
            return " " if tag["gap"] else ""

        return _LAYOUT.sub(replacement, html)
