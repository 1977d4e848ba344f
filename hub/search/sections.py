"""Cuts a project document into sections and passages that know their lines."""

import re
from bisect import bisect
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from hub.markdown.escape import printable
from hub.markdown.frontmatter_bounds import frontmatter_bounds
from hub.markdown.lines import list_item
from hub.markdown.structure import blank, scan
from hub.search.passages import ENOUGH, LONGEST_HEADING, RULE, pieces

if TYPE_CHECKING:
    from hub.text.redaction import Trace

# A longer section is cut, so that no entry of the index is slow to score.
_LONGEST_SECTION = 4000
_FENCE = re.compile(r"\s*(?:```|~~~)")
_WEB_TARGET = re.compile(r"\((?<=\]\()https?://[^\s()]*+\)")


class Block(NamedTuple):
    """A paragraph, a list item or a table row, as one line. A long one comes in sentences."""

    line: int
    text: str


class Section(NamedTuple):
    headings: tuple[str, ...]  # Its own comes last, after those above it.
    blocks: list[Block]

    @property
    def passages(self) -> list[Block]:
        """The blocks, joined until each passage is long enough to hold an answer."""
        found: list[Block] = []
        for block in self.blocks:
            if found and len(found[-1].text) < ENOUGH:
                block = Block(found[-1].line, f"{found.pop().text} {block.text}")
            found.append(block)
        return found


def sections_of(text: str, redacted: Sequence["Trace"] = ()) -> list[Section]:
    """The sections that have text. Credentials are masked, and comments are left out."""
    text = _WEB_TARGET.sub("", masked(printable(text), redacted))
    body = frontmatter_bounds(text).body
    structure = scan(text, body)
    hidden = [(0, body), *structure.comments, *((h.start, h.end) for h in structure.headings)]
    lines = blank(text, hidden).split("\n")
    starts = [0, *(found.end() for found in re.finditer("\n", text))]
    firsts = [0, *(bisect(starts, heading.start) - 1 for heading in structure.headings)]
    above: dict[int, str] = {}
    found: list[Section] = []
    for heading, first, end in zip(
        [None, *structure.headings], firsts, [*firsts[1:], len(lines)], strict=True
    ):
        if heading:
            above = {level: name for level, name in above.items() if level < heading.level}
            above[heading.level] = heading.text[:LONGEST_HEADING]
        blocks = _blocks(lines[first:end], first + 1)
        found += (Section(tuple(above.values()), part) for part in _in_parts(blocks))
    return found


def masked(text: str, redacted: Sequence["Trace"] = ()) -> str:
    """The text without credentials and redacted words. Every line keeps its number."""
    from hub.text.secrets import find_secrets

    masks = [(start, end, f"[masked {kind}]") for kind, start, end in find_secrets(text)]
    masks += [(start, end, mask) for trace in redacted for mask, start, end in trace.find(text)]
    parts, done = [], 0
    for start, end, mask in sorted(masks):
        parts += [text[done:start], mask, "\n" * text.count("\n", max(start, done), end)]
        done = max(done, end)
    return "".join([*parts, text[done:]])


def _in_parts(blocks: Iterable[Block]) -> Iterator[list[Block]]:
    part: list[Block] = []
    length = 0
    for block in blocks:
        if length >= _LONGEST_SECTION:
            yield part
            part, length = [], 0
        part.append(block)
        length += len(block.text)
    if part:
        yield part


def _blocks(lines: list[str], first: int) -> Iterator[Block]:
    for start, block in _line_groups(lines, first):
        whole = " ".join(block)
        if len(whole) <= 2 * ENOUGH:
            yield Block(start, whole)
            continue
        ends, done = [0], 0
        for line in block:
            ends.append(ends[-1] + len(line) + 1)
        for piece in pieces(whole):
            done = max(done, whole.find(piece, done))
            yield Block(start + bisect(ends, done) - 1, piece)
            done += len(piece)


def _line_groups(lines: list[str], first: int) -> Iterator[tuple[int, list[str]]]:
    block: list[str] = []
    for number, line in enumerate([*lines, ""], first):
        line = " ".join(line.lstrip("> ").split())
        is_empty = not line or RULE.fullmatch(line) or _FENCE.match(line)
        if block and (is_empty or line[0] == "|" or list_item(line)):
            yield number - len(block), block
            block = []
        if not is_empty:
            block.append(line)
