"""The format of an export's row in `raw/`: a few labelled lines, then the row's text."""

import re
from collections.abc import Mapping

_HEADING = re.compile(r"(?:(?:Title|Author|Date|Rating|NPS|Copy): .*\n)+(?:\n|\Z)")


def with_heading(facts: Mapping[str, object], text: str) -> str:
    heading = "\n".join(f"{label}: {fact}" for label, fact in facts.items() if fact)
    return "\n\n".join(filter(None, [heading, text])) + "\n"


def numbered(raw: str, copy: int) -> str:
    """Add a `Copy:` line to a row that is identical to an earlier row."""
    return f"Copy: {copy}\n" + ("" if _HEADING.match(raw) else "\n") + raw


def without_heading(raw: str) -> str:
    heading = _HEADING.match(raw)
    return raw[heading.end() :] if heading else raw


def facts_in(raw: str) -> dict[str, str]:
    """Return the value of each labelled line, by label, except for `Copy:`."""
    lines = (line.partition(": ") for line in raw.removesuffix(without_heading(raw)).split("\n"))
    return {label: fact for label, _, fact in lines if fact and label != "Copy"}
