"""Splits a paste into labelled parts, by issue-template headings, `Label:` lines and code blocks.

A paste may be Jira markup, an e-mail or a chat as well as markdown, and its indents mean nothing.
So it is read line by line. Emphasis and links are removed only from a paste that shows itself to
be markdown or Jira markup. A tag or an entity in a sentence is always the writer's word.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto

from hub.markdown.lines import BULLET
from hub.markdown.plain import undecorated
from hub.markdown.structure import mark_code
from hub.text.words import composed

# A longer paste has shown its subject within this many characters.
READ_LIMIT = 200_000
_MOST_LINES = 10_000


class Role(Enum):
    """What a part of a report is for."""

    TITLE = auto()
    TYPE = auto()
    SEVERITY = auto()
    STEPS = auto()
    EXPECTED = auto()
    ACTUAL = auto()
    ENVIRONMENT = auto()
    SUMMARY = auto()
    BOILERPLATE = auto()
    OTHER = auto()


@dataclass
class Part:
    """The lines under one label, with code blocks kept apart."""

    role: Role
    label: str = ""
    lines: list[str] = field(default_factory=list)
    code: list[str] = field(default_factory=list)


# Each role: the labels that stand for it alone, then the phrases that do so within a heading.
_LABELS = {
    Role.TITLE: ("title|subject", ""),
    Role.TYPE: ("(?:issue )?type|kind|category", "feature or .*bug|bug (?:report )?or .*feature"),
    Role.SEVERITY: ("severity|priority|urgency", "severity"),
    Role.BOILERPLATE: (
        "from|to|cc|bcc|sent|date|reply to|(?:star )?rating|stars|labels|assignee|reporter",
        "^have you|^are you willing|^is there an existing|checklist|code of conduct|prerequisites"
        "|^how often|^screenshots?|^preflight",
    ),
    Role.STEPS: (
        "steps|str|(?:steps |how )?to (?:reproduce|replicate|repro)(?: .{1,20})?"
        "|repro(?:duction|duce)?(?: steps)?",
        "steps to|to reproduce|repro(?:duction)? steps|can we reproduce",
    ),
    Role.EXPECTED: (
        "expect(?:ed|ing|ation)(?: behaviou?r| results?| output| outcome)?|what i expected",
        "expect|desired behavio|should (?:have )?happen",
    ),
    Role.ACTUAL: (
        "(?:actual|observed)(?: behaviou?r| results?| output| outcome)?|result"
        "|current behaviou?r|what happen(?:s|ed)(?: instead)?",
        "actual|observed|current behavio|what happen|went wrong|see instead|error message",
    ),
    Role.ENVIRONMENT: (
        r"env(?:ironment)?|os|platform|browser|device|operating system|system info(?:rmation)?"
        r"|user agent|(?:\w+ ){0,3}versions?|commit|build",
        r"environment|\bversions?\b|\bos\b|platform|\bbrowsers?$|\bdevices?$|operating system"
        "|system info|^desktop|^smartphone",
    ),
    Role.SUMMARY: (
        "summary|description|problem|issue|bug|details|overview|tl dr",
        "^describe|description|summary|what.{0,4} the (?:problem|issue|bug)",
    ),
}
_WHOLE_LABEL = {role: re.compile(whole) for role, (whole, _) in _LABELS.items()}
_WITHIN_HEADING = {role: re.compile(within) for role, (_, within) in _LABELS.items() if within}
# After `Label: value` with one of these roles, the next line is about something else.
_ONE_LINE = {Role.TITLE, Role.TYPE, Role.SEVERITY, Role.ENVIRONMENT, Role.BOILERPLATE}

_ODD_SPACES = {0xA0: " ", 0x202F: " ", 0x200B: "", 0xFEFF: ""}
_HEADING = re.compile(r"(?:#{1,6}|h[1-6]\.) +(.{1,400})|<summary>(.{1,200})</summary>")
_BOLD_LABEL = re.compile(
    rf"(?:{BULLET} )?"
    r"(?:\*\*|__)(.{2,400}?)(?::(?:\*\*|__)|(?:\*\*|__)(?::|$)|(?<=\?)\*\*) *(.*)"
    r"|\*([^* ][^*]{1,40}?)(?::\*|\*:|\*$) *(.*)"
)
_PLAIN_LABEL = re.compile(
    rf"(?:{BULLET} )?([^\W\d][\w /;-]{{0,40}}+)(?:(?<= )\([^()]{{0,80}}\) ?|\(s\))?(?::|$)(?!//)"
)
_JIRA_FENCE = re.compile(r"\{(?:code|noformat)(?::[^}\n]{0,80})?\}")
# A template's hint has its lines to itself, or ends a label's line. Other comments are words.
_COMMENT = re.compile(
    rf"(?m)^((?:#{{1,6}}|{BULLET}|\d\.|\*\*)[^<\n]{{0,80}}?)?"
    r"(?:[ \t]*+<!--(?:(?!<!--|-->)(?s:.))*+-->)++(?=[ \t]*\r?$)"
)
_ONLY_TAGS = re.compile(r"(?:</?[a-zA-Z][^<>]*+> *)++")
_UNFILLED = re.compile(
    rf"_?no response_?|n/?a|none|[-*_=. ]+|\d\d?[.)]|{BULLET} \[[ x]\] .*|click to expand!?"
    r"|a clear and concise description of .*|if applicable, add .*|add any other context .*"
    r"|steps to reproduce the behaviou?r:|.{0,40}'\.{3,4}'|.{0,20}: \[e\.g\. .*\]",
    re.IGNORECASE,
)

_MARKDOWN_SIGN = re.compile(
    rf"(?m)^(?:#{{1,6}} |```|(?:{BULLET} )?(?:\*\*|__)\w|\*\w[^*\n]{{1,40}}(?::\*|\*:))"
    r"|\]\((?:https?:|\.{0,2}/)"
)
_JIRA_SIGN = re.compile(r"(?m)^h[1-6]\. |\{(?:code|noformat|quote|color|panel)[:}]|\|http\S+\]")
# A link's label, text in monospace, an image, or a macro.
_JIRA_MARKUP = re.compile(
    r"\[([^\[\]|]{1,200})\|http[^\[\]]{1,500}\]|\{\{(?! )([^{}]{1,200})\}\}"
    r"|![\w.-]{1,100}\.\w{3}(?:\|[^!]{0,80})?!|\{(?:quote|color|panel)(?::[^{}]{0,80})?\}"
)

Cleaner = Callable[[str], str]


def parts(text: str) -> list[Part]:
    """Return the parts in order. Lines that nobody filled in, and HTML comments, are left out."""
    found = [Part(Role.OTHER)]
    plain = cleaner_for(text)
    for line, is_code in _lines(text):
        current = found[-1]
        if is_code:
            current.code.append(line)
        elif not line:
            current.lines.append(line)
        elif _UNFILLED.fullmatch(shown := plain(line)) or _ONLY_TAGS.fullmatch(line):
            continue
        elif labelled := _labelled(line, current, plain):
            found.append(labelled)
            if labelled.lines and labelled.role in _ONE_LINE:
                found.append(Part(Role.OTHER))
        else:
            current.lines.append(shown)
    return [part for part in found if part.label or any(part.lines) or part.code]


def tidy(text: str) -> str:
    """Return the text up to READ_LIMIT, with its accents and spaces normalised."""
    return composed(text[:READ_LIMIT]).translate(_ODD_SPACES)


def cleaner_for(text: str) -> Cleaner:
    """Return the function that takes the markup of this text's kind out of one of its lines."""
    if _JIRA_SIGN.search(text, 0, READ_LIMIT):
        return lambda line: undecorated(_JIRA_MARKUP.sub(r"\1\2", line)).strip()
    if _MARKDOWN_SIGN.search(text, 0, READ_LIMIT):
        return lambda line: undecorated(line).strip()
    return str.strip


