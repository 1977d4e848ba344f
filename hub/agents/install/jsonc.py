"""Edits JSON with comments in place. A change leaves every other byte as it was."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

KeyPath = Sequence[str | int]

_GAP = re.compile(r"(?:[ \t\r\n\ufeff]++|//[^\n]*+|/\*.*?\*/)*+", re.DOTALL)
_TRAILING = re.compile(r"(?:[ \t]*+(?://[^\r\n]*+|/\*[^\n]*?\*/))*+")
_CLOSERS = {"{": "}", "[": "]"}
_MAX_DEPTH = 64
_DECODER = json.JSONDecoder()


@dataclass
class _Node:
    value: Any
    start: int  # where its key starts, if it has one
    opening: int  # where its value starts
    end: int = 0
    comma: int = 0  # where the comma after it ends, if there is one
    key: str | int = ""
    members: list["_Node"] = field(default_factory=list)


@dataclass(frozen=True)
class Json:
    """A JSON text. Its methods raise json.JSONDecodeError if the text is not valid."""

    text: str
    allows_trailing_comma: bool = False

    def get(self, path: KeyPath = ()) -> Any:
        """The value at this path of keys and indexes, or None."""
        nodes = self._nodes_along(path)
        return nodes[-1].value if len(nodes) > len(path) else None

    def with_member(self, path: KeyPath, key: str | None, value: Any) -> "Json":
        """A copy with a member appended to an object or, if `key` is None, to a list."""
        text, container = self.text, self._nodes_along(path)[-1]
        last = container.members[-1] if container.members else None
        name = "" if key is None else f"{json.dumps(key)}: "
        if last and "\n" not in text[container.opening : container.end]:
            return self._spliced(last.end, last.end, f", {name}{json.dumps(value)}")
        unit, outer = self._indent_unit(), _indent_at(text, container.opening)
        is_on_own_line = last and "\n" in text[container.opening : last.start]
        indent = _indent_at(text, last.start) if last and is_on_own_line else outer + unit
        member = f"\n{name}{json.dumps(value, indent=unit)}".replace("\n", f"\n{indent}")
        if last is None:
            at = len(text[: container.end - 1].rstrip())
            tail = "" if "\n" in text[at : container.end] else f"\n{outer}"
            return self._spliced(at, at, member + tail)
        at = _skip(_TRAILING, text, last.comma or last.end)
        if last.comma:
            return self._spliced(at, at, f"{member},")
        return self._spliced(last.end, at, f",{text[last.end : at]}{member}")

    def with_value(self, path: KeyPath, value: str) -> "Json":
        """A copy with a string in place of the value at this path."""
        node = self._nodes_along(path)[-1]
        return self._spliced(node.opening, node.end, json.dumps(value))

    def without(self, path: KeyPath) -> "Json":
        """A copy without a member, its comma and its line. Comments around it are kept."""
        *_, container, node = self._nodes_along(path)
        text, first, last = self.text, container.opening + 1, container.end - 1
        before, after = text[first : node.start], text[node.end : last]
        if node.comma:
            after = text[node.end : node.comma - 1] + text[node.comma : last]
        elif container.members[1:]:
            comma = container.members[-2].comma
            before = text[first : comma - 1] + text[comma : node.start]
        starts_line = before.rstrip(" \t").endswith("\n")
        ends_line = after.lstrip(" \t").startswith(("\r", "\n"))
        if before and (ends_line or not starts_line):
            inside = before.rstrip() + after
        else:
            inside = before + after.lstrip(" \t")
        inside = inside if inside.strip() else ""
        return Json(text[:first] + inside + text[last:], self.allows_trailing_comma)

    def _spliced(self, start: int, end: int, new: str) -> "Json":
        new = new.replace("\n", "\r\n") if "\r\n" in self.text else new
        return Json(self.text[:start] + new + self.text[end:], self.allows_trailing_comma)

    def _indent_unit(self) -> str:
        members = self._nodes_along(())[0].members
        return (_indent_at(self.text, members[0].start) if members else "") or "  "

    def _nodes_along(self, path: KeyPath) -> list[_Node]:
        """The nodes from the root down, as far as the path exists. The last duplicate key wins."""
        nodes = [self._read(_skip(_GAP, self.text, 0), 0)]
        if (rest := _skip(_GAP, self.text, nodes[0].end)) < len(self.text):
            raise json.JSONDecodeError("Extra data", self.text, rest)
        for step in path:
            found = [member for member in nodes[-1].members if member.key == step]
            if not found:
                break
            nodes.append(found[-1])
        return nodes

    def _read(self, at: int, depth: int) -> _Node:
        text, closer = self.text, _CLOSERS.get(self.text[at : at + 1])
        if closer is None:
            value, end = _DECODER.raw_decode(text, at)
            return _Node(value, at, at, end)
        if depth > _MAX_DEPTH:
            raise json.JSONDecodeError("Nested too deeply", text, at)
        node, at = _Node(None, at, at), _skip(_GAP, text, at + 1)
        while not text.startswith(closer, at):
            member = self._read_member(at, depth + 1, len(node.members) if closer == "]" else None)
            node.members.append(member)
            at = _skip(_GAP, text, member.end)
            if text.startswith(",", at):
                member.comma, at = at + 1, _skip(_GAP, text, at + 1)
            elif not text.startswith(closer, at):
                raise json.JSONDecodeError(f"Expecting ',' or '{closer}'", text, at)
        if node.members and node.members[-1].comma and not self.allows_trailing_comma:
            raise json.JSONDecodeError("A comma after the last item", text, node.members[-1].end)
        values = {member.key: member.value for member in node.members}
        node.value, node.end = values if closer == "}" else list(values.values()), at + 1
        return node

    def _read_member(self, start: int, depth: int, index: int | None) -> _Node:
        text, key, at = self.text, index, start
        if key is None:
            if not text.startswith('"', at):
                raise json.JSONDecodeError("Expecting a name in double quotes", text, at)
            key, at = _DECODER.raw_decode(text, at)
            if not text.startswith(":", at := _skip(_GAP, text, at)):
                raise json.JSONDecodeError("Expecting ':'", text, at)
            at = _skip(_GAP, text, at + 1)
        member = self._read(at, depth)
        member.key, member.start = key, start
        return member


def _skip(pattern: re.Pattern[str], text: str, at: int) -> int:
    found = pattern.match(text, at)
    return found.end() if found else at


def _indent_at(text: str, at: int) -> str:
    line = text[text.rfind("\n", 0, at) + 1 : at]
    return line[: len(line) - len(line.lstrip(" \t"))]
