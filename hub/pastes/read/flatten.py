"""Flattens an item of a JSON export into cells that are named by their paths: `user.login`."""

import json
import re
from collections import defaultdict
from typing import Any, NamedTuple

from hub.pastes.read.rich_text import Node, is_rich_text, read_rich_text

Path = tuple[str, ...]

# Jira, JSON:API and GraphQL keep an item's fields one level down.
_ENVELOPES = ("fields", "attributes", "node")
# GraphQL's keys around a list say nothing, and are left out of a path.
CONNECTIONS = ("nodes", "edges", "node")
# The keys that stand for a whole object, best first: a comment's body, a user's or label's name.
_TEXT_KEYS = ("body", "text", "content", "plain_text", "plain", "markdown", "html", "rendered")
_NAME_KEYS = ("login", "displayName", "display_name", "name", "username", "email", "label", "value")
_TIME_KEYS = ("seconds", "_seconds", "$date")
_STANDS_FOR = ("body", *_NAME_KEYS, *_TEXT_KEYS[1:], *_TIME_KEYS)
_HALF_CHARACTER = re.compile("[\ud800-\udfff]")


class Flat(NamedTuple):
    cells: dict[Path, str]
    rich: set[Path]  # the cells that were rich text


def flatten(item: Node) -> Flat:
    """Return a cell for each key of the item, and for each path below it that has a value.

    The elements of a list share a path. An object's own cell holds its body or its name.
    """
    parts: dict[Path, list[str]] = defaultdict(list)
    paragraphs: set[Path] = set()
    rich: set[Path] = set()

    def add(path: Path, value: Any) -> list[str]:
        """Add a value's cells, and return the texts that stand for it."""
        if isinstance(value, list):
            return [text for element in value for text in add(path, element)]
        if isinstance(value, dict):
            return add_object(path, value)
        if not value or not isinstance(value, str):
            return []
        parts[path].append(value)
        return [value]

    def add_object(path: Path, value: Node) -> list[str]:
        if is_rich_text(value):
            unread: list[Node] = []
            rich.add(path)
            texts = add(path, read_rich_text(value, unread))
            add((*path, "unread"), [json.dumps(node, ensure_ascii=False) for node in unread])
            return texts
        # `tags.tags` and `comment.comments` are one list each.
        same = (*CONNECTIONS, path[-1], f"{path[-1]}s")
        below = {key: add(path if key in same else (*path, key), value[key]) for key in value}
        if inner := [text for key in same for text in below.get(key, ())]:
            return inner
        key = next((key for key in _STANDS_FOR if below.get(key)), "")
        if key in _TEXT_KEYS:
            paragraphs.add(path)
        return add(path, below.get(key) if key else None)

    for key, value in _unwrapped(item).items():
        parts.setdefault((key,), [])
        add((key,), value)
    paragraphs |= rich | {path for path in parts if path[-1] in _TEXT_KEYS}
    cells = {
        path: whole_characters(("\n\n" if path in paragraphs else ", ").join(texts))
        for path, texts in parts.items()
    }
    return Flat(cells, rich)


def cells_of_release_1(item: Node) -> dict[str, str]:
    """Return the cells that release 1.0 read, by which the pages that it made are recognised."""

    def name_of(value: Any) -> str:
        if isinstance(value, dict):
            value = next((value[key] for key in ("body", *_NAME_KEYS) if value.get(key)), None)
        return value if isinstance(value, str) else ""

    def cell(value: Any) -> str:
        parts = value if isinstance(value, list) else [value]
        joint = "\n\n" if any(isinstance(one, dict) and "body" in one for one in parts) else ", "
        return whole_characters(joint.join(filter(None, map(name_of, parts))))

    return {key: cell(value) for key, value in _unwrapped(item).items()}


def whole_characters(text: str) -> str:
    """Replace the half characters that JSON's escapes can spell."""
    return text if text.isascii() else _HALF_CHARACTER.sub("\ufffd", text)


def _unwrapped(item: Node) -> Node:
    for envelope in _ENVELOPES:
        if isinstance(inner := item.get(envelope), dict):
            item = {key: value for key, value in item.items() if key != envelope} | inner
    return item
