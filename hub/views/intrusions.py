"""Words that someone typed between a view's markers, told from the lines that hub wrote there."""

import re

# A formatter may have escaped the brackets, or wrapped a paragraph.
_GENERATED = re.compile(
    r"[-*+] (?:\\?\[\\?\[|`)"  # an item that opens with a link or a path
    r"|\||## "  # a row or a heading
    r"|[_*]No.*[_*]$"  # the placeholder of an empty view
    r"|The open and the newest\.|.*\blist\\?\]\\?\]$"  # the way to a full list
    r"|Source:|\[.*design\.md\)$"  # the way back from a drafted decision
    r"|[<=>]{7}"  # git's markers
)
_ITEM = re.compile(r"[-*+] ")


def typed_into(shown: str, content: str, *, has_plain_items: bool) -> str:
    """The lines of a view that hub cannot have written. `content` is what it should show."""
    wanted = set(content.split("\n"))
    typed, is_typed = [], False
    for line in shown.split("\n"):
        # A blank or an indented line goes with the one above.
        if line[:1].strip():
            is_ours = _GENERATED.match(line) or (has_plain_items and _ITEM.match(line))
            is_typed = not is_ours and line not in wanted
        if is_typed:
            typed.append(line)
    return "\n".join(typed).strip()
