"""Completes the word that someone is still typing into a search box."""

import re
from collections import Counter
from collections.abc import Mapping
from contextlib import closing

from hub.search.document_index import index_of
from hub.search.indexed_text import page_index
from hub.search.terms import read_query
from hub.store.document_sources import Sources
from hub.store.snapshot import Snapshot

_LAST_WORD = re.compile(r"(?<!\w)\w{2,64}$")


def completed(snapshot: Snapshot, text: str, frequencies: Mapping[str, int]) -> str:
    """The text. If no index has its last word, that becomes the commonest term that it starts."""
    word = _LAST_WORD.search(text)
    terms = read_query(word[0]).terms if word else []
    if not word or len(terms) != 1 or frequencies.get(terms[0]) != 0:
        return text
    sources = Sources(snapshot)
    with closing(sources.cache):
        indexes = [index for index in (page_index(snapshot), index_of(sources)) if index.exists()]
        counts = sum((Counter(index.completions(terms[0])) for index in indexes), Counter())
    return text[: word.start()] + counts.most_common(1)[0][0] if counts else text
