"""Runs of five words, as numbers. Two texts that share many of them share a passage."""

import re
import zlib
from array import array
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hub.common.names import fold

WIDTH = 5

# Chinese and Japanese have no spaces, so each character stands for a word.
_WORD = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]|[^\W_\u3040-\u30ff\u3400-\u9fff]+")
_ASCII_WORDS = bytes(c | 0x20 if chr(c).isalnum() and c < 128 else 0x20 for c in range(256))
_HEADING = re.compile(r"\n#+ .*")
_VIEW = re.compile(r"<!-- hub:view (?:[^<]++|<(?!!-- hub:))*+<!-- hub:end.*")


class Words(NamedTuple):
    shingles: "array[int]"  # one for each word that starts a run
    spans: list[tuple[int, int]]  # where each word stands


def page_shingles(text: str) -> "array[int]":
    """Those of a page's prose, quickly: quotations and code are still among them."""
    body = text.partition("\n---")[2] if "---" in text[:4] else text
    body = _HEADING.sub("", _VIEW.sub("", body) if "<!-- hub:" in body else body)
    if body.isascii():
        return _shingles(body.encode().translate(_ASCII_WORDS).split())
    return _shingles([word.encode() for word in _WORD.findall(fold(body))])


def words_in(text: str) -> Words:
    found = list(_WORD.finditer(text))
    return Words(_shingles([fold(w[0]).encode() for w in found]), [w.span() for w in found])


def runs(places: Sequence[int], gap: int) -> Iterator[list[int]]:
    """Ascending places, split wherever more than `gap` lies between two."""
    run: list[int] = []
    for place in places:
        if run and place - run[-1] > gap:
            yield run
            run = []
        run.append(place)
    if run:
        yield run


def _shingles(words: list[bytes]) -> "array[int]":
    # Unlike that of text, the hash of a tuple of numbers is the same in every process.
    numbers = list(map(zlib.crc32, words))
    hashes = list(map(hash, zip(*(numbers[n:] for n in range(WIDTH)), strict=False)))
    # Half of each hash tells runs apart well enough, and the cache holds millions of them.
    return array("i", array("q", hashes).tobytes())[1::2]
