"""The HTML comments that mark a generated view, and the lines between them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

_MARKER = re.compile(r"<!--\s*hub:(view|end)\s+([\w-]+)\s*-->")
_VIEW = re.compile(r"<!--\s*+hub:view\s(?:[^<]++|<(?!!--\s*+hub:))*+<!--\s*+hub:end\s[^>]*+>")
_HEADING = re.compile(r"^(#{1,6} .*)", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class Region:
    """A view's place: `start` to `end` with its markers, `inside` without."""

    start: int
    end: int
    inside: tuple[int, int]


@dataclass(slots=True)
class Regions:
    whole: dict[str, Region] = field(default_factory=dict)
    # The name of each view whose markers do not pair up, and the offset of the odd marker.
    damaged: dict[str, int] = field(default_factory=dict)


def marked_view(name: str, content: str) -> str:
    return f"<!-- hub:view {name} -->{padded(content)}<!-- hub:end {name} -->"


def padded(content: str) -> str:
    return f"\n\n{content}\n\n" if content else "\n\n"


def find_regions(text: str, comments: Iterable[tuple[int, int]]) -> Regions:
    found = Regions()
    opened: re.Match[str] | None = None
    for start, end in sorted(comments):
        marker = _MARKER.fullmatch(text, start, end)
        if not marker:
            continue
        name = marker[2]
        if opened and (marker[1], name) == ("end", opened[2]):
            if name in found.whole:
                found.damaged.setdefault(name, opened.start())
            found.whole[name] = Region(opened.start(), end, (opened.end(), start))
            opened = None
            continue
        if opened:
            found.damaged.setdefault(opened[2], opened.start())
        opened = marker if marker[1] == "view" else None
        if not opened:
            found.damaged.setdefault(name, start)
    if opened:
        found.damaged.setdefault(opened[2], opened.start())
    for name in found.damaged:
        found.whole.pop(name, None)
    return found


def without_views(text: str) -> str:
    """The text with its views cut out. Quick, but markers inside code are taken for real ones."""
    return _VIEW.sub("", text) if "hub:view" in text else text


def by_heading(content: str) -> dict[str, str]:
    """The parts of a view, by their heading's line. What stands above the first is under ""."""
    top, *rest = _HEADING.split(content)
    parts = {"": top}
    for heading, text in zip(rest[::2], rest[1::2], strict=True):
        parts[heading] = parts.get(heading, "") + text
    return {heading: text.strip("\n") for heading, text in parts.items()}


def is_reordering(shown: str, content: str) -> bool:
    """Whether a view has the right lines under each heading, in whatever order."""

    def lines(view: str) -> dict[str, list[str]]:
        return {heading: sorted(text.split("\n")) for heading, text in by_heading(view).items()}

    return len(shown) == len(content) and lines(shown) == lines(content)
