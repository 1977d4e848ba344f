"""Decides whether a text praises or complains, from a rating in it or from its words."""

import re
from collections.abc import Iterator

from hub.pastes.understand.cues import BLOCKED, FAILURE, REQUEST, TROUBLE, affirmed, simplified
from hub.pastes.understand.form import tidy
from hub.pastes.understand.opinion_words import (
    CHEER,
    COMPLAINT,
    EMOJI_VALUES,
    PRAISE,
    REMEDY,
    SNEER,
    WORD_VALUES,
)
from hub.pastes.understand.prose import prose
from hub.text.words import word_set

_NEGATIONS = word_set("""
    not no never dont doesnt didnt isnt arent wasnt werent wont wouldnt cant cannot hardly nothing
    without less nt aint
""")
_NEGATION_REACH = 3
_CONTRAST = re.compile(r"\b(?:but|however|until|except)\b", re.IGNORECASE)
_DRAWN_OUT = re.compile(r"(.)\1{2,}")
_CLAUSE_END = re.compile(r"[,;:()]| - ")
_CONCESSION_WEIGHT = 0.5
_GRAVE = -2.0
_MOST_SOFTENING = 1.0
_PHRASE_VALUES = (
    (FAILURE, -2.5),
    (BLOCKED, -2.5),
    (SNEER, -2.5),
    (COMPLAINT, -2.0),
    (TROUBLE, -1.0),
)
# The weaker side must be this strong, and this share of the stronger, for a text to be mixed.
_MIXED_LEAST = 1.0
_MIXED_SHARE = 0.7
# A long text covers several matters, so each side counts sooner.
_MIXED_SHARE_WHEN_LONG = 0.35
_MANY_SENTENCES = 12

_STAR_ROW = re.compile(r"^\W{0,3}?(?:([★⭐]{1,5})(☆{0,4}))(?![★⭐])", re.MULTILINE)
_RATING = re.compile(
    r"^(?:(?:rating|stars|score|rated):? *(\d\d?(?:\.\d)?)(?: ?(?:/|out of) ?(5|10))?(?: stars?)?"
    r"|(\d\d?(?:\.\d)?)(?: ?(?:/|out of) ?(5|10)(?: stars?)?|[ -]stars?))"
    r"(?=[ ]*(?:$|[!:—–]|[.-] |\.$))",
    re.MULTILINE | re.IGNORECASE,
)


def sentiment(text: str) -> str:
    """Return positive, neutral, mixed or negative. A star rating in the text decides."""
    opening = tidy(text).replace("\ufe0f", "").replace("\r", "")
    if rated := _stated_rating(opening):
        return rated
    sentences = prose(text) or [opening[:200]]
    values = [value for sentence in sentences for value in _values(sentence)]
    values += [value for emoji, value in EMOJI_VALUES.items() if emoji in opening]
    praise = sum(value for value in values if value > 0)
    complaint = -sum(value for value in values if value < 0)
    weaker, stronger = sorted((praise, complaint))
    if stronger < 1:
        return "neutral"
    share = _MIXED_SHARE if len(sentences) < _MANY_SENTENCES else _MIXED_SHARE_WHEN_LONG
    if weaker > _MIXED_LEAST and weaker >= share * stronger:
        return "mixed"
    return "positive" if praise > complaint else "negative"


def praises(clause: str) -> bool:
    """Say whether a clause has more praise in it than complaint."""
    return sum(_values(clause)) > 0


def rating_sentiment(rating: float, out_of: float = 5) -> str:
    """Return a rating's sentiment. Of five stars, 1 and 2 are negative, and 4 and 5 positive."""
    stars = 5 * rating / out_of
    return "negative" if stars <= 2.5 else "neutral" if stars <= 3.5 else "positive"


def _stated_rating(text: str) -> str | None:
    # One star alone is as often a bullet.
    if (row := _STAR_ROW.search(text)) and len(row[1] + row[2]) > 1:
        return rating_sentiment(len(row[1]))
    if rating := _RATING.search(text):
        given, out_of = float(rating[1] or rating[3]), float(rating[2] or rating[4] or 5)
        if given <= out_of:
            return rating_sentiment(given, out_of)
    return None


def _values(sentence: str) -> Iterator[float]:
    """Yield the value of each opinion in a sentence. What comes before "but" counts for less."""
    *conceded, main = map(_side_values, _CONTRAST.split(sentence))
    yield from main
    granted = [_CONCESSION_WEIGHT * value for side in conceded for value in side]
    # However warm the words that soften a complaint, the complaint is why they were written.
    if sum(main) <= _GRAVE and sum(granted) > _MOST_SOFTENING:
        granted = [_MOST_SOFTENING]
    yield from granted


def _side_values(side: str) -> list[float]:
    """Value one side of a "but". Sarcasm, as in "Great, it crashed again", is no praise."""
    clauses = [simplified(clause) for clause in _CLAUSE_END.split(side)]
    if any(map(CHEER.match, clauses)) and not any(map(REMEDY.search, clauses)):
        rest = [value for clause in clauses for value in _clause_values(CHEER.sub("", clause))]
        if sum(rest) <= _GRAVE and max(rest) < 0:
            return rest
    return [value for clause in clauses for value in _clause_values(clause)]


def _clause_values(simple: str) -> Iterator[float]:
    for praise in PRAISE.finditer(simple):
        if _NEGATIONS.isdisjoint(simple[max(0, praise.start() - 12) : praise.start()].split()):
            yield 2.0
            simple = simple.replace(praise[0], "", 1)
    for pattern, value in _PHRASE_VALUES:
        found = affirmed(pattern, simple)
        yield from (value for _ in found)
        if len(found) < len(pattern.findall(simple)):
            yield 1.0
        if pattern is not TROUBLE:
            simple = pattern.sub("not", simple) if found else pattern.sub("", simple)
    # "It would be great if" praises nothing that exists.
    words = REQUEST.sub("", simple).split()
    for at, word in enumerate(words):
        value = _word_value(word)
        if value and not _NEGATIONS.isdisjoint(words[max(0, at - _NEGATION_REACH) : at]):
            yield -2.0 if value > 0 else 0.5
        elif value:
            yield value


def _word_value(word: str) -> float:
    """Return the value of a word, also when it is drawn out: "goooood", "niiice"."""
    for form in dict.fromkeys((word, _DRAWN_OUT.sub(r"\1\1", word), _DRAWN_OUT.sub(r"\1", word))):
        if form in WORD_VALUES:
            return WORD_VALUES[form]
    return 0.0
