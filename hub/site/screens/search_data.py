"""The files in `data/` that the search box and the graph load: pages, links and a word index.

The index is split into files by the first letters of each word, so that a search loads little.
`assets/search.js` must split words and choose their file in the same way.
"""

import re
from array import array
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, partial
from itertools import pairwise
from typing import NamedTuple

from hub.common.names import normalized
from hub.markdown.escape import shorten
from hub.schema.page import layer_of, list_of, text_of
from hub.site.contents import Contents
from hub.site.html.jinja import data_script, symbol
from hub.site.html.link_tags import page_address
from hub.site.html.renderer import Renderer, Route
from hub.site.page_text import beyond, excerpt, own_words
from hub.text.words import UNSPACED

_PAGES_PER_FILE = 200
_MOST_FILES = 127
_LONGEST_WORD = 40
_LABEL_KEYS = ("tags", "aliases", "alternatives", "code", "applies_to", "capabilities", "changes")
_ACCENTS = re.compile("[\u0300-\u036f\u0591-\u05bd\u064b-\u065f]")
_WORD = re.compile(rf"[^\W_{UNSPACED}]+")
# Chinese and Japanese have no spaces, so each character starts a word of up to three.
_PIECE = re.compile(rf"(?=([{UNSPACED}]{{1,3}}))")


class _Index(NamedTuple):
    excerpts: list[str]
    files: list[dict[str, "array[int]"]]


def routes(contents: Contents) -> Iterator[Route]:
    files = min(_MOST_FILES, len(contents.pages) // _PAGES_PER_FILE + 1)
    index = cache(partial(_index, contents, files))

    def words(number: int, renderer: Renderer) -> bytes:
        postings = index().files[number].items()
        return data_script(
            f"words-{number}", [(word, _gaps(positions)) for word, positions in postings]
        )

    yield "data/links.js", _links
    yield "data/pages.js", lambda renderer: _pages(contents, index())
    for number in range(files):
        yield f"data/words-{number}.js", partial(words, number)


def _pages(hub: Contents, index: _Index) -> bytes:
    rows = [
        {
            "href": page_address(hub.public.path(page.path)),
            "title": shorten(page.title, 140),
            "type": page.type,
            "symbol": symbol(page.type),
            "layer": layer_of(page),
            "status": page.status,
            "open": page.path in hub.open,
            "excerpt": opening,
        }
        for page, opening in zip(hub.pages.values(), index.excerpts, strict=True)
    ]
    table = {"keys": list(rows[0]) if rows else [], "rows": [list(row.values()) for row in rows]}
    return data_script("pages", {**table, "wordFiles": len(index.files)})


def _index(hub: Contents, files: int) -> _Index:
    excerpts = []
    postings: defaultdict[str, array[int]] = defaultdict(partial(array, "I"))
    for position, page in enumerate(hub.pages.values()):
        text, summary = own_words(hub.document(page.path)), text_of(page, "summary")
        opening = shorten(summary, 140) or excerpt(text, 140)
        excerpts.append(beyond(page.title, opening).replace("`", ""))
        labels = [item for key in _LABEL_KEYS for item in list_of(page, key)]
        labels.append(text_of(page, "source"))
        for word in _words(" ".join([page.name, page.title, page.type, summary, *labels, text])):
            postings[word].append(position)
    index = _Index(excerpts, [{} for _ in range(files)])
    for word in sorted(postings):
        second = "" if _PIECE.match(word) else word[1:2]
        index.files[(ord(word[0]) * 31 + ord(second or "\0")) % files][word] = postings[word]
    return index


def _words(text: str) -> set[str]:
    plain = normalized("NFC", _ACCENTS.sub("", normalized("NFKD", text))).lower()
    # Most chunks between spaces are one ASCII word, and skip the slower regex.
    chunks = set(plain.split())
    words = set(filter(str.isascii, filter(str.isalnum, chunks)))
    rest = " ".join(chunks - words)
    words.update(_WORD.findall(rest), _PIECE.findall(rest))
    is_long = max(map(len, words), default=0) > _LONGEST_WORD
    return {word[:_LONGEST_WORD] for word in words} if is_long else words


def _gaps(positions: "array[int]") -> list[int]:
    """Each position as its distance from the one before, which is shorter to write."""
    return [later - earlier for earlier, later in pairwise([0, *positions])]


def _links(renderer: Renderer) -> bytes:
    """For each page in `data/pages.js`, the positions of the pages that it links to."""
    hub = renderer.contents
    links = [[hub.positions[to.path] for to in hub.links(page)] for page in hub.pages.values()]
    return data_script("links", links)
