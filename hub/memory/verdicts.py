"""What the project's documents and commits say about an intention, for `hub recall`."""

import math
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial

from hub.codebase.document_commits import Message, history_version
from hub.codebase.reverts import reverts, undone_by, what_it_reverts
from hub.markdown.escape import shorten
from hub.memory.intention import Weights, share, weights
from hub.memory.objections import GIVE_ORDERS, WEIGH_OPTIONS, Objection, objections
from hub.memory.quote import Quote, masker
from hub.search.documents import Documents
from hub.store.layout import REDACTIONS
from hub.store.snapshot import Snapshot
from hub.text.words import stem, words

_LONGEST_PASSAGE = 500
_LONGEST_BODY = 3000
_SECTIONS_READ = 60
_MOST_VERDICTS = 4
_MOST_WEAK = 2
_MOST_RELATED = 5
# Only this many of the newest reverts are traced to their commits, since each takes a git call.
_MOST_TRACED = 30
# A word counts for this much if it is in the text around the subject, and not in the subject.
_NEARBY_SHARE = 0.5
_WEAK, _ENOUGH, _MOSTLY = 0.25, 0.45, 0.55
_RARE = 0.001  # of all sections
_CAMEL_CASED = re.compile(r"\b[A-Za-z][a-z]++[A-Z]\w*")
_CHOSEN_OPTION = re.compile(r"(?i)chosen option\W+(.+?)(?:[\"”*,.]|because|$)", re.MULTILINE)


def passages_on(snapshot: Snapshot, documents: Documents, text: str) -> list[Quote]:
    """Returns one passage for each source: those with a verdict first, then the related ones.

    An objection that matches too weakly for a verdict is still the first of the related.
    """
    judge = _Judge(documents, text)
    found = [*_in_documents(snapshot, documents, judge, text)]
    if documents.counts()[1]:
        found += _in_history(snapshot, judge)
    found = _one_per_source(sorted(found, key=lambda one: -one.score))
    verdicts = [one for one in found if one.score >= _ENOUGH]
    weak = [replace(one, verdict="") for one in found if one.score < _ENOUGH]
    hits = documents.search(text, _MOST_RELATED)
    related = (replace(Quote(**hit.to_json()), date=hit.source.date) for hit in hits)
    return _one_per_source([*verdicts[:_MOST_VERDICTS], *weak[:_MOST_WEAK], *related])


class _Judge:
    """Scores subjects against one intention. A word counts by how rare it is in the project."""

    def __init__(self, documents: Documents, text: str) -> None:
        self._documents = documents
        self._intention = _with_parts(text[:_LONGEST_BODY])
        self._asked = self._by_rarity(self._intention)
        frequencies, sections = documents.frequencies(self._intention)
        # Words that the project has, but hardly uses.
        self._rare = {t for t, n in frequencies.items() if 0 < n <= max(2, sections * _RARE)}

    def rare_words(self, text: str) -> str:
        return " ".join(word for word in words(text) if stem(word) in self._rare)

    def score(self, subject: str, nearby: str) -> float:
        """Returns up to 1 if the intention is about the subject, or else 0."""
        named = _with_parts(subject)
        shared = sum(
            max(weight, named[term])
            for term, weight in self._intention.items()
            if term in named and weight >= 1
        )
        if not shared:
            return 0.0
        in_subject = share(self._asked, named)
        around = share(self._asked, {**_with_parts(nearby), **named}) - in_subject
        of_intention = in_subject + _NEARBY_SHARE * around
        of_subject = share(self._by_rarity(named), self._asked)
        score = max(of_intention, math.sqrt(of_intention * of_subject))
        # One ordinary word in common may be chance, unless the two say little else.
        if shared < 2 and max(in_subject, math.sqrt(in_subject * of_subject)) < _MOSTLY:
            score = min(score, _ENOUGH - 0.01)
        # To name a library that the project mentions only to reject it is enough.
        if any(max(self._intention[t], named[t]) > 1 for t in self._rare & named.keys()):
            score = max(score, _ENOUGH)
        return round(score, 3) if score >= _WEAK else 0.0

    def _by_rarity(self, terms: Weights) -> Mapping[str, float]:
        rarity = self._documents.rarity(terms)
        return {term: weight * rarity[term] for term, weight in terms.items()}


