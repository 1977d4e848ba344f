"""List markers and headings, for a caller that has one line and no text to parse.

A line cannot show that it is inside a code block: `structure.mark_code` tells that.
"""

import re
from typing import NamedTuple

# For a caller that builds a larger pattern. Neither has a group, or the space that follows it.
BULLET = r"[-*+]"
LIST_MARKER = rf"(?:{BULLET}|[0-9]{{1,9}}[.)])"

_ITEM = re.compile(rf"([ \t]*+)({LIST_MARKER})[ \t]++(?:\[([ xX])\](?:[ \t]++|$))?")
_HEADING = re.compile(r" {0,3}(#{1,6})(?:[ \t]++|$)")
_MARKERS = re.compile(rf"(?:[ \t]*+(?:>|(?:{LIST_MARKER}|#{{1,6}})[ \t]))*+")


class ListItem(NamedTuple):
    text: str  # without the marker and the checkbox
    indent: int
    is_numbered: bool
    is_ticked: bool | None  # None if it has no checkbox


class HeadingLine(NamedTuple):
    level: int
    text: str


def list_item(line: str) -> ListItem | None:
    """The list item that the line opens, at any depth."""
    found = _ITEM.match(line)
    if not found:
        return None
    indent, marker, box = found.groups()
    return ListItem(line[found.end() :], len(indent), len(marker) > 1, box != " " if box else None)


def heading_line(line: str) -> HeadingLine | None:
    """The `#` heading that the line is. Its text is as written, less any closing `#`s."""
    found = _HEADING.match(line := line.rstrip())
    if not found:
        return None
    text = line[found.end() :]
    unclosed = text.rstrip("#")
    return HeadingLine(len(found[1]), text if unclosed[-1:].strip() else unclosed.rstrip())


def without_markers(line: str) -> str:
    """The line without the marks of the quotes, list items or heading that it opens."""
    return _MARKERS.sub("", line, count=1).lstrip()
