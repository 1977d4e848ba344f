"""Phrases such as "last Tuesday", which mean another day each time they are read."""

import re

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
