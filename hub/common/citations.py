"""Cites a passage from outside the hub. Commands that only print one need not load the index."""

from collections.abc import Mapping
from typing import Any

_SHORT_ID = 10


def citation_of(found: Mapping[str, Any]) -> str:
    """`file:line` or the commit, for an item of `documents` in the JSON output."""
    if "commit" in found:
        return f"commit {found['commit'][:_SHORT_ID]}"
    return f"{found['file']}:{found['line']}"
