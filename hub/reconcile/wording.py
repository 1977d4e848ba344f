"""Lists in messages."""

from collections.abc import Sequence

from hub.pages.wording import joined


def some_of(phrases: Sequence[str], most: int) -> str:
    """`a, b and 3 more`."""
    rest = [f"{len(phrases) - most:,} more"] if phrases[most:] else []
    return joined([*phrases[:most], *rest])
