"""Parses JSON and JSON Lines from a stream, a window at a time.

As one string, a large export would take four bytes a character once it holds an emoji.
Numbers stay text, and a line end inside a string is accepted.
"""

import json
import re
from collections.abc import Iterator
from typing import Any, TextIO

from hub.errors import InputError

_WINDOW = 2**20
_NOT_SPACE = re.compile(r"\S")
_DECODER = json.JSONDecoder(strict=False, parse_int=str, parse_float=str)


def json_values(stream: TextIO, name: str) -> Iterator[tuple[int, Any]]:
    """Yield each top-level value with its line. An array yields its elements, with line 0."""
    parser, is_one_a_line = _Parser(stream), name.lower().endswith((".jsonl", ".ndjson"))
    while opening := parser.peek():
        line = parser.line()
        try:
            if opening == "[":
                yield from ((0, parser.value()) for _ in parser.members("]"))
            else:
                yield line, parser.value()
        except json.JSONDecodeError as error:
            raise InputError(
                f"{name}, line {line if is_one_a_line else parser.line(error.pos)}: not valid JSON "
                f"({error.msg.removesuffix(' at').lower()}). Correct it, or export it again."
            ) from None
        is_one_a_line = True


class _Parser:
    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self._text, self._at = "", 0
        # The line that `_text` has reached at the offset `_counted`.
        self._line, self._counted = 1, 0

    def peek(self) -> str:
        """Move to the next character that is not white space, and return it. Empty at the end."""
        while not (found := _NOT_SPACE.search(self._text, self._at)):
            self._at = len(self._text)
            if not self._read_more():
                return ""
        self._at = found.start()
        return found[0]

    def line(self, offset: int | None = None) -> int:
        offset = self._at if offset is None else offset
        self._line += self._text.count("\n", self._counted, offset)
        self._counted = offset
        return self._line

    def value(self) -> Any:
        opening = self.peek()
        if len(self._text) - self._at < _WINDOW:
            self._read_more()
        while True:
            try:
                value, self._at = _DECODER.raw_decode(self._text, self._at)
                return value
            except json.JSONDecodeError:
                # What does not end inside the window is taken apart, or else needs a wider one.
                if opening == "[":
                    return [self.value() for _ in self.members("]")]
                if opening == "{":
                    return {self._key(): self.value() for _ in self.members("}")}
                if not self._read_more():
                    raise

    def members(self, closing: str) -> Iterator[None]:
        """Stop before each member of the array or object that starts here."""
        self._at += 1
        while self.peek() != closing:
            yield
            if self.peek() != closing:
                self._expect(",")
                self._at += 1
        self._at += 1

    def _key(self) -> str:
        self._expect('"')
        key: str = self.value()
        self._expect(":")
        self._at += 1
        return key

    def _expect(self, character: str) -> None:
        if self.peek() != character:
            raise json.JSONDecodeError(f"Expecting '{character}'", self._text, self._at)

    def _read_more(self) -> bool:
        more = self._stream.read(max(2 * _WINDOW, len(self._text) - self._at))
        if more:
            self.line()
            self._text, self._at, self._counted = self._text[self._at :] + more, 0, 0
        return bool(more)
