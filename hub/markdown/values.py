"""The type of frontmatter values. It is apart from the parser, which imports YAML."""

from typing import TypeAlias

Value: TypeAlias = str | list["Value"] | dict[str, "Value"]


def plain_key(key: str) -> str:
    """`Last Updated` and `last-updated` are both `last_updated`."""
    return key.strip().lower().replace(" ", "_").replace("-", "_")
