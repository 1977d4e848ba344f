"""Turns text and queries into index terms. A term holds no character that is special to FTS5."""

import re
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from hub.markdown.escape import one_line
from hub.text.words import fold_text, stem, terms, words

_LONGEST_TERM = 64
_LONGEST_QUERY = 20_000
_MOST_PHRASES = 10
_CAMEL_CASE = re.compile(r"[A-Z](?:(?<=[a-z0-9][A-Z])|(?<=[A-Z][A-Z])[a-z]{2})")
_ALPHANUMERIC = re.compile(r"[A-Za-z0-9]+")
_QUOTED = re.compile(r'["“]([^"“”]+)["”]')
_FIRST_IDEOGRAPH, _LAST_IDEOGRAPH = "\u3400", "\u9fff"


class Query(NamedTuple):
    text: str
    terms: list[str]
    # Terms that must be adjacent: those in quotes, and those of an identifier or a path.
    phrases: list[list[str]]
    # Whether the whole query is in quotes.
    is_phrase: bool


def read_query(text: str) -> Query:
    text = one_line(text[:_LONGEST_QUERY])
    ordered = _in_order(text)
    wanted = [*ordered, *_whole_words(text)]
    if quoted := _QUOTED.fullmatch(text):
        # The index lacks words like "not", so it cannot find a phrase that has one.
        is_indexed = ordered and len(ordered) == len(words(text))
        return Query(quoted[1], wanted, [ordered] if is_indexed else [], is_phrase=True)
    phrases = [
        phrase for phrase in map(_in_order, [*_QUOTED.findall(text), *text.split()]) if phrase[1:]
    ]
    return Query(text, wanted, phrases[:_MOST_PHRASES], is_phrase=False)


def index_terms(text: str) -> list[str]:
    """The terms in order, then the other spellings by which the text should be found."""
    return [*_in_order(text), *_whole_words(text), *_ideographs(text)]


def any_of(phrases: list[list[str]]) -> str:
    """Returns the FTS5 expression that matches any of these phrases."""
    return " OR ".join(f'"{" ".join(phrase)}"' for phrase in phrases)


def _in_order(text: str) -> list[str]:
    return list(chain.from_iterable(map(_terms_in, text.split())))


# Most words come again, and looking one up is several times faster than taking it apart.
@lru_cache(maxsize=50_000)
def _terms_in(word: str) -> tuple[str, ...]:
    return tuple(term[:_LONGEST_TERM] for term in terms(word))


def _whole_words(text: str) -> list[str]:
    """Returns camel-case words unsplit, so that `GitHub` also matches `github`."""
    if not _CAMEL_CASE.search(text):
        return []
    camel_cased = filter(_CAMEL_CASE.search, _ALPHANUMERIC.findall(text))
    return [stem(fold_text(word))[:_LONGEST_TERM] for word in camel_cased]


def _ideographs(text: str) -> list[str]:
    """Chinese is indexed in pairs of characters, yet one character can be a word."""
    if text.isascii():
        return []
    return sorted(char for char in set(text) if _FIRST_IDEOGRAPH <= char <= _LAST_IDEOGRAPH)
