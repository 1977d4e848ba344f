"""Fits sections into a number of bytes, and says what was left out.

How the hub's words appear in the context: short, and plainly data.
"""

from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass
from enum import IntEnum, auto

from hub.markdown.escape import shorten
from hub.markdown.labels import spoken
from hub.schema.page import Page

_NO_ROOM = "\nMore was left out for lack of room: `hub list`\n"


class Importance(IntEnum):
    """Of the sections of a project's state, from the least to the most."""

    INDEX = auto()
    WIKI_LOG = auto()
    QUESTIONS = auto()
    BRAIN_LOG = auto()
    PROPOSALS = auto()
    BUGS = auto()
    BANS = auto()
    MILESTONE = auto()
    RISKS = auto()
    NEXT_STEP = auto()
    RULES = auto()


@dataclass(frozen=True)
class Section:
    heading: str
    lines: list[str]  # the most important first
    importance: int  # the section with the least is cut first; equals are cut evenly
    command: str  # what shows all of it
    beyond: int = 0  # how many more lines there are than these
    essential: int = 0  # how many lines outlast the other sections
    label: str = ""  # what stands for the heading on each line, where sections are run together


NOTHING = Section("", [], 0, "")


def size(text: str) -> int:
    return len(text.encode())


def fit(sections: list[Section], budget: int) -> str:
    sections = [section for section in sections if section.lines]
    losers = _order_of_cuts(sections)

    def after(cuts: int) -> str:
        lost = Counter(losers[:cuts])
        return _render(sections, [len(s.lines) - lost[place] for place, s in enumerate(sections)])

    if size(whole := after(0)) <= budget:
        return whole
    fewest = bisect_left(range(len(losers) + 1), True, lo=1, key=lambda n: size(after(n)) <= budget)
    return after(fewest) if fewest <= len(losers) else _NO_ROOM


def _order_of_cuts(sections: list[Section]) -> list[int]:
    """For each cut in turn, the place of the section that loses its last line."""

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


_LONGEST_QUOTE = 80


def quoted(text: str, longest: int = _LONGEST_QUOTE) -> str:
    """Short, on one line, and unable to close its own quotes or to open a tag or a link."""
    return f'"{plain(text, longest)}"'


def plain(text: str, longest: int = 100) -> str:
    return shorten(text, longest).translate(str.maketrans('"<>[]`', "'‹›()'"))


def link(page: Page, project: str = "") -> str:
    name = plain(page.name)
    return f"[[{project}:{name}]]" if project else f"[[{name}]]"


def opening_words(markdown: str) -> str:
    """As plain words, and more of them than any quote shows."""
    return spoken(markdown[:2000])
