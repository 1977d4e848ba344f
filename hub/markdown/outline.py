"""The parts of a text as other tools mark them: headings, bold labels and list items."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from hub.markdown.escape import one_line, prose, unescaped
from hub.markdown.structure import scan
from hub.markdown.tables import table_cells

_BOLD_LABEL = re.compile(r"^\*\*([^*\n]{1,60}?)(?::\*\*|\*\*( \([^()\n]{1,40}\))?:)[ \t]*", re.M)
_ITEM = re.compile(r"^ ?(?:[-*+]|\d{1,3}[.)])[ \t]+", re.MULTILINE)
_LINK = re.compile(r"!?\[([^\[\]]*)\]\([^()]*\)|\[\[(?:[^\[\]|]*\|)?([^\[\]]*)\]\]")
_NOT_WORDS = re.compile(r"^(?:#.*|[-=*_ ]*)$", re.MULTILINE)


class Section(NamedTuple):
    heading: str
    text: str


def sections(text: str, level: int = 2) -> tuple[str, list[Section]]:
    """What stands before the first heading of this level or above, and each one's section."""
    headings = [heading for heading in scan(text).headings if heading.level <= level]
    starts = [*(heading.start for heading in headings), len(text)]
    found = [
        Section(heading.text, trimmed(text[heading.end : end]))
        for heading, end in zip(headings, starts[1:], strict=True)
    ]
    return trimmed(text[: starts[0]]), found


def labelled(text: str) -> tuple[str, list[Section]]:
    """The same, for parts that open with `**Label:**`."""
    visible = scan(text).visible
    labels = [found for found in _BOLD_LABEL.finditer(text) if visible[found.start()] == "*"]
    starts = [*(label.start() for label in labels), len(text)]
    found = [
        Section(label[1] + (label[2] or ""), trimmed(text[label.end() : end]))
        for label, end in zip(labels, starts[1:], strict=True)
    ]
    return trimmed(text[: starts[0]]), found


def under_headings(text: str, headings: Mapping[str, str]) -> str:
    """The text with these bold labels turned into headings. The keys are in lower case."""
    visible = scan(text).visible

    def heading(label: re.Match[str]) -> str:
        name = headings.get(label[1].lower()) if visible[label.start()] == "*" else None
        if not name:
            return label[0]
        gap = "" if text.endswith("\n\n", 0, label.start()) else "\n"
        rest = "" if text.startswith("\n\n", label.end()) else "\n"
        return f"{gap}## {name}{rest}" + ("" if text.startswith("\n", label.end()) else "\n")

    return trimmed(_BOLD_LABEL.sub(heading, text))


def joined_sections(lead: str, parts: list[Section]) -> str:
    blocks = (f"## {heading}\n\n{prose(text)}".rstrip() for heading, text in parts)
    return "\n\n".join(filter(None, [lead, *blocks]))


def items(text: str) -> list[str]:
    """The top-level list items of a text, each with the lines that continue it."""
    return [trimmed(item) for item in _ITEM.split(text)[1:]]


def table_rows(text: str) -> list[list[str]]:
    """The cells of each row, the header first."""
    rows = (table_cells(line) for line in text.split("\n") if line.lstrip().startswith("|"))
    return [row for row in rows if "".join(row).strip("-: ")]


def plain(markdown: str) -> str:
    """One line of markdown as words, for a title or a value."""
    text = _LINK.sub(lambda link: link[1] or link[2] or "", one_line(markdown))
    return unescaped(text.replace("**", "")).strip()


def says_something(text: str) -> bool:
    """Whether it holds more than headings, rules and blank lines."""
    return bool(_NOT_WORDS.sub("", text).strip())


def trimmed(text: str) -> str:
    """Without blank lines at its ends. The first line keeps its indent, which may mean code."""
    return re.sub(r"\A(?:[ \t]*\n)+", "", text).rstrip()


def fenced(text: str, language: str = "") -> str:
    ticks = "`" * max(3, max(map(len, re.findall("`+", text)), default=0) + 1)
    return f"{ticks}{language}\n{text.strip()}\n{ticks}"
