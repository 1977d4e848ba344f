"""Groups the sentences that make the same point, and labels each group, for `hub themes`.

Sentences are grouped by a common concern, by two topic words that stand close together, by a
noun that most of them complain or ask about, or by being the same word for word. Similarity alone
is not enough, because a reader must be able to see why each sentence is in its group.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from hub.markdown.escape import shorten
from hub.pastes.themes.word_pairs import Use, common_phrases, label_of
from hub.pastes.understand.cues import (
    FAILURE,
    REQUEST,
    TROUBLE,
    affirmed,
    as_written,
    phrases,
    simplified,
)
from hub.pastes.understand.opinion_words import COMPLAINT
from hub.pastes.understand.topic_words import topic_of
from hub.text.words import stem, terms, word_set
from hub.text.words import words as words_in

FEWEST_IN_THE_SAME_WORDS = 3

_LOG_IN = "(?:log|sign) ?(?:in|on|into)"
_GONE = r"(?:lost|loses?|losing|deletes|wipe[sd]|erase[sd]) (?:all|my|our|everything|data)"
# It must be the product that does not open, and not some file in it.
_ITSELF = r"(?=$| (?:at all|any ?more|since|after|it|the app|this app)\b)"
_NOT_DENIED = "(?<!not )(?<!isnt )(?<!not very )(?<!more )(?<!less )"

# What users say of any product, in words that differ too much to be matched one by one.
_CONCERNS = {
    "crashes": phrases(r"""
        crash\w*|force (?:clos|quit)\w+|keeps? (?:on )?(?:clos|quitt|shutt)ing
        (?:closes|quits|exits|shuts down) (?:on|when|by|itself|after|every|unexpectedly)
    """),
    "freezes": phrases(r"freez(?:es|ing)|froze|hangs|hanging(?! out)|unresponsive|locks up"),
    "slow": phrases(r"slow\w*|lag(?:s|gy|ging)?|sluggish|takes? (?:forever|ages|too long)"),
    "times out": phrases("tim(?:es?|ed|ing) out|timeouts?"),
    "lost data": phrases(f"data loss|{_GONE}|(?:is|are|were|all) gone|disappeared|vanished"),
    "trouble logging in": phrases(rf"""
        (?:cant|cannot|can not|couldnt|unable to|wont let (?:me|us)) (?:\w+ )?{_LOG_IN}
        {_LOG_IN} (?:fail\w+|problems?|issues?|errors?|loop|is broken|(?:does not|doesnt) work)
        (?:logs|logged|logging|signs|signed|signing) (?:me |us )?out
    """),
    "does not start": phrases(
        f"(?:wont|doesnt|does not|will not|cant|cannot) (?:even )?(?:open|start|launch){_ITSELF}"
    ),
    "battery use": phrases(r"(?:drain|eat|kill|hog)\w* (?:\w+ ){0,2}battery|battery (?:drain|hog)"),
    "ads": phrases("ads|adverts?|advertisements?"),
    "price": phrases("expensive|overpriced|pricey|price (?:hike|increase|rise)|costs too much"),
    "hard to use": phrases(r"""
        confusing|unintuitive|clunky|cumbersome|too complicated|not (?:user friendly|intuitive)
        (?:hard|harder|difficult|not easy) to (?:use|navigate|understand|figure out)
    """),
    "easy to use": phrases(
        f"{_NOT_DENIED}(?:(?:easy|simple) to (?:use|navigate)|user friendly|intuitive)"
    ),
}
# Most sentences raise no concern, and one combined pattern finds that out faster.
_ANY = phrases("|".join(pattern.pattern.removeprefix(r"\b") for pattern in _CONCERNS.values()))
# This many of a cluster's sentences are read closely, however many it has.
_SAMPLE = 20
_SHORTEST_SENTENCE = 3  # words
_LONGEST_LABEL = 60
_CLAUSE_END = re.compile(r"[,;:()!?]|\.\.| [-–—] | (?:and|or|but|so|because|if) ")
_ACRONYM = re.compile(r"\b[A-Z][A-Z\d]{1,4}\b")
_COMPLAINTS_AND_REQUESTS = (FAILURE, TROUBLE, COMPLAINT, REQUEST)
_DETERMINERS = word_set("a an the my our your their no any some more each every")


class Remark(NamedTuple):
    """A sentence. Its source counts once in a cluster, however much it says on the matter."""

    source: str
    text: str


class Cluster(NamedTuple):
    label: str
    remarks: list[Remark]


class _Clause(NamedTuple):
    remark: Remark
    words: list[str]
    # For each word, its stem if it could name a subject, and otherwise "".
    topics: list[str]


class _Candidate(NamedTuple):
    """Most candidates repeat a larger one, so the label is only made on demand."""

    remarks: list[Remark]
    label: Callable[[], str]


def clusters(remarks: Sequence[Remark], subject: str = "") -> list[Cluster]:
    """Return the clusters, largest first. The words of `subject` alone make no cluster."""
    known = frozenset(terms(subject))
    # The more is said, the more often a few sentences agree by chance.
    fewest = max(2, math.ceil(math.log10(len(remarks) or 1)))
    clauses = [clause for remark in remarks for clause in _clauses(remark, known)]
    candidates = [
        *_largest_first([*_by_concern(clauses), *_by_phrase(clauses, known, fewest)]),
        *_largest_first(_by_noun(clauses, known, fewest + 1)),
        *_largest_first(_by_wording(remarks, max(fewest, FEWEST_IN_THE_SAME_WORDS))),
    ]
    found: list[Cluster] = []
    taken: set[Remark] = set()
    for members, label in candidates:
        fresh = _sources(remark for remark in members if remark not in taken)
        if fresh >= 2 and 2 * fresh > _sources(members):
            found.append(Cluster(label(), list({one.source: one for one in members}.values())))
            taken.update(members)
    return sorted(found, key=lambda cluster: -len(cluster.remarks))


def _clauses(remark: Remark, known: frozenset[str]) -> Iterator[_Clause]:
    for part in _CLAUSE_END.split(remark.text):
        words = simplified(part).split()
        topics = [topic_of(word) or (stem(word) if stem(word) in known else "") for word in words]
        yield _Clause(remark, words, topics)


def _sources(remarks: Iterable[Remark]) -> int:
    return len({remark.source for remark in remarks})


def _largest_first(candidates: Iterable[_Candidate]) -> list[_Candidate]:
    return sorted(candidates, key=lambda candidate: -_sources(candidate.remarks))


def _by_concern(clauses: list[_Clause]) -> Iterator[_Candidate]:
    raising = defaultdict(list)
    for clause in clauses:
        for label in _concerns(" ".join(clause.words)):
            raising[label].append(clause.remark)
    return (_Candidate(members, partial(str, label)) for label, members in raising.items())


def _concerns(simple: str) -> list[str]:
    """Return the concerns that `simplified` text raises. "It never crashes" raises none."""
    if not _ANY.search(simple):
        return []
    return [label for label, pattern in _CONCERNS.items() if affirmed(pattern, simple)]


def _by_phrase(clauses: list[_Clause], known: frozenset[str], fewest: int) -> Iterator[_Candidate]:
    words = [clause.words for clause in clauses]

    def label(uses: list[Use]) -> str:
        written = " ".join(clauses[use.clause].remark.text for use in uses)
        return as_written(label_of(uses, words, known), written)

    for uses in common_phrases([clause.topics for clause in clauses], known, fewest):
        members = [clauses[use.clause].remark for use in uses]
        if _sources(members) >= fewest:
            yield _Candidate(members, partial(label, uses[-_SAMPLE:]))


def _by_noun(clauses: list[_Clause], known: frozenset[str], fewest: int) -> Iterator[_Candidate]:
    """Yield a candidate for each noun that people complain or ask about."""
    as_noun: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for clause in clauses:
        for word in filter(topic_of, _nouns(clause)):
            as_noun[stem(word)][word] += 1
    mentions = defaultdict(list)
    for clause in clauses:
        for term in sorted(as_noun.keys() & clause.topics):
            mentions[term].append(clause)
    for term, uses in mentions.items():
        members, sample = [clause.remark for clause in uses], uses[-_SAMPLE:]
        is_a_noun = term not in known and 2 * as_noun[term].total() >= len(uses)
        is_common = is_a_noun and _sources(members) >= fewest
        if is_common and 3 * sum(map(_complains_or_asks, sample)) >= 2 * len(sample):
            yield _Candidate(members, partial(str, as_noun[term].most_common(1)[0][0]))


def _by_wording(remarks: Sequence[Remark], fewest: int) -> Iterator[_Candidate]:
    """Yield a candidate for each sentence that several people say. It is its own label."""
    alike = defaultdict(list)
    for remark in remarks:
        alike[tuple(words_in(remark.text))].append(remark)
    for wording, members in alike.items():
        if len(wording) >= _SHORTEST_SENTENCE and _sources(members) >= fewest:
            yield _Candidate(
                members, partial(shorten, members[0].text.rstrip(".!"), _LONGEST_LABEL)
            )


def makes_a_point(sentence: str) -> bool:
    """Whether a sentence complains, asks for something, or raises a common concern."""
    simple = simplified(sentence)
    return bool(_concerns(simple)) or any(affirmed(cue, simple) for cue in _COMPLAINTS_AND_REQUESTS)


def _nouns(clause: _Clause) -> list[str]:
    """Return the words that follow an article, and the acronyms."""
    sentence = clause.remark.text
    acronyms = [] if sentence.isupper() else [word.lower() for word in _ACRONYM.findall(sentence)]
    pairs = pairwise(["", *clause.words])
    return [word for before, word in pairs if before in _DETERMINERS or word in acronyms]


def _complains_or_asks(clause: _Clause) -> bool:
    simple = " ".join(clause.words)
    return clause.remark.text.endswith("?") or any(
        affirmed(cue, simple) for cue in _COMPLAINTS_AND_REQUESTS
    )
