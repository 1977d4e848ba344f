"""Classifies a paste as a bug, feedback or a vision, and says why, for `hub ingest`."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from hub.common.phrases import joined
from hub.pastes.understand.cues import (
    FAILURE,
    REQUEST,
    TROUBLE,
    affirmed,
    as_written,
    phrases,
    simplified,
)
from hub.pastes.understand.form import Part, Role, parts
from hub.pastes.understand.prose import prose, speakers, without_history
from hub.pastes.understand.sentiment import sentiment

Kind = Literal["bug", "feedback", "vision"]

_VISION = phrases(r"""
    (?:our|product|the|my|long term) (?:vision|mission|strategy|north star|ambition|direction)
    (?:should|will|to|must) (?:become the|evolve into|expand into|grow into|pivot)
""")
_DIRECTION = phrases(r"""
    strategic\w*|roadmap|long term
    (?:in|over|within) (?:the next )?(?:\w+ )?(?:years|quarters)(?! ago)|next year
    by (?:the end of )?20\d\d|(?:the|our) future|going forward|double down|pivot
    (?:should|will|must) (?:become an?|evolve|position)|(?:we|i) believe
    we (?:aim|intend|plan|envision|bet|are betting|will (?:focus|invest|build|move|stop))
    we (?:should|need to|must|want to) (?:focus|invest|move to|shift|own|be the|target|go after)
    up ?market|(?:new|enterprise|the) market|trade ?offs?|imagine (?:a|if)|what if we|first class
    (?:go to|default|leading) (?:platform|tool|choice|place)|our (?:goal|bet|focus) is
""")
_QUESTION = phrases(r"""
    how (?:do|can|to|should|does)|is there (?:a|any)|where (?:is|are|can|do)
    what (?:should|can|do) i
    my (?:\w+ )?(?:code|program|script)s?|(?:im|i am) (?:new|a beginner)|am i (?:doing|missing)
""")
# How the title of a feature request or a question starts.
_REQUEST_OPENING = phrases(r"""
    (?:add|allow|support|make|provide|enable|improve|implement|introduce|expose|explore|offer|let
    show|use|adopt|create|extend|integrate|include|move|replace|rename|warn|speed up|ability to)
    (?:can|could|is it|is there|does|how|what|where|which)(?= )(?! not)
