"""Cuts a text into passages for the search index, and a passage down to an excerpt for results.

A passage is short enough to read at a glance, and long enough to hold an answer.
"""

import re
from collections.abc import Iterator

from hub.markdown.lines import heading_line
from hub.search.terms import index_terms, read_query

# In characters, since not every script has spaces: about 55 words of English.
ENOUGH = 300
_ENOUGH_BEFORE_A_HEADING = 80
_LONGEST_PIECE = 600
LONGEST_HEADING = 200
_EXCERPT_LENGTH = 200
_EXCERPT_LEAD = 50

_QUOTE_MARKS = re.compile(r"^(?: {0,3}>)+ ?", re.MULTILINE)
# Roughly a sentence: up to a full stop, or to a line break that does more than wrap the text.
_PIECE = re.compile(r"(?:[^.!?。！？\n]++|[.!?]++(?!\s)|\n(?=[a-z]))*+[.!?。！？]*+")
RULE = re.compile(r"[-=*_|:\s]{3,}")
_WORD = re.compile(r"(\w+)")


def passages(markdown: str) -> list[str]:
    """The passages, each as one line. A heading opens its text; an empty section is left out."""
    found: list[str] = []
    current = ""
    for heading, text in _sections(markdown):
        if len(current) >= _ENOUGH_BEFORE_A_HEADING:
            found.append(current)
            current = ""
        for piece in pieces(text):
            if len(current) >= ENOUGH:
                found.append(current)
                current = ""
            current = " ".join(filter(None, [current, heading and f"{heading}:", piece]))
            heading = ""
    return [*found, current] if current else found


def excerpt(passage: str, query: str) -> list[tuple[str, bool]]:
    """The parts around the first match, each with whether it matches."""
    wanted = set(read_query(query).terms)

    def matches(word: str) -> bool:
        return not wanted.isdisjoint(index_terms(word))

    first = next((word.start() for word in _WORD.finditer(passage) if matches(word[0])), 0)
    start, end = _window(passage, first)
    shown = ("…" if start else "") + passage[start:end] + ("…" if end < len(passage) else "")
    return [(part, matches(part)) for part in _WORD.split(shown) if part]


def _sections(markdown: str) -> Iterator[tuple[str, str]]:
    from hub.markdown.structure import mark_code

    headings: list[str] = []
    lines: list[str] = []
    for line, is_code in mark_code(markdown.splitlines()):
        if not is_code and (found := heading_line(line)):
            if lines:
                yield ": ".join(headings), "\n".join(lines)
            # A heading with only subheadings under it still names them.
            is_parent = not lines and found.level >= 3
            parent = headings[-1:] if is_parent else []
            headings, lines = [*parent, found.text.rstrip(" :")[:LONGEST_HEADING]], []
        elif (lines or line.strip()) and not RULE.fullmatch(line):
            lines.append(line)
    if lines:
        yield ": ".join(headings), "\n".join(lines)


def pieces(text: str) -> Iterator[str]:
    """Yields the sentences, each as one line. A very long one is cut."""
    for found in _PIECE.findall(_QUOTE_MARKS.sub("", text)):
        sentence, start = " ".join(found.split()), 0
        while len(sentence) - start > _LONGEST_PIECE:
            space = sentence.rfind(" ", start + ENOUGH, start + _LONGEST_PIECE)
            end = space + 1 if space > 0 else start + _LONGEST_PIECE
            yield sentence[start:end].rstrip()
            start = end
        if sentence:
            yield sentence[start:]


def _window(passage: str, first: int) -> tuple[int, int]:
    """The excerpt's span: it starts a little before the first match, and is cut at spaces."""
    start = max(0, min(first - _EXCERPT_LEAD, len(passage) - _EXCERPT_LENGTH))
    if start and (space := passage.find(" ", start, first)) >= 0:
        start = space + 1
    end = start + _EXCERPT_LENGTH
    if end < len(passage) and (space := passage.rfind(" ", end - _EXCERPT_LEAD, end)) > 0:
        end = space
    return start, end
