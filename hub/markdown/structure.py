"""The structure of a markdown text, as CommonMark sees it, with offsets in characters.

pyromark is imported on first use, so that a hook with a warm cache never loads it.
"""

import re
from bisect import bisect
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any

Span = tuple[int, int]

_HTML_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_PERCENT_COMMENT = re.compile(r"^%%[ \t\r]*$.*?(?:%%|\Z)", re.DOTALL | re.MULTILINE)
_NOT_LETTERS = re.compile(r"[\W\d_]+")
_NOT_LINE_END = re.compile(r"[^\r\n]+")


@dataclass(frozen=True, slots=True)
class Heading:
    level: int
    text: str
    start: int
    end: int


@dataclass(slots=True)
class Structure:
    headings: list[Heading] = field(default_factory=list)
    comments: list[Span] = field(default_factory=list)
    quotes: list[Span] = field(default_factory=list)
    code: list[Span] = field(default_factory=list)  # blocks, inline code and math
    # Ordinary links and images: where each stands, and its destination.
    destinations: list[tuple[Span, str]] = field(default_factory=list)
    # The text with code, math and comments blanked out, so offsets still hold.
    visible: str = ""


def scan(text: str, start: int = 0) -> Structure:
    """The structure of `text[start:]`, with offsets into the whole text."""
    found = _parse(text, start)
    found.visible = blank(text, [(0, start), *found.code, *found.comments])
    if "%%" in found.visible:
        hidden = [match.span() for match in _PERCENT_COMMENT.finditer(found.visible)]
        found.visible = blank(found.visible, hidden)
    # An underlined title inside a quotation belongs to the quotation.
    if found.quotes:
        unquoted = blank(text, found.quotes)
        found.headings = [h for h in found.headings if not unquoted[h.start].isspace()]
    return found


def _parse(text: str, start: int) -> Structure:
    body = text[start:]
    locate = _locator(body, start)
    found = Structure()
    heading: list[str] | None = None  # the pieces of the heading that is open
    for event, where in events(body, "TABLES", "MATH", "FOOTNOTES"):
        if isinstance(event, str):
            if heading is not None:
                heading.append(" ")
            continue
        ((kind, value),) = event.items()
        if kind == "Text":
            if heading is not None:
                heading.append(value)
        elif kind == "End":
            if heading is not None and isinstance(value, dict) and "Heading" in value:
                words = " ".join("".join(heading).split())
                found.headings.append(Heading(int(value["Heading"][1]), words, *locate(where)))
                heading = None
        elif kind == "Start":
            tag, detail = unpack(value)
            if tag == "Heading":
                heading = []
            elif tag == "CodeBlock":
                found.code.append(locate(where))
            elif tag == "BlockQuote":
                found.quotes.append(locate(where))
            elif tag == "HtmlBlock":
                found.comments += (m.span() for m in _HTML_COMMENT.finditer(text, *locate(where)))
            elif _has_a_destination(tag, detail):
                found.destinations.append((locate(where), detail["dest_url"]))
        elif kind == "InlineHtml" and value.startswith("<!--"):
            found.comments.append(locate(where))
        elif kind in ("Code", "InlineMath", "DisplayMath", "InlineHtml"):
            first, last = locate(where)
            if kind != "InlineHtml":
                found.code.append((first, last))
            if heading is not None:
                heading.append(text[first:last])
    return found


def item_spans(text: str) -> list[Span]:
    """Where each top-level list item stands, with its marker and all that is nested in it."""
    locate = _locator(text, 0)
    spans, depth = [], 0
    for event, where in events(text, "TABLES"):
        kind, value = unpack(event)
        if kind == "Start":
            if depth == 1 and value == "Item":
                spans.append(locate(where))
            depth += 1
        elif kind == "End":
            depth -= 1
    return spans


