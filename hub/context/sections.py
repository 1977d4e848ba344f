"""Fits sections of text into a number of bytes, and says what was left out."""

from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass, replace
from enum import IntEnum, auto

_NO_ROOM = "\nMore was left out for lack of room: `hub list`\n"


class Importance(IntEnum):
    """The importance of each section of a project's state, from least to most."""

    INDEX = auto()
    WIKI_LOG = auto()
    QUESTIONS = auto()
    BRAIN_LOG = auto()
    PROPOSALS = auto()
    DECISIONS = auto()
    BUGS = auto()
    MILESTONE = auto()
    RISKS = auto()
    NEXT_STEP = auto()
    RULES = auto()


@dataclass(frozen=True)
class Section:
    heading: str
    lines: list[str]  # the most important first
    importance: int  # the section with the least is cut first; equals are cut evenly
    command: str  # the command that shows the whole section
    beyond: int = 0  # how many more items exist than `lines` holds
    essential: int = 0  # how many lines are cut only after all inessential lines of any section
    label: str = ""  # replaces the heading, on each line, when sections are merged
    shorter: list[str] | None = None  # the lines in a form that is used before any line is cut


NOTHING = Section("", [], 0, "")


def size(text: str) -> int:
    return len(text.encode())


def fit(sections: list[Section], budget: int) -> str:
    sections = [section for section in sections if section.lines]
    if size(whole := _render(sections, [len(s.lines) for s in sections])) <= budget:
        return whole
    sections = [replace(section, lines=section.shorter or section.lines) for section in sections]
    order = _order_of_cuts(sections)

    def after(cuts: int) -> str:
        lost = Counter(order[:cuts])
        return _render(sections, [len(s.lines) - lost[place] for place, s in enumerate(sections)])

    if size(uncut := after(0)) <= budget:
        return uncut
    fewest = bisect_left(range(len(order) + 1), True, lo=1, key=lambda n: size(after(n)) <= budget)
    return after(fewest) if fewest <= len(order) else _NO_ROOM


def _order_of_cuts(sections: list[Section]) -> list[int]:
    """Returns, for each cut in turn, the index of the section that loses its last line."""

    def worth(place: int, line: int) -> tuple[bool, int, int, int]:
        section = sections[place]
        return line < section.essential, section.importance, -line, -place

    lines = [(place, line) for place, s in enumerate(sections) for line in range(len(s.lines))]
    return [place for place, _ in sorted(lines, key=lambda pair: worth(*pair))]


def _render(sections: list[Section], kept: list[int]) -> str:
    lines, dropped = [], []
    for section, count in zip(sections, kept, strict=True):
        if not count:
            dropped.append(f"`{section.command}`")
            continue
        lines += ["", f"## {section.heading}", *section.lines[:count]]
        if left_out := len(section.lines) - count + section.beyond:
            lines.append(f"- {left_out:,} more left out: `{section.command}`")
    if dropped:
        lines += ["", f"Left out for lack of room: {', '.join(dict.fromkeys(dropped))}"]
    return "".join(f"{line}\n" for line in lines)
