"""The decisions in a change's design.md. OpenSpec names the section and prescribes no form."""

import itertools
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from hub.markdown.lines import heading_line, list_item
from hub.markdown.tables import table_cells
from hub.openspec.grammar import fenced_lines
from hub.openspec.rationale import label_of

_DECISION_WORD = (
    r"(?:decisions?|决策|决定|決定|결정|decyzj[ae]|entscheidung(?:en)?|d[eé]cisi[oó]n(?:e?s)?)"
)
_SECTION_TITLE = re.compile(_DECISION_WORD + r"|\bchoices\b", re.IGNORECASE)
_UNDECIDED = re.compile(r"(?i)^(?:open|pending|deferred|unresolved)\b|\b(?:needed|to make|gates?)$")
_NUMBER = r"\d{1,3}(?:\.\d{1,2})?[a-z]?"
_SEPARATOR = r"(?: ?[:：、]| ?[.)](?!\d)| [-–—] )"
# "Decision 2: ", "Key Design Decision: ", "D7A. "
_NAMED_PREFIX = re.compile(
    rf"(?:(?:\w+ ){{0,2}}(?!decisions){_DECISION_WORD} ?#?"
    rf"(?:D?{_NUMBER}|[a-z一二三四五六七八九十])?"
    rf"{_SEPARATOR}|(?:D|DD|ADR|{_DECISION_WORD} ?)-?{_NUMBER}(?:{_SEPARATOR}| ))\s*+",
    re.IGNORECASE,
)
_NUMBER_PREFIX = re.compile(rf"(?:{_NUMBER}{_SEPARATOR}|\d\.\d{{1,2}} )\s*+")
_BOLD_PARAGRAPH = re.compile(r"\*\*\S")
_BOLD_LEAD = re.compile(r"\*\*(.+?)\*\*[\s:：.—–-]*+(.*)")
_FIRST_SENTENCE = re.compile(r".+?(?:(?<!e\.g)(?<!i\.e)(?<!vs)\.(?= |$)|[。；]|$)")
_TABLE_RULE = re.compile(r"\|? ?:?-{2,}+[-:| ]*+$")
_TITLE_COLUMN = re.compile(_DECISION_WORD + "|topic|question|area|主题", re.IGNORECASE)
_NOTHING = ("none", "n/a", "tbd", "无")


@dataclass(frozen=True)
class Decision:
    title: str  # Without its number.
    body: str
    position: int = 0  # Among the design's decisions, from 0.


class _Line(NamedTuple):
    text: str
    fenced: bool

    @property
    def level(self) -> int:
        heading = None if self.fenced else heading_line(self.text)
        return heading.level if heading and heading.text else 0

    @property
    def form(self) -> str:
        """How the line could open a decision: "numbered", "bullet" or "bold". Else empty."""
        if self.fenced or _is_detail(self.text):
            return ""
        if (item := list_item(self.text)) and item.text and not item.indent:
            return "numbered" if item.is_numbered else "bullet"
        return "bold" if _BOLD_PARAGRAPH.match(self.text) else ""


_Block = list[_Line]  # A heading or list item, then the lines that belong to it.


def parse_decisions(design: str) -> list[Decision]:
    lines = [_Line(*line) for line in fenced_lines(_without_comments(design))]
    found = list(_under_headings(lines)) or list(_labelled_sections(lines))
    titled = ((_clean(title), body.strip().removesuffix("---").strip()) for title, body in found)
    kept = ((title, body) for title, body in titled if title and title.lower() not in _NOTHING)
    return [Decision(title, body, position) for position, (title, body) in enumerate(kept)]


def _without_comments(text: str) -> str:
    """The template's hints are comments at the start of a line."""
    first, *rest = ("\n" + text).split("\n<!--")
    return first + "".join("\n" + part.partition("-->")[2] for part in rest)


def _under_headings(lines: list[_Line]) -> Iterator[tuple[str, str]]:
    for block in _sections(lines, below=1):
        title = _heading(block)
        if _NAMED_PREFIX.match(title):
            yield title, _text(block[1:])
        elif _UNDECIDED.search(title):
            continue
        elif _SECTION_TITLE.search(title):
            yield from _in_section(block[1:], block[0].level)
        else:
            yield from _under_headings(block[1:])


