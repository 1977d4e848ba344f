"""Finds a text in every form that hub writes it in, and recognises redacted text by its hash."""

import hashlib
import os
import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from hub.common.names import normalized
from hub.text.escapes import Found, find_as_read

MASK = "REDACTED"

_WORD = re.compile(r"[^\W_]+")
# What stands between two words once the text is escaped, rewrapped or made into a name.
_SEPARATOR = r"(?:\s++|[^\w\s]|_)"
_SHORT = 8
_TRACE = re.compile(r"sha256:(\w+):(\w+) (\d{1,6}(?:,\d{1,6})*)")


def pattern_for(text: str) -> re.Pattern[str]:
    """Return a pattern for the text in any case. A short text must match whole words."""
    words = _words(text)
    whole = f"{_SEPARATOR}{{0,12}}?".join(map(re.escape, words))
    if len("".join(words)) < _SHORT and text.isascii():
        return re.compile(rf"(?<![^\W_]){whole}(?![^\W_])", re.IGNORECASE)
    return re.compile(whole, re.IGNORECASE)


def cut_short(text: str, title: str) -> str:
    """Return the start of the text if a title ends with it, and it is long enough to leak."""
    words, ending = _words(text.lower()), _words(title.lower())
    for count in range(min(len(words), len(ending)), 0, -1):
        part = ending[-count:]
        if part[:-1] == words[: count - 1] and words[count - 1].startswith(part[-1]):
            return " ".join(part) if len("".join(part)) >= _SHORT // 2 and part != words else ""
    return ""


class Trace(NamedTuple):
    """What is kept of redacted text: the lengths of its words, and a salted hash."""

    lengths: tuple[int, ...]
    salt: str
    digest: str

    @classmethod
    def of(cls, text: str) -> "Trace":
        words, salt = _words(text), os.urandom(8).hex()
        return cls(tuple(map(len, words)), salt, _digest(salt, words))

    def line(self) -> str:
        return f"sha256:{self.salt}:{self.digest} {','.join(map(str, self.lengths))}"

    def find(self, text: str) -> list[Found]:
        """Return each place at which the redacted text occurs, however it is escaped."""
        return find_as_read(text, self._in_plain_text)

    def _in_plain_text(self, text: str) -> Iterator[Found]:
        shape = f"{_SEPARATOR}{{1,12}}".join(rf"[^\W_]{{{length}}}" for length in self.lengths)
        # Chinese has no spaces to show where a word starts.
        start = r"(?<![A-Za-z0-9])"
        for found in re.finditer(rf"{start}(?=({shape})(?![A-Za-z0-9]))", text):
            if _digest(self.salt, _words(found[1])) == self.digest:
                yield Found(MASK, *found.span(1))


def read_traces(redactions: str) -> list[Trace]:
    """Parse the text of `redactions.txt`. Lines that hold no trace are skipped."""
    lines = filter(None, (_TRACE.fullmatch(line.strip()) for line in redactions.splitlines()))
    return [Trace(tuple(map(int, line[3].split(","))), line[1], line[2]) for line in lines]


def masker_for(redactions: str) -> Callable[[str], str]:
    """Return a function that masks the texts that were redacted."""
    traces = read_traces(redactions)

    def masked(text: str) -> str:
        for trace in traces:
            for _, start, end in sorted(trace.find(text), key=lambda found: -found[1]):
                text = text[:start] + MASK + text[end:]
        return text

    return masked


def _words(text: str) -> list[str]:
    return _WORD.findall(normalized("NFC", text))


def _digest(salt: str, words: list[str]) -> str:
    return hashlib.sha256(f"{salt} {' '.join(words).lower()}".encode()).hexdigest()
