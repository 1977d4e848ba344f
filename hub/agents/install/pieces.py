"""The pieces that make up an install. Each knows how it goes into a file's text, and out again.

A file that is not there has the empty text, and a file left with the empty text is removed.
"""

import json
import re
import tomllib
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any

from hub.agents.hooks import PROGRAM
from hub.agents.install.jsonc import Json, Route
from hub.common.decode import BOM
from hub.markdown.document import Document
from hub.setup.pointer import with_pointer, without_pointer

SIGNATURE = "Written by `hub install`"


class UnfitError(ValueError):
    """The file is not what its client expects, so nothing can be merged into it."""


@dataclass(frozen=True)
class Piece(ABC):
    name: str
    path: str  # from the top of the project

    @abstractmethod
    def added(self, text: str) -> str: ...

    @abstractmethod
    def removed(self, text: str) -> str: ...


@dataclass(frozen=True)
class WholeFile(Piece):
    """A file of hub's own. Once someone deletes its signature, it is theirs."""

    content: str

    def added(self, text: str) -> str:
        is_current = text.replace("\r\n", "\n") == self.content
        return text if is_current or self.removed(text) else self.content

    def removed(self, text: str) -> str:
        return "" if SIGNATURE in text else text


@dataclass(frozen=True)
class Pointer(Piece):
    folder: str
    # What a new file says first, so that it hides no file that the client was reading.
    opening: str = ""

    def added(self, text: str) -> str:
        opening = "" if text else self.opening
        return with_pointer(Document(text), self.folder, installed=True, opening=opening).text

    def removed(self, text: str) -> str:
        return without_pointer(Document(text)).text


@dataclass(frozen=True)
class TomlServer(Piece):
    """The MCP entry in Codex's settings."""

    _TABLE = f'[mcp_servers.hub]\ncommand = "{PROGRAM}"\nargs = ["mcp"]'
    # The table, and whatever was added to it or below it, up to the last key.
    _OURS = re.compile(
        r"(?:^\r?\n)?^\[mcp_servers\.hub\].*\n?"
        r"(?:(?:[ \t]*+(?:#.*|\r)?\n)*+(?:\[mcp_servers\.hub\.|[ \t]*+[^\s#\[]).*\n?)*+",
        re.MULTILINE,
    )

    def added(self, text: str) -> str:
        if "hub" in self._servers(text):
            return text
        merged = Document(text).appended(self._TABLE).text
        self._servers(merged)
        return merged

    def removed(self, text: str) -> str:
        if PROGRAM not in str(self._servers(text).get("hub")):
            return text
        rest = self._OURS.sub("", text)
        if "hub" in self._servers(rest):
            raise UnfitError("`mcp_servers.hub` is written in a way that hub cannot take out")
        return rest

    def _servers(self, text: str) -> dict[str, Any]:
        try:
            servers = tomllib.loads(text.removeprefix(BOM)).get("mcp_servers", {})
        except (tomllib.TOMLDecodeError, RecursionError) as error:
            raise UnfitError(f"it does not read as TOML: {error}") from None
        if not isinstance(servers, dict):
            raise UnfitError("`mcp_servers` is not a table")
        return servers


@dataclass(frozen=True)
class JsonPiece(Piece):
    """A value in a JSON file. Objects that lead to it come and go with it."""

    keys: tuple[str, ...]
    value: Any

    @abstractmethod
    def _found(self, settings: Json) -> Route | None:
        """Where it stands, if it is there and is hub's to take out."""

    def added(self, text: str) -> str:
        settings = self._read(text)
        return _with_value(settings, self.keys, self.value).text

    def removed(self, text: str) -> str:
        settings = before = self._read(text)
        while route := self._found(settings):
            settings = _pruned(settings.without(route), route[:-1])
        if settings is before:
            return text
        return "" if "".join(settings.text.split()) == "{}" else settings.text

    def _read(self, text: str) -> Json:
        settings = Json(text if text.strip(f"{BOM} \r\n") else "{}\n", "opencode" in self.path)
        try:
            containers = [settings.get(self.keys[:depth]) for depth in range(len(self.keys))]
        except json.JSONDecodeError as error:
            raise UnfitError(f"line {error.lineno} is not JSON ({error.msg})") from None
        for depth, container in enumerate(containers):
            if not isinstance(container, dict):
                raise UnfitError(f"`{'.'.join(self.keys[:depth]) or 'it'}` is not an object")
            if self.keys[depth] not in container:
                break
        return settings


@dataclass(frozen=True)
class JsonServer(JsonPiece):
    """An MCP entry. One of that name that someone else wrote is left alone."""

    def _found(self, settings: Json) -> Route | None:
        return self.keys if PROGRAM in str(settings.get(self.keys)) else None


@dataclass(frozen=True)
class JsonPreamble(JsonPiece):
    """A key that the whole file needs, such as its version. It goes once it is all that is left."""

    def _found(self, settings: Json) -> Route | None:
        return self.keys if settings.get() == {self.keys[0]: self.value} else None


@dataclass(frozen=True)
class JsonItem(JsonPiece):
    """An item of a list that others add to as well."""

    def added(self, text: str) -> str:
        settings = self._read(text)
        if self.keys[-1] not in (settings.get(self.keys[:-1]) or {}):
            return _with_value(settings, self.keys, [self.value]).text
        if not isinstance(settings.get(self.keys), list):
            raise UnfitError(f"`{'.'.join(self.keys)}` is not a list")
        if self._found(settings):
            return text
        return settings.with_member(self.keys, None, self.value).text

    def _found(self, settings: Json) -> Route | None:
        items = _listed(settings.get(self.keys))
        return (*self.keys, items.index(self.value)) if self.value in items else None


@dataclass(frozen=True)
class Hook(JsonItem):
    """It is known by its command, so a team can change its timeout, or wrap it in `uv run`."""

    event: str

    def command_in(self, text: str) -> str:
        settings = self._read(text)
        route = self._found(settings)
        found = settings.get(route) if route else {}
        handler = (_listed(found.get("hooks")) or [found])[0]
        return str(handler.get("command") or handler.get("bash") or "")

    def _found(self, settings: Json) -> Route | None:
        for index, item in enumerate(_listed(settings.get(self.keys))):
            if isinstance(item, dict) and self._is_ours(item):
                handlers = _listed(item.get("hooks"))
                if len(handlers) < 2:
                    return (*self.keys, index)
                ours = next((at for at, h in enumerate(handlers) if self._is_ours(h)), None)
                if ours is not None:
                    return (*self.keys, index, "hooks", ours)
        return None

    def _is_ours(self, item: object) -> bool:
        return isinstance(item, dict) and f"{PROGRAM} hook {self.event} " in str(item)


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []


def _with_value(settings: Json, keys: tuple[str, ...], value: Any) -> Json:
    """With the value under these keys, unless something is there."""
    container = settings.get(keys[:-1])
    if container is None:
        return _with_value(settings, keys[:-1], {keys[-1]: value})
    return settings if keys[-1] in container else settings.with_member(keys[:-1], keys[-1], value)


def _pruned(settings: Json, route: Route) -> Json:
    """Less the containers along a route that are now empty, unless a comment stands in one."""
    while route and settings.get(route) in ({}, []):
        without = settings.without(route)
        if without.text.count("/") != settings.text.count("/"):
            break
        settings, route = without, route[:-1]
    return settings
