"""What the browser searches: a line for each page, and the pages that hold each word.

The words are split over files by their first two letters, so that a search loads little.
`assets/search.js` finds a text's words and a word's file in the same way as this does.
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
from hub.site.html.jinja import data_script, symbol
from hub.site.html.link_tags import page_address
from hub.site.html.renderer import Route, Viewpoint
from hub.site.model.contents import Contents
from hub.site.model.excerpts import beyond, excerpt, own_words

_PAGES_A_FILE = 200
_MOST_FILES = 127
_LONGEST_WORD = 40
_LABEL_KEYS = ("tags", "aliases", "alternatives")
_ACCENTS = re.compile("[\u0300-\u036f]")
# Chinese and Japanese have no spaces, so each of their characters counts as a word.
_WORD = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]|[^\W_\u3040-\u30ff\u3400-\u9fff]+")


class _Index(NamedTuple):
    excerpts: list[str]
    files: list[dict[str, "array[int]"]]


def routes(contents: Contents) -> Iterator[Route]:
    files = min(_MOST_FILES, len(contents.pages) // _PAGES_A_FILE + 1)
    index = cache(partial(_index, contents, files))

    def words(number: int, at: Viewpoint) -> bytes:
        holders = index().files[number].items()
        return data_script(f"words-{number}", [(word, _gaps(places)) for word, places in holders])

    yield "data/pages.js", lambda at: _pages(contents, index())
    for number in range(files):
        yield f"data/words-{number}.js", partial(words, number)


def _pages(hub: Contents, index: _Index) -> bytes:
    rows = [
        {
            "href": page_address(page.path),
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
    holders: defaultdict[str, array[int]] = defaultdict(partial(array, "I"))
    for place, page in enumerate(hub.pages.values()):
        text, summary = own_words(hub.document(page.path)), text_of(page, "summary")
        opening = shorten(summary, 140) or excerpt(text, 140)
        excerpts.append(beyond(page.title, opening).replace("`", ""))
        labels = [item for key in _LABEL_KEYS for item in list_of(page, key)]
        for word in _words(" ".join([page.name, page.title, page.type, summary, *labels, text])):
            holders[word].append(place)
    index = _Index(excerpts, [{} for _ in range(files)])
    for word in sorted(holders):
        index.files[(ord(word[0]) * 31 + ord(word[1:2] or "\0")) % files][word] = holders[word]
    return index


def _words(text: str) -> set[str]:
    plain = _ACCENTS.sub("", normalized("NFKD", text)).lower()
    # Most of what stands between spaces is one plain word, and is spared the pattern.
    chunks = set(plain.split())
    words = set(filter(str.isascii, filter(str.isalnum, chunks)))
    words.update(_WORD.findall(" ".join(chunks - words)))
    is_long = max(map(len, words), default=0) > _LONGEST_WORD
    return {word[:_LONGEST_WORD] for word in words} if is_long else words


def _gaps(places: "array[int]") -> list[int]:
    return [later - earlier for earlier, later in pairwise([0, *places])]
