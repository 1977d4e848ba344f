"""Parses SCHEMA.md. A mistake is reported with its line."""

import re
from collections.abc import Iterator
from dataclasses import asdict, replace
from typing import Any, NamedTuple

from hub.common.decode import line_at
from hub.common.names import closest, did_you_mean, fold_name, is_safe_name
from hub.errors import SchemaError
from hub.markdown.document import Document
from hub.markdown.frontmatter_bounds import frontmatter_bounds
from hub.markdown.structure import blank
from hub.markdown.tables import split_row
from hub.markdown.values import Value, plain_key
from hub.schema import contract
from hub.schema.model import (
    EVERYWHERE,
    FORMAT,
    LAYERS,
    ON_TRUNK,
    PageType,
    Schema,
    Settings,
    Trigger,
    plain_word,
)

_WORD = re.compile(r"[^\W_]+(?:-[^\W_]+)*")
_RULER = re.compile(r"[\s|:-]+")
_BARE_EXCLUSION = re.compile(r"^documents:(?:.*\n(?=[ -]))*.*(?<=[ \[,])!", re.MULTILINE)
_CHOICES = {
    "workflow": ("openspec", "git"),
    "views": (EVERYWHERE, ON_TRUNK),
    "hooks_off": ("session-start", "prompt", "after-edit", "stop"),
}
# Release 1.0 let a hub have keys of its own that are spelled like these.
_ADDED_LATER = ("documents", "views", "trunk")
_BOOLEANS = {"true": True, "yes": True, "false": False, "no": False}


class _Row(NamedTuple):
    line: int
    cells: dict[str, str]


def read_schema(text: str) -> Schema:
    document = Document(text, "SCHEMA.md")
    settings = _settings(document)
    if not contract.contract_in(text):
        line = document.line_of(max(text.find(contract.BEGIN), text.find(contract.END), 0))
        raise _error(line, f"the contract must stand between {contract.BEGIN} and {contract.END}")
    types = _types(document)
    for row in _rows(document, "type", "closed when"):
        if known := types.get(plain_word(row.cells["type"])):
            types[known.name] = replace(known, closed=_words(row.cells["closed when"]))
    return Schema(types, _triggers(document, types), settings)


def _error(line: int, message: str) -> SchemaError:
    sentence = message if message.endswith("?") else f"{message}."
    error = SchemaError(f"SCHEMA.md:{line}: {sentence}")
    error.line = line
    return error


def _settings(document: Document) -> Settings:
    if bare := _BARE_EXCLUSION.search(document.text, 0, frontmatter_bounds(document.text).end):
        # YAML reads it as a tag, and may drop it without a word.
        line = line_at(document.text, bare.end())
        raise _error(line, 'a glob that starts with ! needs quotes, as in ["!docs/old"]')
    if document.frontmatter.error:
        raise _error(*document.frontmatter.error)
    given = {plain_key(key): value for key, value in document.values.items()}
    if "format" not in given:
        raise _error(1, f"the frontmatter must say `format: {FORMAT}`")
    values = asdict(Settings())
    for key, value in given.items():
        line = document.line_of_key(key)
        if key in values:
            values[key] = _setting(key, value, values[key], line)
        elif near := closest(key, [name for name in values if name not in _ADDED_LATER]):
            raise _error(line, f"there is no setting `{key}`. Did you mean `{near[0]}`?")
    if values["format"] > FORMAT:
        message = f"this hub has format {values['format']}, newer than {FORMAT}. Upgrade hub"
        raise _error(document.line_of_key("format"), message)
    return Settings(**values)


