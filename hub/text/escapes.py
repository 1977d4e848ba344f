"""Finds things in a text as it reads, however it was escaped, and gives their places as stored.

A log line inside a CSV cell inside JSON is escaped three times, and nothing says how. So one kind
of escape after another is taken off, and the text is searched again after each.
"""

import re
from bisect import bisect
from collections.abc import Callable, Iterable, Iterator
from functools import cache, cached_property, lru_cache
from itertools import pairwise
from operator import itemgetter
from typing import Any, AnyStr, NamedTuple

from hub.common.names import normalized

_DEPTH = 4
_NEAR = 200
# Characters that cannot be seen, and the accents and other pieces that a letter may be stored in.
_UNSEEN = "\xad\u200b-\u200d\u2060"
_PIECES = "\u0300-\u036f\u1160-\u11ff\u3099\u309a"
# A long text is searched in windows, so that the copies of it stay small.
_WINDOW = 1 << 20
_OVERLAP = 1 << 15


class Found(NamedTuple):
    kind: str
    start: int
    end: int


Finder = Callable[[str], Iterable[Found]]


def find_as_read(text: str | bytes, find: Finder) -> list[Found]:
    """Return what `find` finds under any escaping, in order. Finds that overlap are joined.

    Bytes are read as UTF-8, a window at a time, and the offsets then count bytes.
    """
    joined: list[Found] = []
    for found in sorted(_in_windows(text, find), key=lambda found: found.start):
        if joined and found.start < joined[-1].end:
            joined[-1] = joined[-1]._replace(end=max(found.end, joined[-1].end))
        else:
            joined.append(found)
    return joined


def replaced(text: AnyStr, finds: Iterable[Found], mask: Callable[[str], AnyStr]) -> AnyStr:
    """Return the text with the mask for its kind in place of each find."""
    # Slices of a view are no copies.
    source: Any = memoryview(text) if isinstance(text, bytes) else text
    pieces: list[AnyStr] = []
    done = 0
    for kind, start, end in finds:
        pieces += [source[done:start], mask(kind)]
        done = end
    pieces.append(source[done:])
    return text[:0].join(pieces) if done else text


def _after_backslash(escape: str) -> str:
    if len(escape) > 2:
        units = "".join(chr(int(digits[1:], 16)) for digits in escape.split("\\")[1:])
        return units.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return {"n": "\n", "r": "\r", "t": "\t", "f": "\f", "b": " "}.get(escape[1], escape[1])


def _entity(escape: str) -> str:
    from html import unescape

    return unescape(escape)


def _from_hex(escape: str) -> str:
    data = bytes.fromhex(escape.replace(escape[0], ""))
    return data.decode("latin-1" if len(data) == 1 else "utf-8", "replace")


def _hex_character(sign: str) -> str:
    """A pattern for the bytes of one character of UTF-8, each written as a sign and two digits."""
    more = rf"(?:{sign}[89AB][0-9A-F]){{1,3}}"
    return rf"{sign}(?:[C-F][0-9A-F]{more}|[0-9A-F]{{2}})"


class _Escape(NamedTuple):
    sign: str  # what each such escape holds, for a quick first test. Empty if it is not ASCII
    pattern: str
    read: Callable[[str], str]


_ESCAPES = (
    # A line of mail may be broken in the middle of any other escape.
    _Escape("=", r"=\r?\n", lambda _: ""),
    # JSON, string literals and markdown
    _Escape(
        "\\",
        r"\\(?:u[dD][89abAB][0-9a-fA-F]{2}\\u[0-9a-fA-F]{4}|u[0-9a-fA-F]{4}|x[0-9a-fA-F]{2}"
        r"|[nrtfb!-/:-@\[-`{-~])",
        _after_backslash,
    ),
    # CSV and SQL
    _Escape('""', '""', lambda _: '"'),
    _Escape("''", "''", lambda _: "'"),
    # HTML: the tags that stand inside a line, and entities
    _Escape(
        "</", r"</?(?:a|b|i|u|em|strong|code|tt|kbd|span|font|wbr)\b[^<>]{0,500}>", lambda _: ""
    ),
    _Escape("&", r"&(?:#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z][A-Za-z0-9]{1,30});", _entity),
    # URLs, and quoted-printable mail
    _Escape("%", f"(?i:{_hex_character('%')})", _from_hex),
    _Escape("=", _hex_character("="), _from_hex),
    # A terminal's colours
    _Escape("\x1b", r"\x1b\[[0-9;]{0,40}[A-Za-z]", lambda _: ""),
    _Escape("", f"[{_UNSEEN}]", lambda _: ""),
    _Escape("", f".?[{_PIECES}]{{1,9}}", lambda escape: normalized("NFC", escape)),
)


