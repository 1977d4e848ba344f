"""Groups of sentences that say the same thing, each labelled with what all of them say.

Sentences are united by a common concern, by two telling words that stand close together, or by
a thing that each of them complains or asks about. Mere likeness unites nothing, since a reader
must be able to see why each sentence is there.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from hub.text.concerns import concerns
from hub.text.cues import FAILURE, REQUEST, TROUBLE, as_written, spoken, stated
from hub.text.opinions import COMPLAINT
from hub.text.substance import is_topical
from hub.text.words import STOP_WORDS, rejoined, stem, terms, word_set

# How many words may stand between the two of a phrase: "cash from the ATM".
_LONGEST_GAP = 2
_LONGEST_LABEL = 6
_CLAUSE_END = re.compile(r"[,;:()!?]|\.\.| [-–—] | (?:and|or|but|so|because|if) ")
_ACRONYM = re.compile(r"\b[A-Z][A-Z\d]{1,4}\b")
_WANTS = (FAILURE, TROUBLE, COMPLAINT, REQUEST)
_DETERMINERS = word_set("a an the my our your their no any some more each every")


class Remark(NamedTuple):
    """A sentence. Its source counts once in a cluster, however much it says on the matter."""

    source: str
    text: str


class Cluster(NamedTuple):
    label: str
    remarks: list[Remark]


class _Phrase(NamedTuple):
    """Two telling words of a clause, and what lies between: `clause[start:end]`."""

    clause: list[str]
    start: int
    end: int

    @property
    def wording(self) -> tuple[str, ...]:
        return tuple(self.clause[self.start : self.end])


class _Mention(NamedTuple):
    word: str
    is_noun: bool
    clause: str


def clusters(remarks: Sequence[Remark], subject: str = "") -> list[Cluster]:
    """The largest comes first. The words of `subject` alone unite nothing."""
    known = frozenset(terms(subject))
    # The more is said, the more often a few sentences agree by chance.
    fewest = max(2, math.ceil(math.log10(len(remarks) or 1)))
    ranked = [
        *_largest_first([*_by_concern(remarks), *_by_phrase(remarks, known, fewest)]),
        *_largest_first([*_by_thing(remarks, known, fewest + 1)]),
    ]
    found: list[Cluster] = []
    taken: set[Remark] = set()
    for label, members in ranked:
        fresh = _one_a_source([remark for remark in members if remark not in taken])
        whole = _one_a_source(members)
        if len(fresh) >= 2 and 2 * len(fresh) > len(whole):
            found.append(Cluster(label, whole))
            taken.update(members)
    return _largest_first(found)


def _largest_first(found: list[Cluster]) -> list[Cluster]:
    return sorted(found, key=lambda cluster: -len(_one_a_source(cluster.remarks)))


def _one_a_source(remarks: Sequence[Remark]) -> list[Remark]:
    return list({remark.source: remark for remark in remarks}.values())


def _by_concern(remarks: Sequence[Remark]) -> Iterator[Cluster]:
    raising = defaultdict(list)
    for remark in remarks:
        for label in concerns(spoken(remark.text)):
            raising[label].append(remark)
    return (Cluster(label, members) for label, members in raising.items())


def _by_phrase(remarks: Sequence[Remark], known: frozenset[str], fewest: int) -> Iterator[Cluster]:
    uses: defaultdict[frozenset[str], dict[Remark, _Phrase]] = defaultdict(dict)
    for remark in remarks:
        for phrase in _phrases(remark.text, known):
            pair = frozenset((stem(phrase.wording[0]), stem(phrase.wording[-1])))
            if len(pair) == 2 and not pair <= known:
                uses[pair].setdefault(remark, phrase)
    # Among equals, a phrase that does without the subject says more.
    for pair in sorted(uses, key=lambda pair: len(pair & known)):
        members = list(uses[pair])
        if len(_one_a_source(members)) >= fewest:
            label = _label(list(uses[pair].values()), known)
            yield Cluster(as_written(label, " ".join(remark.text for remark in members)), members)


def _phrases(sentence: str, known: frozenset[str]) -> Iterator[_Phrase]:
    for clause in map(str.split, _clauses(sentence)):
        telling = [at for at, word in enumerate(clause) if is_topical(word) or stem(word) in known]
        for place, first in enumerate(telling):
            for second in telling[place + 1 : place + 2 + _LONGEST_GAP]:
                if second - first - 1 <= _LONGEST_GAP:
                    yield _Phrase(clause, first, second + 1)


def _label(phrases: list[_Phrase], known: frozenset[str]) -> str:
    """The commonest wording, with the words around it that most of the clauses have too."""
    wordings = Counter(phrase.wording for phrase in phrases)
    clause, start, end = min(phrases, key=lambda one: (-wordings[one.wording], len(one.wording)))
    uses = Counter(term for phrase in phrases for term in set(map(stem, phrase.clause)) - known)
    for at in sorted(range(len(clause)), key=lambda at: abs(at - start)):
        is_shared = clause[at] not in STOP_WORDS and 3 * uses[stem(clause[at])] > 2 * len(phrases)
        is_near = start - _LONGEST_GAP <= at < end + _LONGEST_GAP
        if is_shared and is_near and max(end, at + 1) - min(start, at) <= _LONGEST_LABEL:
            start, end = min(start, at), max(end, at + 1)
    return rejoined(clause[start:end])


def _by_thing(remarks: Sequence[Remark], known: frozenset[str], fewest: int) -> Iterator[Cluster]:
    """One word is enough if it is a noun, and people complain or ask about it."""
    mentions: defaultdict[str, dict[Remark, _Mention]] = defaultdict(dict)
    for remark in remarks:
        for mention in _mentions(remark.text):
            mentions[stem(mention.word)].setdefault(remark, mention)
    for term, uses in mentions.items():
        if term not in known and len(_one_a_source(list(uses))) >= fewest:
            nouns = Counter(mention.word for mention in uses.values() if mention.is_noun)
            wanting = sum(_wants(remark, mention.clause) for remark, mention in uses.items())
            if 2 * nouns.total() >= len(uses) and 3 * wanting >= 2 * len(uses):
                yield Cluster(nouns.most_common(1)[0][0], list(uses))


def _mentions(sentence: str) -> Iterator[_Mention]:
    """A noun shows in the article before it, or in being an acronym."""
    acronyms = [] if sentence.isupper() else _ACRONYM.findall(sentence)
    for clause in _clauses(sentence):
        for before, word in pairwise(["", *clause.split()]):
            if is_topical(word):
                yield _Mention(word, before in _DETERMINERS or word.upper() in acronyms, clause)


def _wants(remark: Remark, clause: str) -> bool:
    return remark.text.endswith("?") or any(stated(cue, clause) for cue in _WANTS)


def _clauses(sentence: str) -> Iterator[str]:
    return map(spoken, _CLAUSE_END.split(sentence))
