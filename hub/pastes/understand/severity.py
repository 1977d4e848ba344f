"""Finds the severity of a bug, from a tracker's label or from the words of the report."""

from hub.pastes.understand.cues import affirmed, phrases, simplified
from hub.pastes.understand.prose import prose

_NAMES = {
    "critical": phrases("critical|blocker|urgent|highest|showstopper|p0|s[01]|sev ?[01]"),
    "high": phrases("high|major|severe|serious|p1|s2|sev ?2"),
    "medium": phrases("medium|moderate|normal|p2|s3|sev ?3"),
    "low": phrases("low|lowest|minor|trivial|cosmetic|p[34]|s4|sev ?4"),
}
_DENIAL = phrases("not|non")
_SIGNS = {
    "critical": phrases(r"""
        data (?:loss|corruption|breach)|(?:lost|deleted|wiped|erased) all (?:of )?(?:my|our|the)
        security (?:hole|flaw)|vulnerabilit\w+|remote code execution|sql injection|outage
        (?:production|site|service) is down|(?:charged|billed) twice|double charged
        (?:other|another) (?:users?|customers?|people) (?:data|account|invoices?)
    """),
    "high": phrases(r"""
        crash\w*|freez\w+|hangs|segfaults?|segmentation fault|deadlocks?|unusable|corrupt\w*
        (?:cant|cannot|unable to) (?:log ?in|sign in|pay|check ?out)|locked out|memory leak
        (?:wont|doesnt|does not|fails to) (?:start|launch|boot)|out of memory
    """),
    "low": phrases("typos?|misspel\\w+|cosmetic|misaligned|minor (?:bug|issue|glitch)|nitpick"),
}


def severity_named(label: str) -> str:
    """Return the severity for a label such as "Blocker" or "P2". Empty if it is unknown."""
    simple = simplified(label)
    if _DENIAL.match(simple):
        return ""
    return next((level for level, names in _NAMES.items() if names.search(simple)), "")


def evident_severity(text: str) -> str:
    """Return the severity that the text's words suggest. Empty if they suggest none."""
    simple_sentences = [simplified(sentence) for sentence in prose(text)]
    for level, signs in _SIGNS.items():
        if any(affirmed(signs, simple) for simple in simple_sentences):
            return level
    return ""
