"""The pieces of an install. Each can add itself to a file's text, and remove itself again.

A missing file is read as empty text, and a file that ends up empty is deleted.
"""

import json
import re
import tomllib
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any

from hub.agents.hooks import PROGRAM
from hub.agents.install.jsonc import Json, KeyPath
from hub.common.decode import BOM
from hub.markdown.document import Document
from hub.setup.pointer import with_pointer, without_pointer

SIGNATURE = "Written by `hub install`"
NOTICE = f"{SIGNATURE}, which updates it. To keep edits of your own, delete this line."

# After a hook's command, these keep it silent and make it succeed where hub is not installed.
SH_ENDING = " 2>/dev/null || true"
# This one reads the same in sh and in PowerShell, whose version 5.1 has no `||`. In PowerShell,
# `${…}` is an unset variable, so this is `2>$null`, and a trap covers the statements before it.
# The command stays first, because Cursor pipes its input into the line.
ANY_SHELL_ENDING = " 2>${null-/dev/null}; exit 0; trap {continue}"


class CannotMergeError(ValueError):
    """The file is not in the format that its client expects."""


@dataclass(frozen=True)
class Piece(ABC):
    name: str
    path: str  # from the top of the project

    @abstractmethod
    def add_to(self, text: str) -> str: ...

    @abstractmethod
    def remove_from(self, text: str) -> str: ...


@dataclass(frozen=True)
class WholeFile(Piece):
    """A file that hub writes whole. Once a user deletes the signature line, hub leaves it alone."""

    content: str

    def add_to(self, text: str) -> str:
        is_current = text.replace("\r\n", "\n") == self.content
        return text if is_current or self.remove_from(text) else self.content

    def remove_from(self, text: str) -> str:
        return "" if SIGNATURE in text else text


@dataclass(frozen=True)
class Pointer(Piece):
    """The lines in an instruction file, such as CLAUDE.md, that send the agent to the hub."""

    folder: str
    # The first line if the file is new: an import of the file that the client read until now.
    opening: str = ""

    def add_to(self, text: str) -> str:
        opening = "" if text else self.opening
        return with_pointer(Document(text), self.folder, installed=True, opening=opening).text

    def remove_from(self, text: str) -> str:
        return without_pointer(Document(text)).text


@dataclass(frozen=True)
class TomlServer(Piece):
    """The MCP entry in Codex's settings."""

    _TABLE = f'[mcp_servers.hub]\ncommand = "{PROGRAM}"\nargs = ["mcp"]'
    # hub's table, with any keys and subtables that a user added, up to the last key.
    _OURS = re.compile(
        r"(?:^\r?\n)?^\[mcp_servers\.hub\].*\n?"
        r"(?:(?:[ \t]*+(?:#.*|\r)?\n)*+(?:\[mcp_servers\.hub\.|[ \t]*+[^\s#\[]).*\n?)*+",
        re.MULTILINE,
    )

    def add_to(self, text: str) -> str:
        if "hub" in self._servers(text):
            return text
        merged = Document(text).appended(self._TABLE).text
        self._servers(merged)
        return merged

    def remove_from(self, text: str) -> str:
        if PROGRAM not in str(self._servers(text).get("hub")):
            return text
        rest = self._OURS.sub("", text)
        if "hub" in self._servers(rest):
            raise CannotMergeError("`mcp_servers.hub` is written in a way that hub cannot remove")
        return rest

    def _servers(self, text: str) -> dict[str, Any]:
        try:
            servers = tomllib.loads(text.removeprefix(BOM)).get("mcp_servers", {})
        except (tomllib.TOMLDecodeError, RecursionError) as error:
            raise CannotMergeError(f"it is not valid TOML: {error}") from None
        if not isinstance(servers, dict):
            raise CannotMergeError("`mcp_servers` is not a table")
        return servers


@dataclass(frozen=True)
class JsonPiece(Piece):
    """A value in a JSON file. Its parent objects are created and removed with it."""

    keys: tuple[str, ...]
    value: Any

    @abstractmethod
    def _locate(self, settings: Json) -> KeyPath | None:
        """The path to the value, if it is there and hub may remove it."""

    def add_to(self, text: str) -> str:
        settings = self._read(text)
        return _with_value(settings, self.keys, self.value).text

    def remove_from(self, text: str) -> str:
        settings = before = self._read(text)
        while key_path := self._locate(settings):
            settings = _without_empty(settings.without(key_path), key_path[:-1])
        if settings is before:
            return text
        return "" if "".join(settings.text.split()) == "{}" else settings.text

    def _read(self, text: str) -> Json:
        settings = Json(text if text.strip(f"{BOM} \r\n") else "{}\n", "opencode" in self.path)
        try:
            containers = [settings.get(self.keys[:depth]) for depth in range(len(self.keys))]
        except json.JSONDecodeError as error:
            raise CannotMergeError(f"line {error.lineno} is not JSON ({error.msg})") from None
        for depth, container in enumerate(containers):
            if not isinstance(container, dict):
                raise CannotMergeError(f"`{'.'.join(self.keys[:depth]) or 'it'}` is not an object")
            if self.keys[depth] not in container:
                break
        return settings


