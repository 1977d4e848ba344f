"""Parses Mermaid flowcharts into boxes and arrows, ignoring styles, subgraphs and clicks."""

import html
import re
from dataclasses import dataclass, field
from itertools import product
from typing import NamedTuple

_MOST_CHARACTERS = 50_000
_MOST_BOXES = 150
_MOST_ARROWS = 400

_HEADER = re.compile(r"(?:flowchart|graph)(?:[ \t]+(TB|TD|BT|LR|RL))?")
_STATEMENT = re.compile(r'(?:"[^"\n]*+"|#\w{1,9};|[^;\n])++')
_IGNORED = re.compile(r"(?:subgraph|end|direction|style|classDef|class|linkStyle|click)(?:\s|$)")
_COMMENT = re.compile(r"(?m)^[ \t]*+%%.*")
_BOX = re.compile(
    r"\s*+(?P<id>\w++(?:[./-]\w++)*+)"
    r'(?:[\[({>]{1,3}+(?P<label>"[^"]*+"|[^\])}]*+)[\])}]{1,3}+)?(?::::[\w-]++)?\s*+'
)
_LINE = r"(?:-{2,}+[>xo]|-{3,}+|={2,}+>|={3,}+|-?\.++->?)"
_ARROW = re.compile(
    rf"(?P<back><)?(?:(?:--|==|-\.) (?P<within>[^|]{{1,200}}?) )?(?P<line>{_LINE})"
    r"(?:\s*+\|(?P<label>[^|]*+)\|)?"
)
_ENTITY = re.compile(r"#(\w{1,9});")
_BREAK = re.compile(r"<br ?/?>|\\n")


class Arrow(NamedTuple):
    source: str
    target: str
    label: str = ""
    dotted: bool = False
    pointed: bool = True
    two_way: bool = False


@dataclass
class Flowchart:
    sideways: bool
    boxes: dict[str, str] = field(default_factory=dict)  # from each id to its label
    arrows: list[Arrow] = field(default_factory=list)


def read_flowchart(source: str) -> Flowchart | None:
    """Parse a flowchart. None if it is another kind of diagram, too large, or not understood."""
    if len(source) > _MOST_CHARACTERS:
        return None
    statements = [s for s in map(str.strip, _STATEMENT.findall(_COMMENT.sub("", source))) if s]
    header = _HEADER.fullmatch(statements[0]) if statements else None
    if not header:
        return None
    chart = Flowchart(sideways=header[1] in ("LR", "RL"))
    understood = all(_IGNORED.match(s) or _read_chain(s, chart) for s in statements[1:])
    return chart if understood and 0 < len(chart.boxes) <= _MOST_BOXES else None


def _read_chain(statement: str, chart: Flowchart) -> bool:
    """Add a statement such as `a --> b & c -->|why| d`. Returns whether all of it was parsed."""
    sources, at = _read_boxes(statement, 0, chart)
    while sources and (arrow := _ARROW.match(statement, at)):
        targets, at = _read_boxes(statement, arrow.end(), chart)
        if len(chart.arrows) + len(sources) * len(targets) > _MOST_ARROWS:
            return False
        label, line = _plain(arrow["label"] or arrow["within"] or ""), arrow["line"]
        style = ("." in line, line[-1] not in "-=", bool(arrow["back"]))
        chart.arrows += (Arrow(*ends, label, *style) for ends in product(sources, targets))
        sources = targets
    return bool(sources) and at == len(statement)


def _read_boxes(statement: str, at: int, chart: Flowchart) -> tuple[list[str], int]:
    ids = []
    while box := _BOX.match(statement, at):
        ids.append(box["id"])
        chart.boxes[box["id"]] = _plain(box["label"] or "") or chart.boxes.get(box["id"], box["id"])
        at = box.end()
        if not statement.startswith("&", at):
            break
        at += 1
    return ids, at


def _plain(label: str) -> str:
    text = _BREAK.sub("\n", label.strip().strip('"`'))
    return html.unescape(_ENTITY.sub(lambda e: f"&{'#' * e[1].isdecimal()}{e[1]};", text))
