"""The format of an export's row in `raw/`: a few labelled lines, its text, and other fields."""

import re
from collections.abc import Mapping, Sequence

_HEADING = re.compile(r"(?:(?:Title|Author|Date|Rating|NPS|Copy): .*\n)+(?:\n|\Z)")
_LABEL = re.compile(r"\n\n.*:\n")
_OTHER_FIELDS = "\n[Other fields]\n"


def with_heading(facts: Mapping[str, object], text: str) -> str:
    heading = "\n".join(f"{label}: {fact}" for label, fact in facts.items() if fact)
    return "\n\n".join(filter(None, [heading, text])) + "\n"


def numbered(raw: str, copy: int) -> str:
    """Add a `Copy:` line to a row that is identical to an earlier row."""
    return f"Copy: {copy}\n" + ("" if _HEADING.match(raw) else "\n") + raw


def without_heading(raw: str) -> str:
    """Return the text alone, without the lines above it and the other fields below it."""
    row, found, _ = raw.rpartition(_OTHER_FIELDS)
    row = row if found else raw
    heading = _HEADING.match(row)
    return row[heading.end() :] if heading else row


def texts_in(raw: str) -> str:
    """Return the text and the other fields, without their labels."""
    _, found, others = raw.rpartition(_OTHER_FIELDS)
    return without_heading(raw) + (_LABEL.sub("\n", f"\n{others}") if found else "")


def facts_in(raw: str) -> dict[str, str]:
    """Return the value of each labelled line, by label, except for `Copy:`."""
    heading = _HEADING.match(raw)
    lines = (line.partition(": ") for line in (heading[0] if heading else "").split("\n"))
    return {label: fact for label, _, fact in lines if fact and label != "Copy"}


def with_other_fields(raw: str, fields: Sequence[tuple[str, str]]) -> str:
    """Add texts that are kept with the row but are no part of its identity, such as comments."""
    if not fields and _OTHER_FIELDS not in raw:
        return raw
    rest = "".join(f"\n{name}:\n{text}\n" for name, text in fields)
    # The last such line is the one that counts, so no field may contain it.
    return raw + _OTHER_FIELDS + rest.replace(_OTHER_FIELDS, f"\n {_OTHER_FIELDS[1:]}")


def row_itself(raw: bytes) -> bytes:
    """Return a row without its other fields, which may change from one export to the next."""
    row, found, _ = raw.rpartition(_OTHER_FIELDS.encode())
    return row if found else raw
