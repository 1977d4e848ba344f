"""What a decision record says that it replaces, or is replaced by."""

import re
from collections.abc import Iterator

from hub.exchange.importer.entry import Entry
from hub.markdown.structure import scan

_LONGEST_STATEMENT = 500
# Only a line that says so outright counts: "in part supersedes" leaves both in force.
_OPENING = (
    r"(?i)^[\W_]{0,9}(?:status\W{1,6})?(?:(?:accepted|active|deprecated|obsolete)\W{1,4})?"
    r"(?:this (?:adr|decision|record) (?:is |was |has been )?)?"
)
_SUPERSEDED_BY = re.compile(rf"{_OPENING}(?:super[sc]eded|replaced)[ _-]by\b")
_SUPERSEDES = re.compile(rf"{_OPENING}super[sc]edes\b")
_REFERENCE = re.compile(
    r"\[\[(?P<link>[^\[\]|#]+)[^\[\]]*\]\]|\[[^\[\]]*\]\(<?(?P<path>[^()\s#>]+)[^()]*\)"
    r"|(?<![\w-])(?:(?P<file>[\w./-]+\.md\b|\d{3,8}-[a-z][\w-]*)"
    r"|(?:ADR[-_ ]?)?#?(?P<number>\d{1,5})(?![\w-]))",
    re.IGNORECASE,
)
# What may stand between the references of a list. After any other word the list is over.
_FILLER = re.compile(r"(?i)(?:[\W_]|and|the|adrs?|decisions?|records?)*+")


def read_lineage(decision: Entry) -> None:
    keys = ("status", "superseded_by", "supersedes")
    lines = [f"{key}: {decision.values.get(f'original_{key}', '')}" for key in keys]
    lines += scan(decision.body).visible.split("\n")
    for line in (line for line in lines if len(line) < _LONGEST_STATEMENT):
        if (said := _SUPERSEDED_BY.match(line)) and not decision.superseded_by:
            decision.superseded_by = next(_references(line[said.end() :]), "")
        elif said := _SUPERSEDES.match(line):
            decision.supersedes += _references(line[said.end() :])


def number_alias(number: str) -> str:
    return f"ADR-{int(number)}"


def _references(text: str) -> Iterator[str]:
    """A link's target counts, not its text, which may hold no number or a wrong one."""
    done = 0
    for found in _REFERENCE.finditer(text):
        is_a_count = found[0].isdigit() and re.match(r" (?!and\b)[a-z]", text[found.end() :])
        if is_a_count or not _FILLER.fullmatch(text, done, found.start()):
            return
        yield found["link"] or found["path"] or found["file"] or number_alias(found["number"])
        done = found.end()
