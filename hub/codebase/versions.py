"""Parse and compare version specifications, as package managers and people write them."""

import re
from typing import NamedTuple

Version = tuple[int, ...]

_CLAUSE = re.compile(
    r"(~>|~=|[<>!=]=?=?|[\^~])?\s{0,3}v?(?<![\d.])(\d{1,9}(?:\.\d{1,9}){0,5})(\+(?!\w))?"
)
_PRERELEASE = re.compile(r"(?<=\d)(?:[-+][A-Za-z]|-\d{8}|[A-Za-z])[\w.+-]*")
_ALTERNATIVES = re.compile(r"\|+|/|\bor\b")
_LONGEST_SPECIFICATION = 200
_ENDLESS = (10**10,)


class Range(NamedTuple):
    """From `low` up to, but not including, `high`."""

    low: Version
    high: Version


def ranges(specification: str) -> list[Range]:
    """The version ranges that a specification allows. Empty for `latest`, `*` and the like."""
    text = _PRERELEASE.sub("", specification[:_LONGEST_SPECIFICATION])
    if ":" in text or "$" in text:  # A URL, a path or a variable.
        return []
    found = []
    for alternative in _ALTERNATIVES.split(text.replace(" - ", " <=")):
        clauses = [_clause(*parts) for parts in _CLAUSE.findall(alternative) if parts[0] != "!="]
        if " <=" in alternative and clauses[1:]:
            clauses[0] = Range(clauses[0].low, _ENDLESS)
        if clauses:
            found.append(Range(max(c.low for c in clauses), min(c.high for c in clauses)))
    return found


def is_range(specification: str) -> bool:
    return specification.lstrip().startswith(("<", ">", "^", "~"))


def agree(locked: str, declared: str) -> bool:
    """Whether a manifest's specification is compatible with the locked version."""
    wanted, asked = ranges(locked), ranges(declared)
    if not wanted or not asked:
        return True
    return any(
        _holds(mine, theirs.low) or (not is_range(locked) and _holds(theirs, mine.low))
        for mine in wanted
        for theirs in asked
    )


def _holds(span: Range, version: Version) -> bool:
    return span.low <= version < span.high


def _clause(operator: str, number: str, plus: str) -> Range:
    version = tuple(int(part) for part in number.split("."))
    low = _trimmed(version)
    if plus or operator.startswith(">"):
        return Range(low, _ENDLESS)
    if operator.startswith("<"):
        return Range((), low if operator == "<" else _after(version))
    return Range(low, _after(version[: _fixed_parts(operator, version)]))


def _fixed_parts(operator: str, version: Version) -> int:
    """How many leading parts of the version the operator keeps fixed."""
    match operator:
        case "^":
            return next((place for place, part in enumerate(version, 1) if part), len(version))
        case "~":
            return 2
        case "~>" | "~=":
            return max(1, len(version) - 1)
    return len(version)


def _after(prefix: Version) -> Version:
    return (*prefix[:-1], prefix[-1] + 1)


def _trimmed(version: Version) -> Version:
    """Without trailing zeros, so that 2.0 and 2 compare as equal."""
    return _trimmed(version[:-1]) if version and not version[-1] else version
