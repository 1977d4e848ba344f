"""Finds where the frontmatter starts and ends. It needs no parser, so it is cheap to import.

CommonMark has no frontmatter. pyromark's extension for it is not used: it misses a block that
is empty or opens with a blank line, and it takes a pair of rules in mid-page for a block.
"""

import re
from typing import NamedTuple

from hub.common.decode import BOM

_OPENING = re.compile(r"---[ \t]*+(?:\r?\n|\Z)")
_CLOSING = re.compile(r"\n---[ \t]*+(?:\r?\n|\Z)")


class Bounds(NamedTuple):
    """Offsets into a page. `text[start:end]` is the YAML, which is empty if there is none."""

    body: int  # where the body starts
    start: int = 0  # just below the opening `---`
    end: int = 0  # where the closing `---` starts
    problem: str = ""

    @property
    def are_present(self) -> bool:
        return self.start > 0


def frontmatter_bounds(text: str) -> Bounds:
    top = len(BOM) if text.startswith(BOM) else 0
    opening = _OPENING.match(text, top)
    if not opening:
        if text.startswith("---\r", top):
            return Bounds(top, problem="its lines end in a bare CR; save it with LF")
        return Bounds(top)
    closing = _CLOSING.search(text, opening.end() - 1)
    if not closing:
        return Bounds(top, problem="the frontmatter has no closing ---")
    return Bounds(closing.end(), opening.end(), closing.start() + 1)


def find_value(page: bytes, key: str, value: bytes) -> re.Match[bytes] | None:
    """Finds a top-level key whose value starts with the pattern `value`, which is group 1.

    It is for the simple values that hub writes itself, where a hook cannot wait for a parser.
    """
    top = len(mark) if page.startswith(mark := BOM.encode()) else 0
    bounds = frontmatter_bounds(page[top:].decode("latin-1"))  # One character for each byte.
    pattern = re.compile(rb"(?m)^%b: *[\"']?(%b)" % (key.encode(), value))
    return pattern.search(page, top + bounds.start, top + bounds.end)


def body_of(text: str) -> str:
    """The text without its frontmatter."""
    return text[frontmatter_bounds(text).body :]