""")
_OUGHT = phrases("should|improve|improvement|support for")
_DECLARED: dict[Kind, re.Pattern[str]] = {
    "bug": phrases("bug|bugfix|^fix$|defect|crash|regression"),
    "feedback": phrases(
        "feat|feature|enhancement|request|question|support|feedback|idea|suggestion"
    ),
    "vision": phrases("vision|strategy|direction|roadmap"),
}
_TAG = re.compile(r"[# ]*(?:\[([\w ]{3,20})\]|([\w ]{3,20})(?:\([^()]{1,40}\))?!?:)")
# Most labels name an area or a channel, such as "support", and say nothing of the kind.
_KIND_LABEL = re.compile(
    r"(?i)(?:\w+[:/-]-?)?(?:bug|defect|regression|enhancement|question|feature-request)"
)
_TRACE = re.compile(
    r"^[ \t]*(?:Traceback \(most recent|at \S{1,200} ?\(.{0,200}:\d+|panic: |Segmentation fault"
    r"|[\w.]{0,100}(?:Error|Exception): )",
    re.MULTILINE,
)
_VERB_END = re.compile(r" (?!marked )")
_SCREENSHOT = re.compile(r"!\[[^\[\]]{0,200}\]\(|<img ")
_FORM_FIELDS = {Role.STEPS: "steps to reproduce", Role.EXPECTED: "an expected result"}
# The least score for each kind other than feedback.
_LEAST: dict[Kind, float] = {"bug": 1.0, "vision": 3.5}
_MOST_REASONS = 3


class Verdict(NamedTuple):
    """The kind, and a clause that gives the evidence: `it has a stack trace`."""

    kind: Kind
    why: str


class _Sign(NamedTuple):
    kind: Kind
    weight: float
    reason: str


def judge(text: str, labels: Sequence[str] = ()) -> Verdict:
    """Weigh the signs of each kind. What is neither a bug nor a direction is feedback.

    `labels` are those that a tracker gave it.
    """
    text = without_history(text).strip()
    strongest: dict[tuple[Kind, str], _Sign] = {}
    every = [*_form_signs(text, labels), *_wording_signs(text)]
    for sign in sorted(every, key=lambda sign: -sign.weight):
        strongest.setdefault((sign.kind, sign.reason), sign)
    signs = {kind: [s for s in strongest.values() if s.kind == kind] for kind in _DECLARED}
    # Each further sign counts for less, so that a long text does not win by length.
    totals = {
        kind: sum(sign.weight * 0.8**at for at, sign in enumerate(found))
        for kind, found in signs.items()
    }
    contenders = [kind for kind in _DECLARED if totals[kind] >= _LEAST.get(kind, 0)]
    kind = max(contenders, key=totals.__getitem__)
    reasons = [sign.reason for sign in signs[kind][:_MOST_REASONS]]
    return Verdict(kind, _clause(reasons) or "it reports no fault and sets no direction")


def _form_signs(text: str, labels: Sequence[str]) -> Iterator[_Sign]:
    found = parts(text)
    for label in [*filter(_KIND_LABEL.fullmatch, labels), *_declarations(text, found)]:
        kinds = [kind for kind, names in _DECLARED.items() if names.search(simplified(label))]
        if len(kinds) == 1:
            yield _Sign(kinds[0], 4, f"is marked “{label}”")
    for part in found:
        if part.role in _FORM_FIELDS and (any(part.lines) or part.code):
            yield _Sign("bug", 1.5, f"has {_FORM_FIELDS[part.role]}")
    if len(speakers(line for part in found for line in part.lines)) > 1:
        yield _Sign("feedback", 4, "is a conversation")
    if _TRACE.search(text):
        yield _Sign("bug", 2, "has a stack trace or an error line")
    if sum(line.startswith(("1. ", "2. ")) for part in found for line in part.lines) > 1:
        yield _Sign("bug", 1, "has a numbered list")
    if _SCREENSHOT.search(text):
        yield _Sign("bug", 1, "has a screenshot")


def _declarations(text: str, found: list[Part]) -> Iterator[str]:
    """Yield what the text calls itself, in a tag before its title or in a form's type field."""
    if tag := _TAG.match(text):
        yield (tag[1] or tag[2]).strip()
    for part in found:
        if part.role is Role.TYPE and (said := prose("\n".join(part.lines))):
            yield said[0][:40]


def _wording_signs(text: str) -> Iterator[_Sign]:
    if sentiment(text) == "positive":
        yield _Sign("feedback", 1.2, "gives praise")
    for at, sentence in enumerate(prose(text)):
        simple = simplified(sentence)
        emphasis = 1.0 if at else 1.5
        if not at and (order := _REQUEST_OPENING.match(simple) or _OUGHT.search(simple)):
            yield _Sign("feedback", 2.5, f"says “{order[0]}”")
        asks = [ask for ask in REQUEST.findall(simple) if "fix" not in ask]
        found: list[tuple[Kind, float, list[str]]] = [
            ("bug", 2, affirmed(FAILURE, simple)),
            ("bug", 0.7, affirmed(TROUBLE, FAILURE.sub("", simple))),
            ("feedback", 1.5, asks),
            ("feedback", 1.5, _QUESTION.findall(simple)),
            ("vision", 3.5, _VISION.findall(simple)),
            ("vision", 2, _DIRECTION.findall(simple)),
        ]
        for kind, weight, cues in found:
            for cue in cues[:_MOST_REASONS]:
                yield _Sign(kind, weight * emphasis, f"says “{as_written(cue, sentence)}”")


def _clause(reasons: list[str]) -> str:
    """Join the reasons into one clause that uses each verb once."""
    objects: defaultdict[str, list[str]] = defaultdict(list)
    for verb, rest in (_VERB_END.split(reason, maxsplit=1) for reason in reasons):
        objects[verb].append(rest)
    facts = [f"{verb} {joined(rests)}" for verb, rests in objects.items()]
    return f"it {', and '.join(facts)}" if facts else ""
