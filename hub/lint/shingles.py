"""Shingles: runs of five words, as numbers. Two texts that share many of them share a passage."""

import re
import struct
import zlib
from array import array
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from hub.common.names import fold_name
from hub.markdown.frontmatter_bounds import body_of
from hub.markdown.view_markers import without_views

if TYPE_CHECKING:
    from hub.lint.subject import Subject

WIDTH = 5

# Chinese and Japanese have no spaces, so each character stands for a word.
_WORD = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]|[^\W_\u3040-\u30ff\u3400-\u9fff]+")
_ASCII_WORDS = bytes(c | 0x20 if chr(c).isalnum() and c < 128 else 0x20 for c in range(256))
_HEADING = re.compile(r"\n#+ .*")


class Words(NamedTuple):
    shingles: "array[int]"  # one for each word that starts a run
    spans: list[tuple[int, int]]  # where each word stands


def page_shingles(text: str) -> "array[int]":
    """Returns the shingles of a page without parsing it, so quotations and code are included."""
    body = _HEADING.sub("", without_views(body_of(text)))
    if body.isascii():
        return _shingles(body.encode().translate(_ASCII_WORDS).split())
    return _shingles([word.encode() for word in _WORD.findall(fold_name(body))])


def template_shingles(hub: "Subject") -> set[int]:
    """Returns the shingles that pages have from their templates, and so may share."""

    def read() -> list[int]:
        from hub.changeset.templates import template_for

        # A change to a template empties the whole cache, so the templates are not inputs.
        sources = {template_for(hub.snapshot, type)[1] for type in hub.schema.types}
        return [shingle for source in sources for shingle in words_in(source).shingles]

    return set(hub.cached("templates", read))


def words_in(text: str) -> Words:
    found = list(_WORD.finditer(text))
    return Words(_shingles([fold_name(w[0]).encode() for w in found]), [w.span() for w in found])


def runs(places: Sequence[int], gap: int) -> Iterator[list[int]]:
    """Splits ascending places wherever more than `gap` lies between two."""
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
    return array("i", struct.pack(f"{len(hashes)}q", *hashes))[1::2]