def _lines(text: str) -> list[tuple[str, bool]]:
    """Return each line without its indent, and whether it is in a code block."""
    text = _JIRA_FENCE.sub("\n```\n", _COMMENT.sub(r"\1", tidy(text)))
    return mark_code([line.strip() for line in text.splitlines()[:_MOST_LINES]])


def _labelled(line: str, current: Part, plain: Cleaner) -> Part | None:
    """Return the part that this line starts, if it starts one."""
    if heading := _HEADING.fullmatch(line.removeprefix("<details>")):
        label = plain(heading[1] or heading[2]).rstrip(":# ")
        role = _role(label, as_heading=True)
        is_jira_step = line.startswith("# ") and current.role is Role.STEPS and not _role(label)
        return None if is_jira_step else Part(role or Role.OTHER, label)
    if bold := _BOLD_LABEL.fullmatch(line):
        label, rest = plain(bold[1] or bold[3]), plain(bold[2] or bold[4] or "")
        if role := _role(label, as_heading=not rest or label.endswith("?")):
            return Part(role, label, [rest] if rest else [])
        if label.endswith("?") or ":" in line[-4:]:
            return Part(Role.OTHER, label, [rest] if rest else [])
    if (start := _PLAIN_LABEL.match(line)) and (role := _role(start[1])):
        rest = plain(line[start.end() :])
        if ":" in start[0] or role not in _ONE_LINE or start[1].lower() == "environment":
            return Part(role, start[1].strip(), [rest] if rest else [])
    return None


def _role(label: str, as_heading: bool = False) -> Role | None:
    label = " ".join(re.findall(r"[^\W\d_]+", label.lower()))
    for role, whole in _WHOLE_LABEL.items():
        if whole.fullmatch(label):
            return role
    if as_heading:
        return next((r for r, within in _WITHIN_HEADING.items() if within.search(label)), None)
    return None