def _setting(key: str, value: Value, default: object, line: int) -> Any:
    if default is None and value == "":
        return None
    if default is None or isinstance(default, tuple):
        items = value if isinstance(value, list) else [value]
        if not all(isinstance(item, str) for item in items):
            raise _error(line, f"`{key}` must be a list of names, such as [a, b]")
        # A comma inside braces belongs to a glob.
        names = (name.strip() for item in items for name in re.split(r",(?![^{]*})", str(item)))
        return tuple(_checked_choice(key, name, line) for name in names if name)
    if not isinstance(value, str):
        raise _error(line, f"`{key}` takes a single value")
    if isinstance(default, bool):
        if value.lower() not in _BOOLEANS:
            raise _error(line, f"`{key}` must be true or false, not '{value}'")
        return _BOOLEANS[value.lower()]
    if isinstance(default, int):
        if not re.fullmatch("[1-9][0-9]{0,5}", value):
            raise _error(line, f"`{key}` must be a whole number above 0, not '{value}'")
        return int(value)
    return _checked_choice(key, value, line)


def _checked_choice(key: str, value: str, line: int) -> str:
    if key in _CHOICES and value not in _CHOICES[key]:
        raise _error(line, f"`{key}` must be {' or '.join(_CHOICES[key])}, not '{value}'")
    return value


def _types(document: Document) -> dict[str, PageType]:
    types: dict[str, PageType] = {}
    for line, cells in _rows(document, "type", "layer", "folder", "statuses"):
        name, layer = plain_word(cells["type"]), plain_word(cells["layer"])
        statuses = _words(cells["statuses"])
        if layer not in LAYERS:
            raise _error(line, f"the layer must be wiki or brain, not '{cells['layer']}'")
        if not statuses:
            raise _error(line, f"the type '{name}' needs at least one status")
        for word in (name, *statuses):
            if not _WORD.fullmatch(word):
                raise _error(line, f"'{word}' must be words joined by hyphens; commas separate")
        place = f"{layer}/{cells['folder'].removeprefix(f'{layer}/').rstrip('/')}"
        parts = place.split("/")
        if not all(map(is_safe_name, parts)) or parts[1] in LAYERS:
            raise _error(line, f"'{cells['folder']}' is not a folder inside {layer}/")
        if name in types:
            raise _error(line, f"the type '{name}' is listed twice")
        if any(fold_name(other.place) == fold_name(place) for other in types.values()):
            raise _error(line, f"{place} already belongs to another type")
        types[name] = PageType(name, layer, place, statuses, ())
    if not types:
        raise _error(1, "there is no table with the columns type, layer, folder and statuses")
    return types


def _triggers(document: Document, types: dict[str, PageType]) -> dict[str, Trigger]:
    triggers: dict[str, Trigger] = {}
    for line, cells in _rows(document, "trigger", "when", "writes"):
        name = cells["trigger"].lower().removeprefix("hub ").partition(" ")[0]
        if not _WORD.fullmatch(name):
            raise _error(line, "a trigger's first cell must start with its name, one word")
        if name in triggers:
            raise _error(line, f"the trigger '{name}' is listed twice")
        words = _WORD.findall(cells["writes"].lower())
        writes = next((word for word in words if word in types), "")
        if len(words) == 1 and not writes:
            hint = did_you_mean(words[0], list(types)) or " Add it to the table of types"
            raise _error(line, f"'{words[0]}' is not a page type.{hint}")
        triggers[name] = Trigger(name, cells["when"], writes)
    if not triggers:
        raise _error(1, "there is no table with the columns trigger, when and writes")
    return triggers


def _rows(document: Document, *columns: str) -> Iterator[_Row]:
    """The rows of every table that has these columns."""
    text = document.text
    fences = [span for span in document.structure.code if "\n" in text[slice(*span)]]
    header: list[str] = []
    for number, line in enumerate(blank(text, fences).split("\n"), 1):
        if not line.lstrip().startswith("|"):
            # A row after a blank line is one that someone meant to add to the table.
            header = header if not line.strip() else []
            continue
        cells = [cell.replace("`", "").strip(" *\t") for cell in split_row(line)]
        names = [cell.lower() for cell in cells]
        if set(columns) <= set(names):
            header = names
        elif names[0] in ("type", "trigger"):
            header = []
        elif header and not _RULER.fullmatch(line):
            if len(cells) != len(header):
                raise _error(number, f"this row needs {len(header)} cells: {', '.join(header)}")
            yield _Row(number, dict(zip(header, cells, strict=True)))


def _words(cell: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(word for part in cell.split(",") if (word := plain_word(part))))
