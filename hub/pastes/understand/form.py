"""Splits a paste into labelled parts, by issue-template headings, `Label:` lines and code blocks.

A paste may be Jira markup, HTML, an e-mail or a chat as well as markdown, and its indents mean
nothing. So it is read line by line, and only its code fences are found by the markdown parser.
"""

import html
import re
from dataclasses import dataclass, field
from enum import Enum, auto

from hub.markdown.lines import BULLET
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
        "actual|observed|current behavio|what happen|see instead|error message",
    ),
    Role.ENVIRONMENT: (
        r"env(?:ironment)?|os|platform|browser|device|operating system|system info(?:rmation)?"
        r"|user agent|(?:\w+ ){0,3}versions?|commit|build",
        r"environment|\bversions?\b|\bos\b|platform|\bbrowsers?$|\bdevices?$|operating system"
        "|system info|^desktop|^smartphone",
    ),
    Role.SUMMARY: (
        "summary|description|problem|issue|bug|details|overview|tl dr",
        "^describe|description|summary",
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
    rf"(?:{BULLET} )?([^\W\d][\w /;-]{{0,40}}+)(?:\([^()]{{0,80}}\) ?)?(?::|$)(?!//)"
)
_JIRA_FENCE = re.compile(r"\{(?:code|noformat)(?::[^}\n]{0,80})?\}")
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_UNFILLED = re.compile(
    rf"_?no response_?|n/?a|none|[-*_=. ]+|\d\d?[.)]|{BULLET} \[[ x]\] .*|click to expand!?"
    r"|a clear and concise description of .*|if applicable, add .*|add any other context .*"
    r"|steps to reproduce the behaviou?r:|.{0,40}'\.{3,4}'|.{0,20}: \[e\.g\. .*\]",
    re.IGNORECASE,
)

_IMAGE = re.compile(r"!\[[^\[\]]{0,200}\]\([^()]{0,500}\)|![\w.-]{1,100}\.\w{3}(?:\|[^!]{0,80})?!")
_LINK = re.compile(
    r"\[([^\[\]]{1,200})\]\([^()]{1,500}\)|\[([^\[\]|]{1,200})\|http[^\[\]]{1,500}\]"
)
_CODE_SPAN = re.compile(r"(`[^`]{1,300}`)")
_PLACEHOLDER = "\ufdd0"
_TAG = re.compile(
    r"</?(?:a|b|i|em|strong|p|br|img|video|details|summary|kbd|code|pre|sub|sup)"
    r"(?: [^<>]{0,600})?/?>|\{(?:quote|color|panel)(?::[^{}]{0,80})?\}"
)
_EMPHASIS = re.compile(r"(?<![\w*])(\*{1,2})(?=\w)([^*]{1,300})(?<! )\1(?![\w*])")
_JIRA_MONOSPACE = re.compile(r"\{\{(?! )([^{}]{1,200})\}\}")


def parts(text: str) -> list[Part]:
    """Return the parts in order. Lines that nobody filled in, and HTML comments, are left out."""
    found = [Part(Role.OTHER)]
    for line, is_code in _lines(text):
        current = found[-1]
        if is_code:
            current.code.append(line)
        elif not line:
            current.lines.append(line)
        elif _UNFILLED.fullmatch(plain(line)):
            continue
        elif labelled := _labelled(line, current):
            found.append(labelled)
            if labelled.lines and labelled.role in _ONE_LINE:
                found.append(Part(Role.OTHER))
        else:
            current.lines.append(line)
    return [part for part in found if part.label or any(part.lines) or part.code]


def tidy(text: str) -> str:
    """Return the text up to READ_LIMIT, with its accents and spaces normalised."""
    return composed(text[:READ_LIMIT]).translate(_ODD_SPACES)


def plain(line: str) -> str:
    """Return a line without its markdown, HTML and Jira markup. Inline code stays as written.

    This is not `markdown.plain.plain_line`, because most pastes are not markdown. CommonMark would
    take the backslashes in a Windows path for escapes, and drop them from the writer's words.
    """
    pieces = _CODE_SPAN.split(line)
    # The spans are set aside, since decoration may reach across one.
    code = iter(pieces[1::2])
    bare = _undecorated(_PLACEHOLDER.join(piece.replace(_PLACEHOLDER, "") for piece in pieces[::2]))
    if bare.count(_PLACEHOLDER) != len(pieces) // 2:
        return _undecorated(line)
    return re.sub(_PLACEHOLDER, lambda _: next(code), bare)


def _undecorated(line: str) -> str:
    line = _TAG.sub("", _IMAGE.sub("", line))
    line = _LINK.sub(lambda link: link[1] or link[2], line)
    line = _JIRA_MONOSPACE.sub(r"\1", _EMPHASIS.sub(r"\2", line))
    return re.sub(r"&(?:amp|lt|gt|quot|nbsp|#39);", lambda m: html.unescape(m[0]), line).strip()


def _lines(text: str) -> list[tuple[str, bool]]:
    """Return each line without its indent, and whether it is in a code block."""
    text = _JIRA_FENCE.sub("\n```\n", _COMMENT.sub("", tidy(text)))
    return mark_code([line.strip() for line in text.splitlines()[:_MOST_LINES]])


def _labelled(line: str, current: Part) -> Part | None:
    """Return the part that this line starts, if it starts one."""
    if heading := _HEADING.fullmatch(line.removeprefix("<details>")):
        label = plain(heading[1] or heading[2]).rstrip(":# ")
        role = _role(label, as_heading=True)
        is_jira_step = line.startswith("# ") and current.role is Role.STEPS and not _role(label)
        return None if is_jira_step else Part(role or Role.OTHER, label)
    if bold := _BOLD_LABEL.fullmatch(line):
        label, rest = plain(bold[1] or bold[3]), bold[2] or bold[4]
        if role := _role(label, as_heading=not rest or label.endswith("?")):
            return Part(role, label, [rest] if rest else [])
        if label.endswith("?") or ":" in line[-4:]:
            return Part(Role.OTHER, label, [rest] if rest else [])
    if (start := _PLAIN_LABEL.match(line)) and (role := _role(start[1])):
        rest = line[start.end() :].strip()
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
