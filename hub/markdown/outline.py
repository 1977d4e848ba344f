"""The parts of a text: sections under headings, paragraphs under labels, list items and rows."""

import re
from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

from hub.markdown.escape import prose
from hub.markdown.lines import BULLET, LIST_MARKER
from hub.markdown.structure import Span, item_spans, scan
from hub.markdown.tables import table_cells

if TYPE_CHECKING:
    from hub.markdown.document import Document

# For a caller that builds a larger pattern: `**Why:**`, `__Why__:` or `**Status** (May):`.
BOLD_LABEL = (
    r"(?P<bold>\*\*|__)(?P<label>[^*\n]{1,60}?)"
    r"(?::(?P=bold)|(?P=bold)(?P<remark> \([^()\n]{1,40}\))?:)"
)

_LABEL = re.compile(rf"^{BOLD_LABEL}[ \t]*", re.MULTILINE)
# A blank line, another label, or a heading.
_END_OF_LABELLED = re.compile(rf"(?m)\n[ \t\r]*\n|^(?:{BULLET} )?{BOLD_LABEL}|^#{{1,6}}\s")
_MARKER = re.compile(rf"\A\s*+{LIST_MARKER}[ \t]*")
_ROW = re.compile(r"^[ \t]*+\|.*\n?", re.MULTILINE)
_NOT_WORDS = re.compile(r"^(?:#.*|[-=*_ ]*)$", re.MULTILINE)


class Section(NamedTuple):
    heading: str
    text: str


def sections(text: str, level: int = 2) -> tuple[str, list[Section]]:
    """The text before the first heading of this level or above, and each heading's section."""
    headings = [h for h in scan(text).headings if h.level <= level]
    return _cut(text, [(h.text, h.start, h.end) for h in headings])


def labelled_sections(text: str) -> tuple[str, list[Section]]:
    """The text before the first `**Label:**`, and each label's text up to the next label."""
    return _cut(text, [(m["label"] + (m["remark"] or ""), *m.span()) for m in _labels(text)])


def labelled_text(text: str, name: str) -> str:
    """The paragraph that this label opens, up to the next label. The label need not be bold."""
    label = rf"^(?:{BULLET} )?(?:\*\*|__)?{re.escape(name)}(?::(?:\*\*|__)?|(?:\*\*|__):)\s*+"
    opening = next(iter(_outside_code(re.compile(label, re.MULTILINE | re.IGNORECASE), text)), None)
    if not opening:
        return ""
    rest = text[opening.end() :]
    end = _END_OF_LABELLED.search(rest)
    return rest[: end.start() if end else None].strip()


def part(document: "Document", *names: str) -> str:
    """The text under the first of these names that the page has as a heading or as a label."""
    for name in names:
        if text := document.section(name) or labelled_text(document.own_text, name):
            return text
    return ""


def under_headings(text: str, headings: Mapping[str, str]) -> str:
    """The text with these bold labels turned into headings. The keys are in lower case."""
    parts, done = [], 0
    for label in _labels(text):
        if name := headings.get(label["label"].lower()):
            start, end = label.span()
            above = "" if text.endswith("\n\n", 0, start) else "\n"
            line_ends = sum(text.startswith(ends, end) for ends in ("\n", "\n\n"))
            parts += [text[done:start], f"{above}## {name}", "\n" * (2 - line_ends)]
            done = end
    return trimmed("".join([*parts, text[done:]]))


def joined_sections(lead: str, parts: list[Section]) -> str:
    blocks = (f"## {heading}\n\n{prose(text)}".rstrip() for heading, text in parts)
    return "\n\n".join(filter(None, [lead, *blocks]))


def items(text: str) -> list[str]:
    """The top-level list items, each without its marker and with all that is nested in it."""
    return [trimmed(_MARKER.sub("", text[start:end])) for start, end in item_spans(text)]


def table_rows(text: str) -> list[list[str]]:
    """The cells of each row, the header first."""
    rows = (table_cells(line[0]) for line in _outside_code(_ROW, text))
    return [row for row in rows if "".join(row).strip("-: ")]


def around_items(text: str) -> str:
    """What `items` leaves out of the text."""
    return _around(text, item_spans(text))


def around_rows(text: str) -> str:
    """What `table_rows` leaves out of the text."""
    return _around(text, [line.span() for line in _outside_code(_ROW, text)])


def says_something(text: str) -> bool:
    """Whether the text holds more than headings, rules and blank lines."""
    return bool(_NOT_WORDS.sub("", text).strip())


def trimmed(text: str) -> str:
    """Without blank lines at its ends. The first line keeps its indent, which may mean code."""
    return re.sub(r"\A(?:[ \t]*\n)+", "", text).rstrip()


def _labels(text: str) -> list[re.Match[str]]:
    return _outside_code(_LABEL, text)


def _outside_code(pattern: re.Pattern[str], text: str) -> list[re.Match[str]]:
    """The matches that are not in code or in a comment."""
    found = list(pattern.finditer(text))
    visible = scan(text).visible if found else ""
    return [match for match in found if visible[match.start() : match.end()].strip()]


def _around(text: str, spans: list[Span]) -> str:
    lead, below = _cut(text, [("", *span) for span in spans])
    return "\n\n".join(filter(None, [lead, *(section.text for section in below)]))


def _cut(text: str, marks: list[tuple[str, int, int]]) -> tuple[str, list[Section]]:
    """Cuts a text at marks, each of which is a name, a start and an end."""
    starts = [*(start for _, start, _ in marks), len(text)]
    found = [
        Section(name, trimmed(text[end:following]))
        for (name, _, end), following in zip(marks, starts[1:], strict=True)
    ]
    return trimmed(text[: starts[0]]), found