def _with_parts(text: str) -> Weights:
    """Also has the words inside each name, so that "session" matches `AsyncSession`."""
    parts = " ".join(words(" ".join(_CAMEL_CASED.findall(text))))
    found = weights(parts) | weights(text)
    return {term: weight for term, weight in found.items() if not term.isdigit()}


def _in_documents(
    snapshot: Snapshot, documents: Documents, judge: _Judge, text: str
) -> Iterator[Quote]:
    # In a long text, the sections with many of its common words crowd out those with a rare one.
    searches = [(text, GIVE_ORDERS), (text, WEIGH_OPTIONS), (judge.rare_words(text), WEIGH_OPTIONS)]
    hits = {
        (hit.source.name, hit.section.blocks[0].line): hit
        for query, kinds in searches
        for hit in documents.search(query, _SECTIONS_READ, kinds=kinds, per_source=_SECTIONS_READ)
    }
    for hit in hits.values():
        file, heading = hit.source.name, "".join(hit.headings[-1:])
        for found in objections(hit.source.kind, hit.section):
            quote = shorten(found.quote, _LONGEST_PASSAGE)
            block = (block.text for block in hit.section.blocks if block.line == found.line)
            score = judge.score(found.subject, " ".join([quote, *block, *hit.headings]))
            if score and not _was_chosen(snapshot, file, found):
                yield Quote(quote, score, found.verdict, file, found.line, heading)


def _was_chosen(snapshot: Snapshot, file: str, found: Objection) -> bool:
    """A record in the MADR format lists every option, and names the chosen one further down."""
    if found.verdict != "rejected":
        return False
    text = (snapshot.location.project / file).read_text("utf-8", "replace")
    quoted = weights(found.quote[:200]).keys()
    chosen = [weights(name).keys() for name in _CHOSEN_OPTION.findall(text)]
    return any(name and name <= quoted for name in chosen)


def _in_history(snapshot: Snapshot, judge: _Judge) -> Iterator[Quote]:
    project = snapshot.location.project
    head = history_version(project)
    for place, revert in enumerate(_cached(snapshot, "reverts", head, partial(reverts, project))):
        undone = [revert._replace(subject=what_it_reverts(revert.subject), body="")]
        if place < _MOST_TRACED:
            undone += _cached(
                snapshot, f"undone {revert.commit}", "", partial(undone_by, project, revert)
            )
        score, work = max((judge.score(w.subject, f"{w.body} {revert.body}"), w) for w in undone)
        if score:
            is_named = work.commit == revert.commit or work.subject[:30] in revert.subject
            details = "" if is_named else f"It undid {work.commit[:10]}, {work.subject}."
            quote = " … ".join(filter(None, [revert.subject, details, revert.body]))
            quote = shorten(quote, _LONGEST_PASSAGE)
            yield Quote(quote, score, "reverted", commit=revert.commit, date=revert.date)


def _cached(
    snapshot: Snapshot, name: str, version: str, read: Callable[[], list[Message]]
) -> list[Message]:
    """Returns the messages that `read` gives, masked. A new redaction makes it read them again."""

    def read_masked() -> list[Message]:
        mask = masker(snapshot)
        return [
            m._replace(subject=mask(m.subject), body=mask(m.body)[:_LONGEST_BODY]) for m in read()
        ]

    found = snapshot.cache.remember(name, version + snapshot.text(REDACTIONS), read_masked)
    return [*map(Message._make, found)]


def _one_per_source(passages: list[Quote]) -> list[Quote]:
    firsts: dict[str, Quote] = {}
    for passage in passages:
        firsts.setdefault(passage.file or passage.commit, passage)
    return list(firsts.values())
