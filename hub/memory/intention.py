"""Scores how similar an intention (the text given to `hub recall`) is to a precedent."""

import math
import re
from collections.abc import Mapping

from hub.text.synonyms import SYNONYMS
from hub.text.technologies import canonical
from hub.text.words import terms

# How much each term says about the subject.
Weights = Mapping[str, float]

_LONGEST_INTENTION = 2000
# These say nothing about the subject. They are not stemmed, because `migrations` is a subject.
_FILLER = re.compile(
    r"\b(?:us(?:e|es|ed|ing)|switch(?:ing)?|mov(?:e|ing)|migrat(?:e|ing)|adopt(?:ing)?|try(?:ing)?"
    r"|let['’]?s?|want|need|go(?:ing)?|think|maybe|never|always|avoid|instead|introduc(?:e|ing)"
    r"|replac(?:e|ing)|rather|new|back|already)\b"
)
# These help to tell two actions apart, but sharing one does not make two actions similar.
_GENERIC = frozenset(
    terms("""add make keep store put run set get create write build change update fix implement
    remove enable support call send data code file app project work thing way user
    service system start plan api ui""")
)
_GENERIC_WEIGHT, _NAME_WEIGHT, _SYNONYM_SHARE = 0.3, 2.0, 0.5
# The share of words that must match. Missing a ban costs most, so a ban has the lowest threshold.
_ENOUGH, _ENOUGH_OF_A_BAN, _ENOUGH_OF_DETAIL = 0.5, 0.24, 0.6
_TWO_WORDS = 2.0
_MANY = 5
_SHORT_TITLE, _SHORT_TEXT = 4, 20  # terms
_TOKEN = re.compile(r"(?<![.!?:] )(?<![^\s(/`])[^\W\d_][\w.+-]*")


def intention_of(text: str) -> Weights:
    return weights(text[:_LONGEST_INTENTION])


def weights(text: str) -> dict[str, float]:
    """Returns each term's weight. A name, such as `Prisma` or `S3`, weighs more than a word."""
    found = dict.fromkeys(terms(_FILLER.sub(" ", canonical(text))), 1.0)
    found |= dict.fromkeys(_names(text) & found.keys(), _NAME_WEIGHT)
    return found | dict.fromkeys(_GENERIC & found.keys(), _GENERIC_WEIGHT)


def common_terms(spread: Mapping[str, int], pages: int) -> set[str]:
    """Returns the terms that are on so many pages that matching only them says little."""
    return {term for term, count in spread.items() if count >= max(_MANY, pages / 5)}


def similarity(intention: Weights, subject: Weights, detail: Weights, *, is_a_ban: bool) -> float:
    """Returns 0.5 to 1 if the intention and the precedent are about the same thing, or else 0."""
    page = {**detail, **subject}
    if not any(weight >= 1 and term in page for term, weight in intention.items()):
        return 0.0
    # A term that either side writes as a name counts as a name on both sides.
    asked = {term: max(weight, page.get(term, 0)) for term, weight in intention.items()}
    named = {term: max(weight, intention.get(term, 0)) for term, weight in subject.items()}
    in_subject, of_subject = share(asked, subject), share(named, intention)
    shared = sum(weight for term, weight in named.items() if term in intention)
    is_alike = shared >= 1 and (shared >= _TWO_WORDS or max(in_subject, of_subject) > _ENOUGH)
    is_alike |= is_a_ban and shared >= 1 and of_subject > _ENOUGH_OF_A_BAN
    in_page = share(asked, page)
    if not is_alike and in_page < _ENOUGH_OF_DETAIL:
        return 0.0
    return (1 + (2 * in_page + of_subject) / 3) / 2


def bearing(intention: Weights, title: Weights, rest: Weights, spread: Mapping[str, int]) -> float:
    """Returns from 0 to about 1 how much a request and a decision are on one topic.

    A request says what to build and a decision says how, so one word may be all that they share.
    A word outside the title counts half, or less in a long text. It also counts less the more
    pages have it (`spread`).
    """
    in_rest = min(1, _SHORT_TEXT / max(1, len(rest))) / 2
    shared = sum(
        (max(weight, title[term]) if term in title else in_rest) * min(1, 2 / max(1, spread[term]))
        for term, weight in intention.items()
        if weight >= 1 and (term in title or term in rest)
    )
    return shared / math.sqrt(max(1, sum(intention.values())) * max(_SHORT_TITLE, len(title)))


def is_named(intention: Weights, name: str) -> bool:
    """Whether the intention has every word of a name that says something."""
    needed = set(terms(name)) - _GENERIC
    return bool(needed) and needed <= intention.keys()


def share(whole: Weights, other: Weights) -> float:
    def credit(term: str) -> float:
        if term in other:
            return 1.0
        return _SYNONYM_SHARE * any(synonym in other for synonym in SYNONYMS.get(term, ()))

    return sum(weight * credit(term) for term, weight in whole.items()) / (sum(whole.values()) or 1)


def _names(text: str) -> set[str]:
    """Returns the capitalised terms, except at the start of a sentence or in a Title In Caps."""
    tokens = [found[0] for found in _TOKEN.finditer(text) if found.start()]
    capitalised = [token for token in tokens if token[0].isupper()]
    is_title_case = len(capitalised) > 2 and len(capitalised) * 3 > len(tokens) * 2
    inner = (word for word in text.split() if word[1:] != word[1:].lower() and not text.isupper())
    return set(terms(canonical(" ".join([*([] if is_title_case else capitalised), *inner]))))
