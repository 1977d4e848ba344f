"""The terms that are indexed and looked up. They hold no character that means anything to FTS5."""

import re
from typing import NamedTuple

from hub.markdown.escape import one_line
from hub.text.words import fold, stem, terms, words

_LONGEST_TERM = 64
_LONGEST_QUERY = 20_000
_MOST_RUNS = 10
_HUMP = re.compile(r"[A-Z](?:(?<=[a-z0-9][A-Z])|(?<=[A-Z][A-Z])[a-z]{2})")
_ALPHANUMERIC = re.compile(r"[A-Za-z0-9]+")
_QUOTED = re.compile(r'["“]([^"“”]+)["”]')
_FIRST_IDEOGRAPH, _LAST_IDEOGRAPH = "\u3400", "\u9fff"


class Query(NamedTuple):
    text: str
    terms: list[str]
    # Terms that belong side by side: those in quotes, and those of an identifier or a path.
    runs: list[list[str]]
    # Whether all of it stands in quotes.
    is_phrase: bool


def read_query(text: str) -> Query:
    text = one_line(text[:_LONGEST_QUERY])
    ordered = _in_order(text)
    wanted = [*ordered, *_whole_words(text)]
    if phrase := _QUOTED.fullmatch(text):
        # The index lacks words like "not", so it cannot tell where such a phrase stands.
        is_indexed = ordered and len(ordered) == len(words(text))
        return Query(phrase[1], wanted, [ordered] if is_indexed else [], is_phrase=True)
    runs = [run for run in map(_in_order, [*_QUOTED.findall(text), *text.split()]) if run[1:]]
    return Query(text, wanted, runs[:_MOST_RUNS], is_phrase=False)


def index_terms(text: str) -> list[str]:
    """The terms in order, then the other spellings by which the text should be found."""
    return [*_in_order(text), *_whole_words(text), *_ideographs(text)]


def any_of(runs: list[list[str]]) -> str:
    """The FTS5 expression that one of these runs of terms satisfies."""
    return " OR ".join(f'"{" ".join(run)}"' for run in runs)


def _in_order(text: str) -> list[str]:
    return [term[:_LONGEST_TERM] for term in terms(text)]


def _whole_words(text: str) -> list[str]:
    """`GitHub` comes apart like an identifier, and must still match `github`."""
    if not _HUMP.search(text):
        return []
    humped = filter(_HUMP.search, _ALPHANUMERIC.findall(text))
    return [stem(fold(word))[:_LONGEST_TERM] for word in humped]


def _ideographs(text: str) -> list[str]:
    """Chinese is indexed in pairs of characters, yet one character can be a word."""
    if text.isascii():
        return []
    return sorted(char for char in set(text) if _FIRST_IDEOGRAPH <= char <= _LAST_IDEOGRAPH)
