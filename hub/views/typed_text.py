"""Finds text that someone typed between a view's markers, among the lines that hub wrote."""

import re

from hub.markdown.lines import BULLET

# A formatter may have escaped the brackets, or wrapped a paragraph.
_GENERATED = re.compile(
    rf"{BULLET} (?:\\?\[\\?\[|`)"  # an item that opens with a link or a path
    r"|\|"  # a row
    r"|[_*]No(?:ne)?\b.*[_*]$"  # the placeholder of an empty view
    r"|The open and the newest\.|.*\blist\\?\]\\?\]$"  # the link to a full list
    r"|Source:(?: [`\[]|$)|\[.*design\.md\)$"  # the source of a drafted decision
    r"|[<=>]{7}"  # git's conflict markers
)
# A line, with the blank and the indented lines below it.
_PIECE = re.compile(r"\S.*(?:\n(?!\S).*)*\n?")
_ITEM = re.compile(rf"{BULLET} ")


def typed_into(shown: str, content: str, *, has_plain_items: bool) -> str:
    """The lines of a view that hub cannot have written. `content` is what it should show."""
    wanted = set(content.split("\n"))
    typed: list[str] = []
    is_typed = False
    # From the bottom up, because a heading belongs to whoever wrote what is under it.
    for piece in reversed(_PIECE.findall(shown)):
        line = piece.partition("\n")[0]
        if not line.startswith("## "):
            is_typed = not (_GENERATED.match(line) or (has_plain_items and _ITEM.match(line)))
        if is_typed and line not in wanted:
            typed.append(piece)
    return "".join(reversed(typed)).strip()
