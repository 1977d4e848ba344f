"""Gives a title in words to a paste that is JSON, such as a crash dump or a log."""

import json
import re
from collections import deque

from hub.markdown.escape import one_line, shorten

_OPENING = re.compile(r'\s*(?:\[\s*)*\{\s*"|\s*\[\s*["\[\]\d]|\s*\{\s*\}')
_FIRST_KEY = re.compile(r'[\s\[]*\{\s*"[^"]*"\s*:')
_TELLING_KEYS = ("title", "subject", "summary", "message", "msg", "error", "reason", "description")
_LONGEST = 80
_MOST_KEYS_NAMED = 3


def json_title(text: str) -> str:
    """Return the JSON's own message, or else name its keys. Empty if the text is not JSON."""
    if not _OPENING.match(text):
        return ""
    try:
        value, end = json.JSONDecoder(strict=False).raw_decode(text := text.strip())
    except (ValueError, RecursionError):
        return "JSON data that is cut off or damaged" if _FIRST_KEY.match(text) else ""
    # "[1] first thing" is prose.
    if text[end:].lstrip()[:1] not in ("", "{", "["):
        return ""
    keys: list[str] = []
    waiting = deque([value])
    while waiting:
        match waiting.popleft():
            case list() as values:
                waiting += values
            case dict() as fields:
                for said in map(fields.get, _TELLING_KEYS):
                    if isinstance(said, str) and said.strip() and not _OPENING.match(said):
                        return _as_title(said.strip().partition("\n")[0])
                keys = keys or list(fields)[:_MOST_KEYS_NAMED]
                waiting += fields.values()
    return _as_title(f"JSON data with {', '.join(keys)}" if keys else "JSON data")


def _as_title(words: str) -> str:
    # An escape in JSON can stand for half a character.
    return shorten(one_line(words.encode(errors="replace").decode()), _LONGEST)