def mark_code(lines: Sequence[str]) -> list[tuple[str, bool]]:
    """Each line, and whether it is in a fenced code block. The fences themselves are left out."""
    text = "\n".join(lines)
    if "```" not in text and "~~~" not in text:
        return [(line, False) for line in lines]
    # People put a fence right below `<details>`, where CommonMark wants a blank line first.
    data = text.replace("<", "x").encode(errors="replace")
    starts = [0, *(found.end() for found in re.finditer(b"\n", data))]

    def lines_at(where: Any) -> range:
        return range(bisect(starts, where["start"]) - 1, bisect(starts, where["end"] - 1))

    fenced: set[int] = set()
    code: set[int] = set()
    is_open = False
    for event, where in events(data.decode()):
        kind, value = unpack(event)
        if kind == "Text" and is_open:
            code.update(lines_at(where))
        elif is_open := kind == "Start" and _is_fenced(value):
            fenced.update(lines_at(where))
    return [(line, n in code) for n, line in enumerate(lines) if n in code or n not in fenced]


def _is_fenced(tag: Any) -> bool:
    name, detail = unpack(tag)
    return name == "CodeBlock" and detail != "Indented"


def words_of(text: str) -> str:
    """The text without white space and markup, so that a formatter cannot change it.

    Seals are hashes of this: its result for a given text must never change.
    """
    import pyromark

    parts = []
    for kind, value in map(unpack, pyromark.events(text, options=_options("TABLES"))):
        if kind in ("Text", "Code", "Html", "InlineHtml"):
            parts.append(value)
        elif kind == "Start":
            tag, detail = unpack(value)
            if _has_a_destination(tag, detail):
                parts.append(detail["dest_url"])
    return "".join("".join(parts).split())


def reads_the_same(first: str, second: str) -> bool:
    """Whether two texts differ by no more than what a formatter changes."""
    if first == second:
        return True
    # Comparing the links and the letters first spares most real changes a parse.
    if first.replace("\\", "").count("[[") != second.replace("\\", "").count("[["):
        return False
    same_letters = _NOT_LETTERS.sub("", first) == _NOT_LETTERS.sub("", second)
    return same_letters and words_of(first) == words_of(second)


def blank(text: str, spans: Iterable[Span]) -> str:
    """The text with these spans turned to spaces, line ends kept."""
    parts, done = [], 0
    for start, end in sorted(spans):
        if end > done:
            start = max(start, done)
            parts += [text[done:start], _NOT_LINE_END.sub(_spaces, text[start:end])]
            done = end
    return "".join([*parts, text[done:]])


def _spaces(run: re.Match[str]) -> str:
    return " " * (run.end() - run.start())


def events(text: str, *extensions: str) -> Iterator[tuple[Any, Any]]:
    """The parser's events, each with its range in bytes. An extension is named as in `TABLES`."""
    import pyromark

    return iter(pyromark.events_with_range(text, options=_options(*extensions)))


@cache
def _options(*extensions: str) -> Any:
    from pyromark import Options

    return Options(sum(Options[f"ENABLE_{name}"] for name in extensions))


def unpack(tagged: Any) -> tuple[str, Any]:
    """The parser gives a bare name, or a one-key dictionary from the name to its details."""
    return (tagged, None) if isinstance(tagged, str) else next(iter(tagged.items()))


def _has_a_destination(tag: str, detail: Any) -> bool:
    """An autolink has none apart from its text."""
    return tag in ("Link", "Image") and detail["link_type"] not in ("Autolink", "Email")


def _locator(body: str, shift: int) -> Callable[[Any], Span]:
    """Turns the parser's byte ranges into character spans."""
    if body.isascii():
        return lambda where: (where["start"] + shift, where["end"] + shift)
    data = body.encode()
    byte = character = 0

    def locate(where: Any) -> Span:
        # Ranges come nearly in order, so counting from the last one keeps this linear.
        nonlocal byte, character
        start, end = where["start"], where["end"]
        if start >= byte:
            character += len(data[byte:start].decode())
        else:
            character -= len(data[start:byte].decode())
        byte = start
        return character + shift, character + shift + len(data[start:end].decode())

    return locate
