"""Fits sections into a number of bytes, and says what was left out."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Section:
    heading: str
    lines: list[str]  # the most important first
    importance: int  # the section with the least is cut first
    command: str  # what shows all of it
    beyond: int = 0  # how many more lines there are than these
    essential: int = 0  # how many lines outlast the other sections


def fit(sections: list[Section], budget: int) -> str:
    sections = [section for section in sections if section.lines]
    kept = [len(section.lines) for section in sections]
    text = _render(sections, kept)
    order = sorted(range(len(sections)), key=lambda place: sections[place].importance)
    floors = [*((place, sections[place].essential) for place in order), *((p, 0) for p in order)]
    for place, floor in floors:
        while kept[place] > floor and len(text.encode()) > budget:
            kept[place] -= 1
            text = _render(sections, kept)
    return text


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
