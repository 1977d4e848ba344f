"""The parts of a page that people mark with a heading or with a label, as in `**Why:** …`."""

import re
from typing import TYPE_CHECKING

from hub.markdown.escape import one_line, unescaped

if TYPE_CHECKING:
    from hub.markdown.document import Document

_BULLET = re.compile(r"^(?:[-*+]|\d{1,9}[.)]|#{1,6}|>) +(?:\[[ xX]\] )?", re.MULTILINE)
_NEXT_ITEM = re.compile(r"(?<![.:;,!?\s])\n(?=(?:[-*+]|\d{1,9}[.)]) )")
# A blank line, another label, or a heading.
_END_OF_PART = re.compile(r"(?m)\n[ \t\r]*\n|^(?:[-*+] )?\*\*[^*\n]{1,40}(?::\*\*|\*\*:)|^#")
_DECORATION = re.compile(r"(?<!\\)(?:\*\*|`+|\[\[|\]\])")


def part(document: "Document", *names: str) -> str:
    """The text under the first of these names that the page has, in either form."""
    for name in names:
        if text := document.section(name) or labelled(document.own_text, name):
            return text
    return ""


def labelled(text: str, name: str) -> str:
    """The paragraph that a label opens, up to the next label."""
    label = rf"^(?:[-*+] )?(?:\*\*|__)?{re.escape(name)}(?::(?:\*\*|__)?|(?:\*\*|__):)\s*+"
    opening = re.search(label, text, re.MULTILINE | re.IGNORECASE)
    return _END_OF_PART.split(text[opening.end() :], maxsplit=1)[0].strip() if opening else ""


def spoken(markdown: str) -> str:
    """Markdown as one line of plain words. The items of a list are joined by semicolons."""
    lines = "\n".join(map(one_line, markdown.split("\n")))
    items = _BULLET.sub("", _NEXT_ITEM.sub(";\n", lines))
    return one_line(unescaped(_DECORATION.sub("", items)))
