"""Picks the title, key points and requests of a paste, in its writer's own words."""

import re
from collections import Counter
from collections.abc import Set
from itertools import accumulate

from hub.markdown.structure import mark_code
from hub.pastes.understand.cues import FAILURE, REQUEST, TROUBLE, WISH, affirmed, simplified
from hub.pastes.understand.form import READ_LIMIT, Role, cleaner_for, parts, tidy
from hub.pastes.understand.prose import paragraphs, prose
from hub.pastes.understand.sentiment import praises
from hub.pastes.understand.topic_words import content_terms
from hub.text.words import STOP_WORDS, terms

_HEADLINE_LENGTH = 70
# A few characters too many are better than a cut.
_LONGEST_UNCUT = 80
_POINT_LENGTH = 300
_MOST_POINTS = 5
_MOST_POINTS_WHEN_LONG = 10
_SENTENCES_A_POINT = 8

_TAG = re.compile(
    r"(?:(?:re|fwd?|aw|bug|bug report|feature request|feedback|issue): *"
    r"|\[[^\[\]]{0,20}(?:bug|request|feedback|external)\]:? *)+",
    re.IGNORECASE,
)
_LEAD_IN = re.compile(
    r"(?:(?:and|but|so|also|however|anyway|honestly|basically|actually|unfortunately|oh|um|uh|yeah"
    r"|btw|fyi|p\.?s\.?:?)[, ]+|(?:well|ok|okay|yes|sure|right|like|i mean|you know), +"
    r"|(?:i(?:'m| am) writing|(?:i )?(?:just )?wanted) to (?:say|report|let you know|tell you)"
    r"(?: that)? |(?:i|we)(?:'ve| have)? (?:just )?noticed (?:that )?)+",
    re.IGNORECASE,
)
_PRONOUN = re.compile(r"(?:It|They)(?!'d| would| seems| looks)\b")
_IDENTIFIER = re.compile(r"\w[._(#]\w|[a-z][A-Z]")
_NAMED_ERROR = re.compile(r"^.{0,100}(?:Error|Exception|panic|fatal): .{1,300}", re.MULTILINE)
# The semicolon of `&amp;` is part of a word.
_STOP = re.compile(r"(&#?\w+;)?[.!,;:。！ ]{0,20}$")
_TURN = re.compile(r",? (?:but|however,?|except that) ", re.IGNORECASE)
_CLAUSE = re.compile(r"[,;] | [-–—] | (?=but |though |although )", re.IGNORECASE)
_PAUSE = re.compile(r"[,;:] |[，；]| [-–—(]| (?=(?:and|because|so|which|since|when|if|while) )")


def headline(text: str, about: str = "") -> str:
    """Return a title of about 70 characters, and at most 80. Only a blank text has none.

    A text with no title of its own is named by a sentence, from its part `about` if that has one.
    """
    sentences = prose(text)
    title = _given_title(text, sentences)
    if sentences and len(content_terms(title)) < 2:
        sentences = prose(about) or sentences
        scores = _scores(sentences)
        title = sentences[max(range(len(sentences)), key=lambda at: scores[at] / (1 + at / 6))]
    return _shorten(" ".join((title or _first_line(text)).split()))


