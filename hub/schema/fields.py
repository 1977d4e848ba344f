"""The frontmatter keys that mean something to hub, and how each one is read."""

import re
from collections.abc import Callable
from typing import Any

from hub.common.dates import read_date
from hub.errors import InputError
from hub.markdown.links import is_wikilink, target_of, wikilink
from hub.markdown.values import Value
from hub.schema.model import PageType, plain_word
from hub.schema.page import SEVERITIES

SENTIMENTS = ("positive", "neutral", "mixed", "negative")
COMPLAINING = ("negative", "mixed")
READINESS = ("not-started", "in-progress", "blocked", "ready")
TRUST = ("human", "inferred", "preference")
NOTE_KINDS = ("user", "correction", "project", "reference", "answer")

# The keys that hold links, and the type of page that each points to (none: any).
LINK_KEYS = {
    "features": "feature",
    "inferred_features": "feature",
    "milestones": "milestone",
    "supersedes": "",
    "superseded_by": "",
    "answered_by": "",
    "merged_into": "",
}
SINGLE_LINK_KEYS = ("superseded_by", "answered_by", "merged_into")
DATE_KEYS = ("last_updated", "created", "date", "target_date", "last_refreshed", "review_by")
# Items of these keys may hold a comma; in the others a comma separates.
PHRASE_KEYS = ("alternatives", "forbid")
LIST_KEYS = (
    *("tags", "aliases", "code", "capabilities", "changes", "applies_to", "inferred"),
    *("lint_ignore", "allow_conflict", "cross_refs", *PHRASE_KEYS),
    *(key for key in LINK_KEYS if key not in SINGLE_LINK_KEYS),
)
# The types whose pages carry their date in their name.
DATED_TYPES = ("feedback", "bug", "decision")
# The types whose pages say when someone last checked them.
REFRESHED_TYPES = ("architecture", "stack", "milestone", "risk", "open-question")

_TEXT_KEYS = ("title", "summary", "author", "role", "raw", "raw_seal", "seal", "retired")
_ITEM = re.compile(r"\[\[[^\[\]]+\]\]|(?:[^,{\s]|\{[^{}]*\})(?:[^,{]|\{[^{}]*\})*")


def read_field(key: str, value: Value) -> Any:
    """The value in its normal form. Raises InputError if it is not valid for the key."""
    reader = _READERS.get(key)
    return reader(value) if reader else value


def required_keys(kind: PageType | None) -> tuple[str, ...]:
    keys = ("type", "status", "last_updated")
    return (*keys, "created") if kind and kind.layer == "brain" else keys


def implied_values(kind: PageType) -> dict[str, str]:
    """The required keys that a page of this type can have only one value for."""
    only_status = {"status": kind.statuses[0]} if len(kind.statuses) == 1 else {}
    return {"type": kind.name, **only_status}


def is_known(key: str) -> bool:
    return key in _READERS


def known_keys() -> list[str]:
    return list(_READERS)


def _text(value: Value) -> str:
    if not isinstance(value, str):
        raise InputError("it takes a single value. Put quotes around it if it is one.")
    return value.strip()


def _phrases(value: Value) -> list[str]:
    items = value if isinstance(value, list) else [value]
    # `- Redis: too costly` is a phrase to its writer, and a mapping to YAML.
    phrases = [
        ", ".join(f"{k}: {v}" for k, v in item.items()) if isinstance(item, dict) else _text(item)
        for item in items
    ]
    return [phrase for phrase in phrases if phrase]


def _items(value: Value) -> list[str]:
    if isinstance(value, dict):
        raise InputError("it takes a list, such as [a, b].")
    return _phrases(list(_ITEM.findall(value)) if isinstance(value, str) else value)


def _links(value: Value) -> list[str]:
    return [item if is_wikilink(item) else wikilink(item) for item in _items(value)]


def _link(value: Value) -> str | list[str]:
    links = _links(value)
    return links[0] if len(links) == 1 else links


def _choice(choices: tuple[str, ...]) -> Callable[[Value], str]:
    def read(value: Value) -> str:
        word = plain_word(_text(value))
        if word not in choices:
            raise InputError(f"'{value}' is not one of {', '.join(choices)}.")
        return word

    return read


def _readiness(value: Value) -> dict[str, str]:
    if not isinstance(value, dict):
        raise InputError("it maps each milestone to a state, such as {v1: in-progress}.")
    return {target_of(name): _choice(READINESS)(state) for name, state in value.items()}


def _version(value: Value) -> Value | int:
    return int(value) if isinstance(value, str) and re.fullmatch("[0-9]{1,9}", value) else value


_READERS: dict[str, Callable[[Value], Any]] = {
    **dict.fromkeys(("type", "status"), lambda value: plain_word(_text(value))),
    **dict.fromkeys(_TEXT_KEYS, _text),
    **dict.fromkeys(DATE_KEYS, lambda value: read_date(_text(value)).isoformat()),
    **dict.fromkeys(LIST_KEYS, _items),
    **dict.fromkeys(PHRASE_KEYS, _phrases),
    **dict.fromkeys(LINK_KEYS, _links),
    **dict.fromkeys(SINGLE_LINK_KEYS, _link),
    "severity": _choice(SEVERITIES),
    "sentiment": _choice(SENTIMENTS),
    "trust": _choice(TRUST),
    "kind": _choice(NOTE_KINDS),
    "readiness": _readiness,
    "version": _version,
}
