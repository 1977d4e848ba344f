"""Finds which records a decision record replaces, and which one replaces it."""

import re
from collections.abc import Iterator

from hub.exchange.importer.entry import IN_PART, Entry
from hub.markdown.structure import scan

_LONGEST_STATEMENT = 500
_DAY = r"(?:on )?\d{4}-\d\d-\d\d\W{1,6}"
# Only a line that states a replacement outright counts: "in part supersedes" leaves both in force.
_OPENING = (
    rf"(?i)^[\W_]{{0,9}}(?:status\W{{1,6}})?(?:{_DAY})?"
    rf"(?:(?:accepted|active|deprecated|obsolete)\W{{1,4}}(?:{_DAY})?)?"
    r"(?:this (?:adr|decision|record) (?:is |was |has been )?)?"
)
_SUPERSEDED_BY = re.compile(rf"{_OPENING}(?:super[sc]eded|replaced)[ _*-]{{1,3}}(?:{_DAY})?by\b")
_SUPERSEDES = re.compile(rf"{_OPENING}super[sc]edes\b")
_REFERENCE = re.compile(
    r"\[\[(?P<link>[^\[\]|#]+)[^\[\]]*\]\]|\[[^\[\]]*\]\(<?(?P<path>[^()\s#>]+)[^()]*\)"
    r"|(?<![\w-])(?:(?P<file>[\w./-]+\.(?:md|adoc|rst)\b|\d{3,8}-[a-z][\w-]*)"
    r"|(?:ADR[-_ ]?)?#?(?P<number>\d{1,5})(?![\w-]|[./]\d))",
    re.IGNORECASE,
)
# What may stand before the first reference of a list, and between two. Anything else ends the list.
_LEAD = r"(?:the|adrs?|decisions?|records?|[\s*_`'\"\[\]])*+"
_BEFORE_LIST = re.compile(rf"(?i)(?:[^\w§¶]|_)*+{_LEAD}")
_BETWEEN = re.compile(rf"(?i)(?: ?\([^()]*\))?[*_`'\"\]]*+(?:[\s,;&+/]|and)++{_LEAD}")
_WORD_FOLLOWS = re.compile(r" (?!and\b)[^\W\d]")
# After a reference, these say that only a part of that record is replaced.
_A_PART = re.compile(
    r"(?i)['’]s\b| #\d|[\s,(*_]*(?:[§¶]|(?:sec(?:tions?|\.)|parts?|clauses?|items?|points?|rules?"
    r"|options?|alternatives?|decisions?|paragraphs?) [\dA-Z\"“])"
)


def read_lineage(decision: Entry) -> None:
    keys = ("status", "superseded_by", "supersedes")
    lines = [f"{key}: {decision.values.get(f'original_{key}', '')}" for key in keys]
    lines += scan(decision.body).visible.split("\n")
    for line in (line for line in lines if len(line) < _LONGEST_STATEMENT):
        if (match := _SUPERSEDED_BY.match(line)) and not decision.superseded_by:
            successor, rest = next(_references(line[match.end() :]), ("", ""))
            decision.superseded_by = "" if IN_PART.search(rest) else successor
        elif match := _SUPERSEDES.match(line):
            for older, rest in _references(line[match.end() :]):
                if _A_PART.match(rest) or IN_PART.search(_REFERENCE.split(rest)[0]):
                    decision.doubts.append(f"replaces only a part of {older}, which stays in force")
                else:
                    decision.supersedes.append(older)


def number_alias(number: str) -> str:
    return f"ADR-{int(number)}"


def _references(text: str) -> Iterator[tuple[str, str]]:
    """Each record that the text starts by listing, and the text after it.

    For a link, the target counts, since the link's text may have no number or a wrong one.
    """
    done = 0
    for found in _REFERENCE.finditer(text):
        rest = text[found.end() :]
        gap = text[done : found.start()]
        if done and gap.count("(") > gap.count(")"):
            continue
        word = _WORD_FOLLOWS.match(rest) if found[0].isdigit() and found[0][0] != "0" else None
        # "3 old scripts" is a count, "ADR 3, 14 May" has a day, and "ADR 3 #2" has a place in it.
        is_no_record = (word and (done or word[0].islower())) or (
            done and text.startswith(" #", done)
        )
        if is_no_record or not (_BETWEEN if done else _BEFORE_LIST).fullmatch(gap):
            return
        yield found["link"] or found["path"] or found["file"] or number_alias(found["number"]), rest
        done = found.end()
