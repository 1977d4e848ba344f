"""Fits sections into a number of bytes, and says what was left out."""

from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass

_NO_ROOM = "\nMore was left out for lack of room: `hub list`\n"


@dataclass(frozen=True)
class Section:
    heading: str
    lines: list[str]  # the most important first
    importance: int  # the section with the least is cut first; equals are cut evenly
    command: str  # what shows all of it
    beyond: int = 0  # how many more lines there are than these
    essential: int = 0  # how many lines outlast the other sections
    label: str = ""  # what stands for the heading on each line, where sections are run together


def size(text: str) -> int:
    return len(text.encode())


def fit(sections: list[Section], budget: int) -> str:
    sections = [section for section in sections if section.lines]
    ranks = sorted(
        (line < section.essential, section.importance, -line, -place)
        for place, section in enumerate(sections)
        for line in range(len(section.lines))
    )

    def less(cuts: int) -> str:
        lost = Counter(-rank[-1] for rank in ranks[:cuts])
        return _render(sections, [len(s.lines) - lost[place] for place, s in enumerate(sections)])

    if size(whole := less(0)) <= budget:
        return whole
    cuts = bisect_left(range(len(ranks) + 1), True, lo=1, key=lambda n: size(less(n)) <= budget)
    return less(cuts) if cuts <= len(ranks) else _NO_ROOM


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
