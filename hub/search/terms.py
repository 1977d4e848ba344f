"""The terms that are indexed and looked up. They hold no character that means anything to FTS5."""

import re
from dataclasses import dataclass

from hub.pages.escaping import one_line
from hub.text.words import fold, stem, terms

_LONGEST_TERM = 64
_LONGEST_QUERY = 20_000
_HUMP = re.compile(r"[A-Z](?:(?<=[a-z0-9][A-Z])|(?<=[A-Z][A-Z])[a-z]{2})")
_ALPHANUMERIC = re.compile(r"[A-Za-z0-9]+")
_QUOTED = re.compile(r'["“]([^"“”]+)["”]')
_FIRST_IDEOGRAPH, _LAST_IDEOGRAPH = "\u3400", "\u9fff"


@dataclass(frozen=True)
class Query:
    text: str
    terms: list[str]
    # Runs of terms: those in quotes must occur, and those of an identifier or a path should.
    quoted: list[list[str]]
    compounds: list[list[str]]


def read_query(text: str) -> Query:
    text = one_line(text[:_LONGEST_QUERY])
    quoted = [run for phrase in _QUOTED.findall(text) if (run := _in_order(phrase))]
    compounds = [run for word in text.split() if len(run := _in_order(word)) > 1]
    return Query(text, [*_in_order(text), *_whole_words(text)], quoted, compounds)


def index_terms(text: str) -> list[str]:
    """The terms in order, then the other spellings by which the text should be found."""
    return [*_in_order(text), *_whole_words(text), *_ideographs(text)]


def any_of(runs: list[list[str]]) -> str:
    return " OR ".join(map(_phrase, runs))


def all_of(runs: list[list[str]]) -> str:
    return " AND ".join(map(_phrase, runs))


def _phrase(run: list[str]) -> str:
    return '"' + " ".join(run).replace('"', " ") + '"'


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
