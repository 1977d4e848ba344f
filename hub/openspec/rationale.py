"""The parts of a decision's body, told apart by labels such as `**Rationale:**`."""

import re
import textwrap
from dataclasses import dataclass

from hub.markdown.lines import list_item
from hub.markdown.tables import table_cells
from hub.openspec.grammar import fenced_lines

_LABELS = {
    "context": "context|problem|background|背景|问题|배경",
    "choice": "decision|choice|chosen(?: approach)?|决策|决定|选择|결정|선택|decyzja|wybór",
    "why": "rationale|reasons?|reasoning|why(?! not)(?: [^:：*]{1,60})?|benefits"
    "|理由|原因|이유|근거|uzasadnienie",
    "alternatives": "(?:(?:rejected|considered) )?alternatives?(?: [^:：*]{1,30})?"
    "|(?:other )?options(?: considered| rejected)|rejected(?: options?)?|why not [^:：*]{1,60}"
    "|(?:否决|考虑过的)?(?:备选|替代)(?:方案)?|否决(?:方案)?|(?:검토한 )?대안|alternatyw[ay]",
    "consequences": "trade-?offs?|consequences?|implications?|权衡|代价|影响",
}
_LABEL = re.compile(
    r"[\s#*_+-]*+(?:"
    + "|".join(f"(?P<{part}>{words})" for part, words in _LABELS.items())
    + r")(?:[*_]*+ ?[:：?](?:[*_]{1,2}(?=\s|$|[^\x00-\x7f]))?|[*_]*+\s*+$)\s*+",
    re.IGNORECASE,
)
# Where the name of an option ends and the case against it begins.
_VERDICT = re.compile(
    r"\.(?<!e\.g\.)(?<!vs\.)(?: |$)|: | (?:[-–—→]|--|->) |—| \(|[。：（，]|, (?:but|which) "
)
_LONGEST_OPTION = 100


@dataclass(frozen=True)
class Reasoning:
    """Markdown, in the author's words. Any part may be empty."""

    context: str = ""
    choice: str = ""
    why: str = ""
    consequences: str = ""
    rejected: tuple[str, ...] = ()  # Each option, with the case against it.

    @property
    def alternatives(self) -> tuple[str, ...]:
        """The bare names of the rejected options."""
        return tuple(dict.fromkeys(filter(None, map(_option_name, self.rejected))))


def label_of(line: str) -> str | None:
    """The part that a line opens, if it starts with a label."""
    label = _LABEL.match(line)
    return label.lastgroup if label else None


def parse_reasoning(body: str) -> Reasoning:
    passages: list[tuple[str, list[str]]] = [("choice", [])]
    for line, fenced in fenced_lines(body):
        part, lines = passages[-1]
        label = None if fenced else _LABEL.match(line)
        if label and label.lastgroup and not _is_about_an_option(part, line, label.lastgroup):
            opening = line[label.end() :]
            if question := re.search(r"(?i)why not ([^:：*?]+)", label[0]):
                opening = f"{question[1]}: {opening}"
            passages.append((label.lastgroup, [opening]))
        elif not fenced and part != "choice" and _changes_subject(part, lines, line):
            passages.append(("choice", [line]))
        else:
            lines.append(line)

    def texts(wanted: str) -> list[str]:
        found = (_joined(lines) for part, lines in passages if part == wanted)
        return [text for text in found if text]

    return Reasoning(
        context="\n\n".join(texts("context")),
        choice="\n\n".join(texts("choice")),
        why="\n\n".join(texts("why")),
        consequences="\n\n".join(texts("consequences")),
        rejected=tuple(option for text in texts("alternatives") for option in _options(text)),
    )


def _is_about_an_option(part: str, line: str, label: str) -> bool:
    """An indented `Why:` or `Rejected:` under an alternative is that alternative's own."""
    return part == "alternatives" and line.startswith(" ") and label in ("why", "alternatives")


def _changes_subject(part: str, before: list[str], line: str) -> bool:
    """A bold lead-in or a heading ends a part. So does a new paragraph after an alternative."""
    if not "".join(before[:3]).strip() or before[-1].strip():
        return False
    if part == "alternatives":
        return bool(line) and not line.startswith((" ", "|")) and not list_item(line)
    return line.startswith(("**", "#"))


def _joined(lines: list[str]) -> str:
    first, *rest = lines or [""]
    return "\n".join([first, textwrap.dedent("\n".join(rest))]).strip()


def _options(text: str) -> list[str]:
    """A list gives an option for each outer item, a table for each row, a paragraph just one."""
    lines = [line for line, fenced in fenced_lines(text) if not fenced and line.strip()]
    if lines and lines[0].startswith("|"):
        return [": ".join(table_cells(row.strip("| "))) for row in lines[2:]]
    options: list[list[str]] = []
    listed = bool(lines and list_item(lines[0]))
    for line in lines:
        item = list_item(line)
        if not options or (listed and item and not item.indent):
            options.append([item.text if item else line])
        else:
            options[-1].append(f"— {item.text}" if item else line)
    return [" ".join(" ".join(option).split()) for option in options]


def _option_name(option: str) -> str:
    name = _VERDICT.split(option.replace("**", ""), maxsplit=1)[0].strip(" .:")
    return name if len(name) <= _LONGEST_OPTION else name[:_LONGEST_OPTION].rsplit(" ", 1)[0] + "…"
