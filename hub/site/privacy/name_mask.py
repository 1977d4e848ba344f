"""Masks people in prose: the names that the hub has on record, contact details and bylines."""

import re
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping
from functools import cache, lru_cache

from hub.common.names import slug
from hub.markdown.lines import BULLET
from hub.markdown.links import target_of
from hub.schema.page import Page, list_of, text_of
from hub.store.logs import Entry
from hub.text.words import STOP_WORDS, UNSPACED, composed

MASK = "(withheld)"
ROLES = (
    "authors?|deciders?|decision.makers?|consulted|informed|owners?|reviewers?|approvers?"
    "|attendees|participants|reporter|assignees?|contacts?"
    "|(?:written|reported|requested|decided|reviewed|approved|signed.off|co.authored).by"
)
ROLE = re.compile(ROLES, re.IGNORECASE)

_MOST_WORDS_IN_A_NAME = 3
_BYLINE = re.compile(rf"(?im)^([ \t>]*+(?:{BULLET} +)?[*_]*+(?:{ROLES})[*_]*+:[*_]*+ +)\S[^\r\n]*")
# Neither `logo@2x.png` nor `git@host.example:repo` is an address.
_ADDRESS = re.compile(
    r"(?<![\w.+\\-])[\w.+\\-]++@(?!\dx\.)(?:[\w-]++\.)+[^\W\d_]{2,}+(?!:\w|\.?\w)"
)
_PHONE = re.compile(r"(?<![\w+])\+\d(?:[ ().-]{0,2}\d){7,14}+(?!\d)")
_WORD = re.compile(rf"[{UNSPACED}]|[^\W_{UNSPACED}]+")
_LETTER = rf"[^\W_{UNSPACED}]"


class People:
    """The people who have or had a page, and the authors and owners of pages."""

    def __init__(
        self, pages: Mapping[str, Page], withheld: Container[str], log: Iterable[Entry]
    ) -> None:
        self._authors = {path: text_of(page, "author") for path, page in pages.items()}
        people = [page for path, page in pages.items() if path in withheld and page.type != "note"]
        logged = [entry for entry in log if entry.operation == "person"]
        titles = [*(page.title for page in people), *(entry.title for entry in logged)]
        names = [
            *titles,
            *(name.title() for page in people for name in (page.name, *list_of(page, "aliases"))),
            *(name.title() for entry in logged for name in entry.pages[:1]),
            # An author of one word may be a nickname such as "Fan". It counts on its own page.
            *(name for page in pages.values() for name in _named_in(page) if _words(name)[1:]),
        ]
        self._whole = _Names(names)
        features = " | ".join(page.title for page in pages.values() if page.type == "feature")
        product = _words(self._whole.masked(features, "", any_case=True).lower())
        self._ordinary = {*STOP_WORDS, *product}
        self._parts = self._parts_of(title for title in titles if _is_a_full_name(title))

    def masked(self, text: str, sources: Iterable[str], mask: str, *, any_case: bool) -> str:
        """The text without names. `sources` are the paths of the pages that it comes from.

        Without `any_case`, someone called Mark does not mask "mark".
        """
        authors = self._parts_of(self._authors.get(path, "") for path in sources)
        for names in (self._whole, self._parts, authors):
            text = names.masked(text, mask, any_case=any_case)
        return text

    def _parts_of(self, names: Iterable[str]) -> "_Names":
        """First names and surnames. A "Payments Team" must not mask the feature Payments."""
        words = (word for name in names for word in _words(name))
        return _Names(word for word in words if word.lower() not in self._ordinary)


class _Names:
    """Names, found in any case and with any punctuation between their words."""

    def __init__(self, names: Iterable[str]) -> None:
        self._by_first_word: defaultdict[str, set[tuple[str, ...]]] = defaultdict(set)
        for name in names:
            # In a file name, O'Neill is oneill.
            for words in (_words(name), _words(slug(name).title()) if _words(name)[1:] else ()):
                if len("".join(words)) > 1:
                    self._by_first_word[words[0].lower()].add(words)

    def masked(self, text: str, mask: str, *, any_case: bool) -> str:
        if not self._by_first_word:
            return text
        plain, present = _read(text)
        found = [
            words
            for first in self._by_first_word.keys() & present
            for words in self._by_first_word[first]
            if present.issuperset(map(str.lower, words))
        ]
        for words in sorted(found, key=lambda words: (-len(words), words)):
            text = plain = _pattern(words, any_case).sub(mask, plain)
        return text


def without_contacts(text: str) -> str:
    """The text without e-mail addresses, phone numbers, and bylines such as "Deciders: …"."""
    text = _PHONE.sub(MASK, _BYLINE.sub(rf"\1{MASK}", text))
    return _ADDRESS.sub(MASK, text) if "@" in text else text


@lru_cache(maxsize=1)
def _read(text: str) -> tuple[str, set[str]]:
    """The text with its accents composed, and its words. Several lists of names ask in turn."""
    plain = composed(text)
    # Most chunks between spaces repeat, so the slower regex reads each only once.
    return plain, set(_WORD.findall(" ".join(set(plain.lower().split()))))


def _named_in(page: Page) -> Iterator[str]:
    """The values of a page's `author`, `owner` and the like."""
    for key in filter(ROLE.fullmatch, page.meta):
        yield from map(target_of, list_of(page, key) or [text_of(page, key)])


def _words(name: str) -> tuple[str, ...]:
    return tuple(_WORD.findall(composed(name)))


def _is_a_full_name(title: str) -> bool:
    """Whether a person's page is titled like "Kim Lee", and not like "Our DNS vendor"."""
    words = title.split()
    return len(words) <= _MOST_WORDS_IN_A_NAME and all(word[0].isupper() for word in words)


@cache
def _pattern(words: tuple[str, ...], any_case: bool) -> re.Pattern[str]:
    name = r"[\W_]{0,4}".join(map(re.escape, words))
    if not (any_case or words[1:] or name.islower()):
        # In a path or a handle, a name is in lower case too.
        name = rf"(?:(?<=[/@])|(?!(?-i:{name.lower()}))){name}" if name.istitle() else name
    # Chinese and Japanese have no spaces to show where a name ends.
    start = rf"(?<!{_LETTER})" if re.match(_LETTER, words[0]) else ""
    end = rf"(?!{_LETTER})" if re.match(_LETTER, words[-1]) else ""
    return re.compile(start + name + end, re.IGNORECASE)