def key_points(text: str) -> list[str]:
    """Return the most informative sentences, in the text's order, each saying something new."""
    sentences = prose(text)
    scores = _scores(sentences)
    room = min(max(_MOST_POINTS, len(sentences) // _SENTENCES_A_POINT), _MOST_POINTS_WHEN_LONG)
    least = max(2, max(scores, default=0) / 3)
    is_titled = len(sentences) > 1 and sentences[0] == _given_title(text, sentences)
    chosen: dict[int, set[str]] = {}
    for at in sorted(range(len(sentences)), key=lambda at: -scores[at]):
        # What stands under a title always gives a point, however little it adds.
        is_owed = is_titled and at and not any(chosen)
        if len(chosen) == room or (scores[at] < least and not is_owed):
            continue
        own_terms = content_terms(sentences[at])
        said = (theirs for other, theirs in chosen.items() if not is_titled or (other and at))
        if all(3 * len(own_terms - theirs) > len(own_terms) for theirs in said):
            chosen[at] = own_terms
    if is_titled and len(sentences) > _MOST_POINTS:
        chosen.pop(0, None)
    return [_point(_with_antecedent(text, at, chosen.keys())) for at in sorted(chosen)]


def requests(text: str) -> list[str]:
    """Return the sentences in which the text asks for something in particular."""
    asking = (s for s in prose(text) if _asks(s) and content_terms(s))
    return list(dict.fromkeys(map(_point, asking)))[:_MOST_POINTS_WHEN_LONG]


def error_line(text: str) -> str:
    """Return the first line that names an error, as in a stack trace. Empty if there is none."""
    found = _NAMED_ERROR.search(text, 0, READ_LIMIT)
    return found[0].strip() if found else ""


def bare(sentence: str) -> str:
    """Return a sentence as a title would have it: without a tag, a lead-in or a full stop."""
    return _unstopped(_untagged(" ".join(sentence.split())))


def clip(text: str, length: int) -> str:
    """Return the text, cut at a word and marked with an ellipsis if it is longer than `length`."""
    if len(text) <= length:
        return text
    kept = text[:length].split(" ")[:-1]
    while kept and kept[-1].lower() in STOP_WORDS:
        kept.pop()
    start = " ".join(kept).rstrip(",;:-–—( ")
    return (start if len(start) > length // 2 else text[: length - 1]) + "…"


def _with_antecedent(text: str, at: int, chosen: Set[int]) -> str:
    """Return a sentence. If it opens with "It", add the one before, unless that is a point."""
    sentences = prose(text)
    openings = accumulate(map(len, paragraphs(text)), initial=0)
    is_orphan = _PRONOUN.match(sentences[at]) and at not in openings and at - 1 not in chosen
    return (
        f"{sentences[at - 1]} {sentences[at]}"
        if is_orphan and sentences[at - 1].endswith(".")
        else sentences[at]
    )


def _asks(sentence: str) -> bool:
    """Say whether a sentence makes a request. "I love the option to sort" makes none."""
    sentence = _untagged(sentence)
    asks = REQUEST.findall(simplified(sentence))
    if not all(map(WISH.fullmatch, asks)):
        return True
    clauses = _CLAUSE.split(sentence) if asks else []
    return any(REQUEST.search(simplified(clause)) and not praises(clause) for clause in clauses)


def _scores(sentences: list[str]) -> list[float]:
    """Score each sentence by its content words. A fault or a request scores higher."""
    term_sets = [content_terms(sentence) for sentence in sentences]
    uses = Counter(term for own_terms in term_sets for term in own_terms)
    scores = []
    for sentence, own_terms in zip(sentences, term_sets, strict=True):
        simple = simplified(sentence)
        score = min(len(own_terms), 6) + min(sum(uses[term] > 1 for term in own_terms), 4) / 4
        if affirmed(FAILURE, simple) or _asks(sentence):
            score *= 2
        elif affirmed(TROUBLE, simple):
            score *= 1.5
        elif sentence.endswith(("?", ":")):
            score *= 0.7
        scores.append(score)
    return scores


def _given_title(text: str, sentences: list[str]) -> str:
    """Return a subject line, an opening heading, or a first line that stands alone."""
    found = parts(text)
    for part in found:
        if part.role is Role.TITLE and any(part.lines):
            return next(filter(None, part.lines))
    first, _, rest = tidy(text).strip().partition("\n")
    if first.startswith("# ") and found and found[0].label:
        return found[0].label
    if "\t" in first:
        first, rest = first.partition("\t")[0], "\n"
    first = " ".join(cleaner_for(text)(first).split())
    stands_alone = rest and not rest.partition("\n")[0].strip() and len(first) <= 200
    opens_prose = sentences and first.startswith(sentences[0])
    names_code = " " in first and _IDENTIFIER.search(first) and found and not found[0].label
    is_title = stands_alone and (opens_prose or names_code) and not first.endswith((",", ":", "!"))
    return first if is_title else ""


def _first_line(text: str) -> str:
    """Title a paste with no prose, such as a log, by its error line or else its first line."""
    lines = text.strip()[:READ_LIMIT].splitlines()
    plain = cleaner_for(text)
    worded = [shown for line, _ in mark_code(lines) if terms(shown := plain(line) or line)]
    return error_line(text) or next(iter(worded or lines), "")


def _shorten(sentence: str) -> str:
    title = _untagged(sentence)
    if len(title) > _LONGEST_UNCUT:
        clauses = _TURN.split(title[: 4 * _POINT_LENGTH])
        scores = _scores(clauses)
        title = _without(_LEAD_IN, clauses[scores.index(max(scores))])
    title = _unstopped(title) or title
    if len(title) > _LONGEST_UNCUT:
        pauses = [pause.start() for pause in _PAUSE.finditer(title, 35, _HEADLINE_LENGTH + 2)]
        if pauses and not re.match(r"(?i)when|if|since|after|every time|while|as ", title):
            title = title[: pauses[-1]]
        title = clip(title, _HEADLINE_LENGTH)
    return _capitalised(title)


def _unstopped(sentence: str) -> str:
    return _STOP.sub(r"\1", sentence)


def _point(sentence: str) -> str:
    return _capitalised(clip(_untagged(sentence), _POINT_LENGTH))


def _untagged(sentence: str) -> str:
    """Remove an opening such as `Re:` or `[Bug]`, and a linking word such as "However"."""
    return _without(_LEAD_IN, _without(_TAG, sentence))


def _without(prefix: re.Pattern[str], text: str) -> str:
    match = prefix.match(text)
    return (text[match.end() :] if match else "") or text


def _capitalised(text: str) -> str:
    """Capitalise the text, unless it starts with a name like `iOS` or `load_config`."""
    first = text.partition(" ")[0].rstrip(",").replace("'", "")
    return text[0].upper() + text[1:] if first.isalpha() and first.islower() else text
