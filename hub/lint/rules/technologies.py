"""The rule about pages that disagree on which database or host the project uses."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from hub.findings import WARNING, Fault
from hub.lint.record import PageFile
from hub.lint.rule import hub_rule
from hub.lint.subject import Subject
from hub.schema.page import Page, is_retired, list_of, text_of

if TYPE_CHECKING:
    from hub.markdown.document import Document

_OTHER_SPELLINGS = {"relational-db": "database", "db": "database", "hosting": "host"}
_EVERY_GROUP = {"true", "yes", "all"}
_HEADING_OR_PARAGRAPH = re.compile(r"(?m)^#.*|^[^#|\s].*(?:\n *[^#|\s*+-].*)*")
_PAST_OR_UNCHOSEN = ("Earlier versions", "Risks")


class _Claim(NamedTuple):
    page: Page
    group: str
    name: str
    line: int


@hub_rule("conflicting-facts", WARNING)
def conflicting_facts(hub: Subject) -> Iterator[Fault]:
    """Live pages name rival databases, or rival hosts, as the one in use.

    A page that means to name several opts out with `allow_conflict: [database]` or `[host]`.
    """
    claims = [_Claim(hub.page(path), *one) for path, found in hub.facts(_claims) for one in found]
    # The newest page is the likeliest to be right, so the others get the finding.
    claims.sort(key=_recency, reverse=True)
    newest = {claim.group: claim for claim in reversed(claims)}
    for page, group, name, line in claims:
        rival = newest[group]
        if name != rival.name:
            place = f"{rival.page.path}:{rival.line}"
            message = f"it names {name} as the {group} in use, and {place} names {rival.name}"
            fix = f"Correct or close the stale page. If both hold, set `allow_conflict: [{group}]`."
            yield Fault(page.path, line, message, fix, rival.page.path)


def _recency(claim: _Claim) -> tuple[str, bool]:
    return text_of(claim.page, "last_updated"), claim.page.type == "stack"


def _allows(page: Page, group: str) -> bool:
    allowed = {_OTHER_SPELLINGS.get(w, w) for w in map(str.lower, list_of(page, "allow_conflict"))}
    return group in allowed or bool(allowed & _EVERY_GROUP)


@conflicting_facts.fact
def _claims(file: PageFile) -> list[tuple[str, str, int]]:
    """Returns the first line on which the page says that each technology is in use."""
    if not _states_facts(file):
        return []
    from hub.text.technologies import in_use, mentioned

    if not mentioned(file.text):
        return []
    found: dict[tuple[str, str], int] = {}
    for offset, statement, is_a_choice in _statements(file.page, file.document):
        for technology in in_use(statement, is_a_choice=is_a_choice):
            found.setdefault(technology, file.document.line_of(offset))
    return [(*one, line) for one, line in found.items() if not _allows(file.page, one[0])]


def _states_facts(file: PageFile) -> bool:
    """Users' words, risks, questions, plans and proposals do not say what is so."""
    page = file.page
    if page.type in ("feature", "note", "architecture", "stack"):
        return file.schema.is_open(page)
    statuses = {"decision": ("accepted",), "implementation": ("done", "verified")}
    return page.status in statuses.get(page.type, ()) and not is_retired(page)


def _statements(page: Page, document: "Document") -> Iterator[tuple[int, str, bool]]:
    """Yields each sentence, where its paragraph starts, and whether it states a choice."""
    from hub.markdown.plain import plain_text
    from hub.schema.stack_table import rows
    from hub.text.words import sentences

    if page.type == "stack":
        yield from ((row.start, row.package, True) for row in rows(document) if not row.manifest)
    heading = ""
    for block in _HEADING_OR_PARAGRAPH.finditer(document.assertions):
        if block[0].startswith("##"):
            heading = block[0].strip("# \r")
        elif page.type == "decision" and heading not in ("", "Decision", "Decision Outcome"):
            continue
        elif heading not in _PAST_OR_UNCHOSEN and not heading.startswith("Version "):
            for sentence in sentences(plain_text(block[0])):
                yield block.start(), sentence, page.type == "decision"
