"""Prose says "last Tuesday" or the like, outside a quotation. It is wrong within days."""

import re
from collections.abc import Iterator

from hub.findings import WARNING, Fault
from hub.lint.rule import Rule
from hub.lint.subject import PageText
from hub.markdown.escape import one_line
from hub.schema.page import is_sealed, text_of

_SPAN = "(?:day|week|month|year|sprint|quarter)s?"
_RELATIVE = re.compile(
    r"(?<![\w/-])(?:yesterday|tomorrow|tonight|the other day|earlier today"
    r"|(?<!the )(?<!its )(?<!very )(?<!each )(?:last|next|this(?: past| coming)?)\s+"
    r"(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day|week(?:end)?|month|year|quarter|sprint"
    r"|night|morning|afternoon|evening)"
    rf"|(?:\d+|an?|one|two|three|four|five|six|(?:a )?few|several)\s+{_SPAN}\s+(?:ago|from now)"
    r")(?![\w/-])",
    re.IGNORECASE,
)
# The full pattern is slow, and most pages have none of its words.
_HINTS = (
    *("last ", "next ", "this ", "yesterday", "tomorrow", "tonight", "other day", "today"),
    *(" ago", " from now"),
)


def relative_dates(text: str) -> list[re.Match[str]]:
    lowered = text.lower().replace("\n", " ").replace("\r", " ")
    return list(_RELATIVE.finditer(text)) if any(hint in lowered for hint in _HINTS) else []


def check(source: PageText) -> Iterator[Fault]:
    if is_sealed(source.page) or not relative_dates(source.text):
        return
    # What a page repeats from its paste is a quotation, with or without the marks.
    pasted = _paste_of(source).lower()
    for found in relative_dates(source.document.assertions):
        phrase = one_line(found[0])
        if phrase.lower() not in pasted:
            message = f"'{phrase}' means another day each time it is read"
            yield source.fault(found.start(), message, "Write the date, as YYYY-MM-DD.", phrase)


def _paste_of(source: PageText) -> str:
    """A handoff's raw record is no paste: it has the same author."""
    raw = text_of(source.page, "raw")
    if not raw or source.page.type == "handoff":
        return ""
    return one_line((source.snapshot.peek(raw) or b"").decode(errors="ignore"))


RULE = Rule("relative-date", WARNING, on_page=check)