@dataclass(frozen=True)
class JsonServer(JsonPiece):
    """An MCP entry. An entry of the same name that does not run hub is left alone."""

    def _locate(self, settings: Json) -> KeyPath | None:
        return self.keys if PROGRAM in str(settings.get(self.keys)) else None


@dataclass(frozen=True)
class JsonPreamble(JsonPiece):
    """A key that the file needs, such as its version. It is removed once nothing else is left."""

    def _locate(self, settings: Json) -> KeyPath | None:
        return self.keys if settings.get() == {self.keys[0]: self.value} else None


@dataclass(frozen=True)
class JsonItem(JsonPiece):
    """An item in a list that may also hold the user's items."""

    def add_to(self, text: str) -> str:
        settings = self._read(text)
        if self.keys[-1] not in (settings.get(self.keys[:-1]) or {}):
            return _with_value(settings, self.keys, [self.value]).text
        if not isinstance(settings.get(self.keys), list):
            raise CannotMergeError(f"`{'.'.join(self.keys)}` is not a list")
        if self._locate(settings):
            return text
        return settings.with_member(self.keys, None, self.value).text

    def _locate(self, settings: Json) -> KeyPath | None:
        items = _as_list(settings.get(self.keys))
        return (*self.keys, items.index(self.value)) if self.value in items else None


@dataclass(frozen=True)
class FormerItem(JsonItem):
    """An item that an earlier release added, and that installing now takes out."""

    def add_to(self, text: str) -> str:
        return self.remove_from(text)


@dataclass(frozen=True)
class Hook(JsonItem):
    """A hook entry. It is found by its command, so users can change its timeout or add `uv run`."""

    event: str

    def add_to(self, text: str) -> str:
        """Adds the hook, or gives it today's ending if it has the one that release 1.0 wrote."""
        settings = self._read(super().add_to(text))
        key_path = self._command_path(settings)
        command = str(settings.get(key_path))
        if ANY_SHELL_ENDING in str(self.value) and command.endswith(SH_ENDING):
            upgraded = command.removesuffix(SH_ENDING) + ANY_SHELL_ENDING
            return settings.with_value(key_path, upgraded).text
        return settings.text

    def is_unchanged_in(self, text: str) -> bool:
        """Whether the command in this text, which holds the hook, is the one that hub writes."""
        theirs, ours = self._read(text), self._read(self.add_to(""))
        return bool(theirs.get(self._command_path(theirs)) == ours.get(self._command_path(ours)))

    def _command_path(self, settings: Json) -> KeyPath:
        entry = self._locate(settings) or ()
        paths = ((*entry, *keys) for keys in (("hooks", 0, "command"), ("command",), ("bash",)))
        return next((path for path in paths if settings.get(path)), entry)

    def _locate(self, settings: Json) -> KeyPath | None:
        for index, item in enumerate(_as_list(settings.get(self.keys))):
            if isinstance(item, dict) and self._is_ours(item):
                handlers = _as_list(item.get("hooks"))
                if len(handlers) < 2:
                    return (*self.keys, index)
                ours = next((at for at, h in enumerate(handlers) if self._is_ours(h)), None)
                if ours is not None:
                    return (*self.keys, index, "hooks", ours)
        return None

    def _is_ours(self, item: object) -> bool:
        return isinstance(item, dict) and f"{PROGRAM} hook {self.event} " in str(item)


def _as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []


def _with_value(settings: Json, keys: tuple[str, ...], value: Any) -> Json:
    """The settings with the value under these keys, unless a value is already there."""
    container = settings.get(keys[:-1])
    if container is None:
        return _with_value(settings, keys[:-1], {keys[-1]: value})
    return settings if keys[-1] in container else settings.with_member(keys[:-1], keys[-1], value)


def _without_empty(settings: Json, key_path: KeyPath) -> Json:
    """The settings without the empty containers along a path, unless one holds a comment."""
    while key_path and settings.get(key_path) in ({}, []):
        without = settings.without(key_path)
        if without.text.count("/") != settings.text.count("/"):
            break
        settings, key_path = without, key_path[:-1]
    return settings
