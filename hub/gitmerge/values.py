"""Frontmatter, merged key by key."""

from collections.abc import Mapping

from hub.common.dates import readings
from hub.markdown.values import Value, plain_key
from hub.schema.fields import LIST_KEYS, read_field

_LATER_WINS = ("last_updated", "last_refreshed", "review_by")
# A seal covers these, so two versions of one cannot be blended.
_SEALED_LISTS = ("alternatives", "supersedes")


def merge_values(
    base: Mapping[str, Value], ours: Mapping[str, Value], theirs: Mapping[str, Value]
) -> dict[str, Value]:
    """Where the two sides disagree, this has ours."""
    merged = {
        key: _merge(key, base.get(key), ours.get(key), theirs.get(key))
        for key in {**ours, **theirs}
    }
    return {key: value for key, value in merged.items() if value is not None}


def _merge(key: str, base: Value | None, ours: Value | None, theirs: Value | None) -> Value | None:
    if theirs in (base, ours):
        return ours
    if ours == base:
        return theirs
    if isinstance(ours, dict) or isinstance(theirs, dict):
        sides = [side or {} for side in (base, ours, theirs)]
        maps = [side for side in sides if isinstance(side, dict)]
        return merge_values(*maps) if len(maps) == len(sides) else ours
    is_list = plain_key(key) in LIST_KEYS or isinstance(ours, list) or isinstance(theirs, list)
    if is_list and plain_key(key) not in _SEALED_LISTS and not isinstance(base, dict):
        old, mine, other = (_items(key, side) for side in (base, ours, theirs))
        kept = [item for item in mine if item in other or item not in old]
        return [*kept, *(item for item in other if item not in old and item not in mine)]
    if plain_key(key) in _LATER_WINS and isinstance(ours, str) and isinstance(theirs, str):
        return max(ours, theirs, key=readings)
    return ours


def agree(first: Value | None, second: Value | None) -> bool:
    """Whether two results differ only in the order of a list, which depends on who goes first."""
    if isinstance(first, list) and isinstance(second, list):
        return sorted(map(repr, first)) == sorted(map(repr, second))
    return first == second


def _items(key: str, value: Value | None) -> list[Value]:
    if isinstance(value, list):
        return value
    if not value:
        return []
    return list(read_field(plain_key(key), value)) if plain_key(key) in LIST_KEYS else [value]
