"""OpenSpec's markdown dialect: specs, delta specs and task lists.

This is not CommonMark, and the differences are deliberate: a count or a name that hub reports
must be the one that OpenSpec reports. Lines end in LF by the time text gets here.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

_FENCE = re.compile(r"\s*+(`{3,}+|~{3,}+)(.*)")
_SECTION = re.compile(r"##\s(.+)")
_REQUIREMENT = re.compile(r"###\s*+Requirement:(.+)", re.IGNORECASE)
_QUOTED_REQUIREMENT = r"\s*+`?###\s*+Requirement:(.+)"
_REMOVED_BULLET = re.compile(r"\s*+[-*+]" + _QUOTED_REQUIREMENT)
_RENAME = re.compile(r"\s*+[-*+]?\s*+(FROM|TO):" + _QUOTED_REQUIREMENT)
_TASK = re.compile(r"\s*+(?:[-*+]|[0-9]{1,9}[.)])\s*+\[(?:\s*+([^\]\s]?)\s*+\](?![(\[])|\s++\])")


@dataclass(frozen=True)
class Delta:
    """The names of the requirements that a change adds to, alters in or takes from one spec."""

    added: tuple[str, ...] = ()
    modified: tuple[str, ...] = ()
    removed: tuple[str, ...] = ()
    renamed: tuple[tuple[str, str], ...] = ()

    def applied_to(self, requirements: Iterable[str]) -> tuple[str, ...]:
        """A spec's requirement names once this delta is merged. Merging twice changes nothing."""
        new_name = dict(self.renamed)
        renamed = (new_name.get(name, name) for name in requirements)
        kept = [name for name in renamed if name not in self.removed]
        return tuple(dict.fromkeys([*kept, *self.added]))


@dataclass(frozen=True)
class Tasks:
    done: int = 0
    total: int = 0

    @property
    def open(self) -> int:
        return self.total - self.done


def parse_delta(text: str) -> Delta:
    found = sections(text)
    return Delta(
        added=_requirements(found.get("added requirements", [])),
        modified=_requirements(found.get("modified requirements", [])),
        removed=tuple(_removed(found.get("removed requirements", []))),
        renamed=tuple(_renamed(found.get("renamed requirements", []))),
    )


def parse_requirements(text: str) -> tuple[str, ...]:
    """The requirement names of a current spec."""
    return _requirements(sections(text).get("requirements", []))


def count_tasks(text: str) -> Tasks:
    marks = [box[1] for line in text.split("\n") if (box := _TASK.match(line))]
    return Tasks(done=sum(mark in ("x", "X") for mark in marks), total=len(marks))


def sections(text: str) -> dict[str, list[str]]:
    """The lines outside fences under each `##` heading, by lower-case title. Repeats add up."""
    found: dict[str, list[str]] = {}
    current: list[str] = []
    for line, fenced in fenced_lines(text):
        if fenced:
            continue
        if heading := _SECTION.match(line):
            current = found.setdefault(heading[1].strip().lower(), [])
        else:
            current.append(line)
    return found


def fenced_lines(text: str) -> Iterator[tuple[str, bool]]:
    """Each line, and whether it belongs to a code fence.

    Unlike CommonMark, OpenSpec takes a fence at any indent. That also suits the body of a
    decision, which may have been cut out of a list item.
    """
    opening = ""
    for line in text.split("\n"):
        fence = _FENCE.match(line)
        yield line, bool(opening or fence)
        if fence and not opening:
            opening = fence[1]
        elif fence and fence[1].startswith(opening) and not fence[2].strip():
            opening = ""


def _requirements(lines: list[str]) -> tuple[str, ...]:
    return tuple(_name(heading[1]) for line in lines if (heading := _REQUIREMENT.match(line)))


def _removed(lines: list[str]) -> Iterator[str]:
    for line in lines:
        if heading := _REQUIREMENT.match(line):
            yield _name(heading[1])
        elif bullet := _REMOVED_BULLET.match(line):
            yield _quoted_name(bullet[1])


def _renamed(lines: list[str]) -> Iterator[tuple[str, str]]:
    old = None
    for side in filter(None, map(_RENAME.match, lines)):
        if side[1] == "FROM":
            old = _quoted_name(side[2])
        elif old is not None:
            yield old, _quoted_name(side[2])
            old = None


def _quoted_name(text: str) -> str:
    return _name(text.rstrip().removesuffix("`"))


def _name(text: str) -> str:
    """Without a heading's closing hashes. Those of `C#` follow no blank, and stay."""
    name = text.strip()
    bare = name.rstrip("#")
    return bare.strip() if bare.endswith((" ", "\t")) else name