def _in_windows(text: str | bytes, find: Finder) -> Iterator[Found]:
    for own in range(0, len(text), _WINDOW):
        first = max(0, own - _OVERLAP)
        window = text[first : own + _WINDOW + _OVERLAP]
        finds = _in_layers(window, find) if isinstance(window, str) else _in_bytes(window, find)
        for kind, start, end in finds:
            if own <= first + start < own + _WINDOW:
                yield Found(kind, first + start, first + end)


def _in_bytes(data: bytes, find: Finder) -> Iterator[Found]:
    text = data.decode(errors="surrogateescape")
    finds = list(_in_layers(text, find))
    in_bytes = {0: 0}
    for last, at in pairwise(sorted({0, *(at for found in finds for at in found[1:])})):
        in_bytes[at] = in_bytes[last] + len(text[last:at].encode(errors="surrogateescape"))
    return (Found(kind, in_bytes[start], in_bytes[end]) for kind, start, end in finds)


def _in_layers(text: str, find: Finder) -> Iterator[Found]:
    yield from find(text)
    for first, last in _around_escapes(text):
        layers: list[_Layer] = []
        for layer in _layers(text[first:last]):
            layers.insert(0, layer)
            for found in find(layer.plain):
                for outer in layers:
                    found = outer.as_stored(found)
                yield Found(found.kind, first + found.start, first + found.end)


def _around_escapes(text: str) -> list[tuple[int, int]]:
    """Return the stretches of whole lines that are near an escape. Most of a text has none."""
    spans = []
    for escape in _escapes_in(text):
        done = 0
        while match := _reader(escape)[0].search(text, done):
            start = text.rfind("\n", 0, max(0, match.start() - _NEAR)) + 1
            done = _line_end(text, match.end())
            spans.append((start, _line_end(text, done + _NEAR)))
    stretches: list[tuple[int, int]] = []
    for start, end in sorted(spans):
        if stretches and start <= stretches[-1][1]:
            start, end = stretches[-1][0], max(end, stretches.pop()[1])
        stretches.append((start, end))
    return stretches


def _line_end(text: str, offset: int) -> int:
    return text.find("\n", offset) + 1 or len(text)


def _escapes_in(text: str) -> list[_Escape]:
    """Return the kinds of escape that the text may have."""
    has_pieces = not text.isascii() and re.search(f"[{_UNSEEN}{_PIECES}]", text)
    return [escape for escape in _ESCAPES if (escape.sign in text if escape.sign else has_pieces)]


def _layers(text: str) -> Iterator["_Layer"]:
    for _ in range(_DEPTH):
        before = text
        for escape in _escapes_in(text):
            if (layer := _Layer(text, escape)).plain != text:
                text = layer.plain
                yield layer
        if text == before:
            return


@cache
def _reader(escape: _Escape) -> tuple[re.Pattern[str], Callable[[str], str]]:
    return re.compile(escape.pattern), lru_cache(4096)(escape.read)


class _Layer:
    """A text with one kind of escape taken off."""

    def __init__(self, stored: str, escape: _Escape) -> None:
        self._stored = stored
        self._pattern, self._read = pattern, read = _reader(escape)
        self.plain = pattern.sub(lambda match: read(match[0]), stored)

    def as_stored(self, found: Found) -> Found:
        return Found(found.kind, self._span(found.start)[0], self._span(found.end - 1)[1])

    def _span(self, offset: int) -> tuple[int, int]:
        """Return where a character of the plain text is stored."""
        escapes = self._escapes
        _, plain_end, start, end = escapes[bisect(escapes, offset, key=itemgetter(0)) - 1]
        at = end + offset - plain_end
        return (start, end) if offset < plain_end else (at, at + 1)

    @cached_property
    def _escapes(self) -> list[tuple[int, int, int, int]]:
        """Each escape's start and end in the plain text, and then in the stored text."""
        spans = [(0, 0, 0, 0)]
        for match in self._pattern.finditer(self._stored):
            start = spans[-1][1] + match.start() - spans[-1][3]
            spans.append((start, start + len(self._read(match[0])), *match.span()))
        return spans
