"""Reads JSON and JSON Lines into a table, as exports and `gh issue list --json` write them."""

import json
import re
from typing import Any

from hub.errors import InputError
from hub.pastes.read.columns import find_columns, has_words
from hub.pastes.read.records import Layout, Row, Table

Item = tuple[str, Any]

# Jira, JSON:API and GraphQL keep an item's fields one level down.
_ENVELOPES = ("fields", "attributes", "node")
_NAME_KEYS = ("login", "displayName", "display_name", "name", "username", "email", "label", "value")
_SPACE = re.compile(r"\s*")
_HALF_CHARACTER = re.compile("[\ud800-\udfff]")
_MOST_KEYS = 1000


def read_json(text: str, name: str, layout: Layout) -> Table | None:
    """Return the items as a table, or None for an object that is no export, like a crash dump."""
    documents = _documents(text, name)
    match documents:
        case [(_, list() as values)]:
            items = _numbered(values)
        case [(_, dict() as whole)]:
            items = _wrapped_items(whole, layout)
            if not items and not layout.columns:
                return None
            items = items or documents
        case _ if all(isinstance(value, list) for _, value in documents):
            # `gh api --paginate` prints an array for each page of results.
            items = _numbered([value for _, values in documents for value in values])
        case _:
            items = documents
    return _to_table(name, items)


def _documents(text: str, name: str) -> list[Item]:
    """Return every top-level value with its line. One loop serves both JSON and JSON Lines."""
    decoder = json.JSONDecoder(strict=False, parse_int=str, parse_float=str)
    documents: list[Item] = []
    counted, end, line = 0, 0, 1
    while (start := _skip_space(text, end)) < len(text):
        line += text.count("\n", counted, start)
        counted = start
        try:
            value, end = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            one_a_line = documents or name.lower().endswith((".jsonl", ".ndjson"))
            raise InputError(
                f"{name}, line {line if one_a_line else error.lineno}: not valid JSON "
                f"({error.msg.removesuffix(' at').lower()}). Correct it, or export it again."
            ) from None
        except RecursionError:
            raise InputError(f"{name}, line {line}: the JSON is nested too deeply.") from None
        documents.append((f"line {line}", value))
    return documents


def _skip_space(text: str, start: int) -> int:
    space = _SPACE.match(text, start)
    return space.end() if space else start


def _numbered(values: list[Any]) -> list[Item]:
    return [(f"item {number}", value) for number, value in enumerate(values, 1)]


def _wrapped_items(whole: dict[str, Any], layout: Layout) -> list[Item]:
    """Return the items of `{"issues": […]}`, or the object itself if it is one item."""
    itself = has_words(find_columns([k for k, text in _fields(whole).items() if text], layout))
    lists = [
        values
        for key, values in whole.items()
        if isinstance(values, list)
        and not (itself and key in ("comments", "labels"))
        and all(isinstance(value, dict) for value in values)
        and any(has_words(find_columns(list(_fields(value)), layout)) for value in values[:5])
    ]
    return _numbered(max(lists, key=len) if lists else [whole] if itself else [])


def _to_table(name: str, items: list[Item]) -> Table:
    rows = []
    for place, value in items:
        if not isinstance(value, dict | str):
            raise InputError(
                f"{name}, {place}: expected an object or a text. Correct or remove it."
            )
        rows.append((place, _fields(value) if isinstance(value, dict) else {"text": _text(value)}))
    header = list(dict.fromkeys(key for _, fields in rows for key in fields))
    if len(header) > _MOST_KEYS:
        raise InputError(f"{name} has more than {_MOST_KEYS} different keys. Export fewer fields.")
    return Table(name, header, [Row(at, [row.get(key, "") for key in header]) for at, row in rows])


def _fields(item: dict[str, Any]) -> dict[str, str]:
    for envelope in _ENVELOPES:
        if isinstance(item.get(envelope), dict):
            item = item | item[envelope]
    return {_text(key): _text(value) for key, value in item.items() if key not in _ENVELOPES}


def _text(value: Any) -> str:
    """Return a value as a cell: a user or a label by its name, and a comment by its body."""
    parts = value if isinstance(value, list) else [value]
    text = ("\n\n" if any(map(_is_a_comment, parts)) else ", ").join(
        filter(None, map(_scalar_or_name, parts))
    )
    return _HALF_CHARACTER.sub("\ufffd", text)


def _is_a_comment(value: Any) -> bool:
    return isinstance(value, dict) and "body" in value


def _scalar_or_name(value: Any) -> str:
    if isinstance(value, dict):
        value = next((value[key] for key in ("body", *_NAME_KEYS) if value.get(key)), None)
    return value if isinstance(value, str) else ""