def _labelled_sections(lines: list[_Line]) -> Iterator[tuple[str, str]]:
    """A design with no section of decisions may still mark them, as in `**Decision**: …`."""
    for block in _blocks(lines, lambda line: line.level > 1):
        if any(label_of(line.text) == "choice" for line in block if not line.fenced):
            yield _heading(block), _text(block[1:])


def _in_section(lines: list[_Line], level: int) -> Iterator[tuple[str, str]]:
    if sections := _sections(lines, below=level, skip_labels=True):
        for block in sections:
            inner = [b for b in _sections(block[1:], below=1) if _NAMED_PREFIX.match(_heading(b))]
            yield from ((_heading(each), _text(each[1:])) for each in inner or [block])
    elif items := _items(lines):
        yield from items
    elif rows := list(_table_rows(lines)):
        yield from rows
    elif prose := _text(lines).strip():
        yield _sentence(" ".join(prose.partition("\n\n")[0].split())), prose


def _sections(lines: list[_Line], below: int, skip_labels: bool = False) -> list[_Block]:
    """The blocks under the highest headings that are deeper than level `below`."""

    def counts(line: _Line) -> bool:
        return line.level > below and not (skip_labels and _is_detail(line.text))

    top = min((line.level for line in lines if counts(line)), default=None)
    return _blocks(lines, lambda line: line.level == top and counts(line))


def _items(lines: list[_Line]) -> list[tuple[str, str]]:
    """The section's list or bold paragraphs, whichever form comes first."""
    form = next((line.form for line in lines if line.form), None)
    return [_item(block) for block in _blocks(lines, lambda line: line.form == form)]


def _item(block: _Block) -> tuple[str, str]:
    wrapped = list(itertools.takewhile(_continues, block[1:]))
    first = list_item(block[0].text) or block[0]
    lead = " ".join([first.text, *(line.text.strip() for line in wrapped)])
    rest = _text(block[1 + len(wrapped) :])
    bold = _BOLD_LEAD.match(lead)
    if bold and _clean(bold[1] + ":") and not label_of(lead):
        return bold[1], f"{bold[2]}\n{rest}"
    statement = bold[2] if bold else lead
    return _sentence(statement), f"{statement}\n{rest}"


def _continues(line: _Line) -> bool:
    text = line.text.strip()
    starts_block = list_item(text) or text.startswith("|")
    return bool(text) and not (line.fenced or starts_block or label_of(text))


def _table_rows(lines: list[_Line]) -> Iterator[tuple[str, str]]:
    rows = [line.text.strip() for line in lines if not line.fenced and "|" in line.text]
    if len(rows) < 3 or not _TABLE_RULE.match(rows[1]):
        return
    header = table_cells(rows[0])
    wordy = [at for at, name in enumerate(header) if name.lower() not in ("#", "id", "no", "")]
    named = [at for at in wordy if _TITLE_COLUMN.search(header[at])]
    for row in rows[2:]:
        cells = dict(enumerate(table_cells(row)))
        # A column called Decision may hold only `D1`.
        title = next((at for at in named + wordy if _clean(cells.get(at, "") + ":")), None)
        if title is not None and not _TABLE_RULE.match(row) and row != rows[0]:
            others = [at for at in wordy if at != title and cells.get(at)]
            yield cells[title], "\n\n".join(f"{header[at]}: {cells[at]}" for at in others)


def _blocks(lines: list[_Line], starts: Callable[[_Line], bool]) -> list[_Block]:
    blocks: list[_Block] = []
    for line in lines:
        if starts(line):
            blocks.append([])
        if blocks:
            blocks[-1].append(line)
    return blocks


def _is_detail(line: str) -> bool:
    """Whether the line opens with a label such as `Rationale:`, which starts no new decision."""
    return label_of(line) in ("context", "why", "alternatives", "consequences")


def _heading(block: _Block) -> str:
    heading = heading_line(block[0].text)
    assert heading
    return heading.text


def _text(lines: list[_Line]) -> str:
    return "\n".join(line.text for line in lines)


def _sentence(text: str) -> str:
    sentence = _FIRST_SENTENCE.match(_clean(text))
    return sentence[0] if sentence else ""


def _clean(title: str) -> str:
    title = title.replace("**", "").strip()
    for prefix in (_NUMBER_PREFIX, _NAMED_PREFIX):
        if found := prefix.match(title):
            title = title[found.end() :]
    return title.rstrip(" .:：。；")
