"""Reads a bug report's fields from the headings of an issue template, or from plain prose."""

import re
from dataclasses import dataclass, replace

from hub.markdown.lines import BULLET
from hub.pastes.understand.cues import FAILURE, simplified
from hub.pastes.understand.form import Part, Role, parts
from hub.pastes.understand.gist import bare, clip, error_line, headline, key_points
from hub.pastes.understand.prose import part_paragraphs, prose, without_history, without_signature
from hub.pastes.understand.severity import evident_severity, severity_named

_FIELD_LENGTH = 600
_MOST_STEPS = 30
_QUOTED = (Role.SUMMARY, Role.EXPECTED, Role.ACTUAL)
_CHOICE_WORDS = 5
_WHAT_HAPPENED = re.compile(r"(?i)^what (?:happen(?:ed|s)|went wrong)\W*$")
_NUMBERED = re.compile(r"(?:step )?\(?\d\d?[.):] +(?=\S)|\d\d?[.)](?=[^\W\d])", re.IGNORECASE)
_INLINE_NUMBER = re.compile(r"(?:^| )\(?(\d\d?)[.)] ")
_BULLET = re.compile(rf"(?:{BULLET}|[•#])+ +")  # Jira nests with `**` and `##`.


@dataclass(frozen=True)
class Report:
    """What a report says. A field is empty where it says nothing."""

    title: str
    summary: str
    steps: tuple[str, ...]
    expected: str
    actual: str
    environment: str
    severity: str


def read_report(text: str, title: str = "") -> Report:
    """Read a report as it was pasted from a tracker, an e-mail or a chat."""
    found = _with_form_roles(parts(without_history(text)))
    summary, expected, actual = (_field(found, role) for role in _QUOTED)
    is_all_form = bool(found and found[0].label)
    title = title.strip() or headline(text, about=(summary or actual) if is_all_form else "")
    steps = _steps(found)
    # Beside what happened, the answer to any other question of a form is a side matter.
    told = [part for part in found if not (actual and part.label) or _is_title(part.label, title)]
    if not actual and simplified(error := error_line(text)) != simplified(title):
        actual = error
    return Report(
        title=title,
        summary=summary or _summary(told, title, steps),
        steps=steps,
        expected=expected,
        actual=actual,
        environment=_environment(found),
        severity=_stated_severity(found) or evident_severity(text),
    )


def _with_form_roles(found: list[Part]) -> list[Part]:
    """Tell the questions of an issue form apart, where their labels alone do not.

    A short answer to a question of the project's own, such as "Deployment method", is a fact about
    the environment. "What happened?" is the summary, if nothing else describes the bug.
    """
    is_form = sum(bool(part.label) for part in found) > 1
    found = [
        replace(part, role=Role.ENVIRONMENT) if is_form and _is_a_choice(part) else part
        for part in found
    ]
    if not _field(found, Role.SUMMARY):
        story = next((p for p in found if _WHAT_HAPPENED.search(p.label) and any(p.lines)), None)
        found = [replace(part, role=Role.SUMMARY) if part is story else part for part in found]
    return found


def _is_a_choice(part: Part) -> bool:
    answer = " ".join(part.lines).strip()
    is_short = 0 < len(answer.split()) <= _CHOICE_WORDS and not answer.endswith((".", "!", "?"))
    is_unknown = part.role is Role.OTHER and bool(part.label)
    return is_unknown and is_short and not FAILURE.search(simplified(answer))


def _field(found: list[Part], role: Role) -> str:
    for part in found:
        if part.role is role:
            sentences = [sentence for paragraph in part_paragraphs(part) for sentence in paragraph]
            if lines := sentences or [*filter(None, part.lines)] or part.code[:3]:
                return clip(" ".join(lines).strip(), _FIELD_LENGTH)
    return ""


def _summary(found: list[Part], title: str, steps: tuple[str, ...]) -> str:
    """Return the key points that are neither in the title nor in another field."""
    loose = [line for part in found if part.role is Role.OTHER for line in [*part.lines, ""]]
    lines = [line for line in without_signature(loose) if not (steps and _NUMBERED.match(line))]
    # The title goes first, or it would count as saying what a sentence like it says.
    text = "\n".join(line for line in lines if not _is_title(line, title))
    points = [point for point in key_points(text) if not _is_title(point, title)]
    points = points or [sentence for sentence in prose(text) if not _is_title(sentence, title)]
    if not points and len(found) == 1 and not prose(text) and not error_line(text):
        return clip(" ".join(text.split()), _FIELD_LENGTH)
    return clip(" ".join(map(_with_full_stop, points[:3])), _FIELD_LENGTH)


def _is_title(sentence: str, title: str) -> bool:
    return bare(sentence).casefold() == bare(title).casefold()


def _with_full_stop(sentence: str) -> str:
    return f"{sentence}." if sentence[-1].isalnum() else sentence


def _steps(found: list[Part]) -> tuple[str, ...]:
    labelled = [part for part in found if part.role is Role.STEPS]
    unlabelled = [part for part in found if part.role in (Role.OTHER, Role.SUMMARY, Role.ACTUAL)]
    lists = [_numbered(part.lines) or _listed(part) for part in labelled]
    lists += [steps for part in unlabelled if len(steps := _numbered(part.lines)) > 1]
    steps = next(filter(None, lists), [])
    return tuple(clip(step, _FIELD_LENGTH) for step in filter(None, steps))[:_MOST_STEPS]


def _numbered(lines: list[str]) -> list[str]:
    """Return the items of a numbered list, which may be run together on one line."""
    steps: list[str] = []
    is_open = False
    for line in lines:
        pieces = _INLINE_NUMBER.split(line)
        if not steps and pieces[1:5:2] == ["1", "2"]:
            return [piece.strip().rstrip(",;") for piece in pieces[2::2]]
        if number := _NUMBERED.match(line):
            steps.append(line[number.end() :])
            is_open = True
        elif is_open and line[:1].islower():
            steps[-1] += f" {line}"
        else:
            is_open = False
    return steps


def _listed(part: Part) -> list[str]:
    """Return the steps that are written as bullets, or as sentences."""
    bullets = [line[mark.end() :] for line in part.lines if (mark := _BULLET.match(line))]
    written = Part(Role.OTHER, lines=part.lines)
    return bullets or [sentence for paragraph in part_paragraphs(written) for sentence in paragraph]


def _environment(found: list[Part]) -> str:
    facts = []
    for part in found:
        if part.role is Role.ENVIRONMENT:
            lines = [
                _BULLET.sub("", line, 1) for line in without_signature(part.lines) or part.code
            ]
            values = [line for line in lines if line and line[0] != "|" and line[-1] != ":"]
            is_general = simplified(part.label).startswith(("env", "system"))
            omits_label = is_general or len(part.label) > 40
            if values:
                value = ", ".join(values[:6])
                facts.append(value if omits_label else f"{part.label}: {value}")
    return clip("; ".join(dict.fromkeys(facts)), _FIELD_LENGTH)


def _stated_severity(found: list[Part]) -> str:
    lines = (line for part in found if part.role is Role.SEVERITY for line in part.lines[:2])
    return severity_named(" ".join(lines))
