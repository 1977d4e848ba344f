"""How a row is kept in `raw/`: a few labelled lines, then its text."""

import re
from collections.abc import Mapping

_HEADING = re.compile(r"(?:(?:Title|Author|Date|Rating|NPS|Copy): .*\n)+(?:\n|\Z)")


def with_heading(facts: Mapping[str, object], text: str) -> str:
    heading = "\n".join(f"{label}: {fact}" for label, fact in facts.items() if fact)
    return "\n\n".join(filter(None, [heading, text])) + "\n"


def numbered(raw: str, copy: int) -> str:
    """Sets apart a row that says just what an earlier one said."""
    return f"Copy: {copy}\n" + ("" if _HEADING.match(raw) else "\n") + raw


def without_heading(raw: str) -> str:
    heading = _HEADING.match(raw)
    return raw[heading.end() :] if heading else raw


def facts_in(raw: str) -> dict[str, str]:
    """By label. A copy's number is no fact about the row."""
    lines = (line.partition(": ") for line in raw.removesuffix(without_heading(raw)).split("\n"))
    return {label: fact for label, _, fact in lines if fact and label != "Copy"}
