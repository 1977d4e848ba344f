"""Flowchart layout. Boxes go in ranks, so that arrows run one way and pass between them."""

import textwrap
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from itertools import chain, pairwise
from statistics import fmean
from typing import NamedTuple

import networkx as nx

from hub.site.charts.mermaid import Arrow, Flowchart

Point = tuple[float, float]

_LETTER_WIDTH = 7.9
_LINE_HEIGHT = 18
_LONGEST_LINE = 26
_PAGE_WIDTH = 760
_RANK_GAP = 64
_BOX_GAP = 16
_MARGIN = 16
_SWEEPS = 6


class Box(NamedTuple):
    lines: list[str]
    x: int  # x and y are the box's centre
    y: int
    width: int
    height: int


class Curve(NamedTuple):
    arrow: Arrow
    path: str
    middle: Point


class Flow(NamedTuple):
    width: int
    height: int
    boxes: list[Box]
    curves: list[Curve]


@dataclass(eq=False)
class _Stop:
    """A box, or a point where a long arrow crosses a rank.

    `along` is the axis from rank to rank, and `across` is the axis within a rank.
    """

    rank: int
    breadth: float = 0
    depth: float = 0
    across: float = 0
    along: float = 0
    before: list["_Stop"] = field(default_factory=list)
    after: list["_Stop"] = field(default_factory=list)


def lay_out(chart: Flowchart) -> Flow:
    """Lay the chart out in its own direction, or turned if it is too wide and that is narrower."""
    flow = _flow(chart)
    if flow.width <= _PAGE_WIDTH:
        return flow
    return min(flow, _flow(replace(chart, sideways=not chart.sideways)), key=lambda f: f.width)


def _flow(chart: Flowchart) -> Flow:
    def turned(across: float, along: float) -> tuple[int, int]:
        return (round(along), round(across)) if chart.sideways else (round(across), round(along))

    lines = {id: _wrapped(label) for id, label in chart.boxes.items()}
    arrows = [arrow for arrow in chart.arrows if arrow.source != arrow.target]
    stops = {id: _Stop(rank, *turned(*_size(lines[id]))) for id, rank in _ranks(chart).items()}
    routes = _routes(arrows, stops)
    extent = _place(dict.fromkeys(chain(stops.values(), *routes)))

    boxes = [
        Box(lines[id], *turned(stop.across, stop.along), *turned(stop.breadth, stop.depth))
        for id, stop in stops.items()
    ]
    curves = []
    for arrow, route in zip(arrows, routes, strict=True):
        points = [turned(*point) for point in _spline(route)]
        steps = (points[at : at + 3] for at in range(1, len(points), 3))
        path = " ".join("C" + " ".join(f"{x},{y}" for x, y in step) for step in steps)
        middle = (fmean(x for x, _ in points[:4]), fmean(y for _, y in points[:4]))
        curves.append(Curve(arrow, f"M{points[0][0]},{points[0][1]} {path}", middle))
    return Flow(*turned(*extent), boxes, curves)


def _wrapped(label: str) -> list[str]:
    parts = label.splitlines()
    return [line for part in parts for line in textwrap.wrap(part, _LONGEST_LINE)] or [""]


def _size(lines: list[str]) -> Point:
    # East Asian letters are about twice as wide as others.
    widest = max(len(line) + sum(letter > "\u2e80" for letter in line) for line in lines)
    return widest * _LETTER_WIDTH + 28, len(lines) * _LINE_HEIGHT + 20


def _ranks(chart: Flowchart) -> dict[str, int]:
    """Each box's rank, below all boxes that point to it.

    A cycle starts at the box with the fewest arrows from boxes that have no rank yet.
    """
    graph: nx.DiGraph[str] = nx.DiGraph()
    graph.add_nodes_from(chart.boxes)
    graph.add_edges_from((a.source, a.target) for a in chart.arrows if a.source != a.target)
    sources = {id: set(graph.predecessors(id)) for id in chart.boxes}
    cycles = nx.condensation(graph)
    ranks: dict[str, int] = {}
    for cycle in nx.topological_sort(cycles):
        members = [id for id in chart.boxes if id in cycles.nodes[cycle]["members"]]
        while waiting := [id for id in members if id not in ranks]:
            id = min(waiting, key=lambda id: len(sources[id] - ranks.keys()))
            ranks[id] = 1 + max((ranks.get(n, -1) for n in nx.all_neighbors(graph, id)), default=-1)
    # A box that no arrow points to moves down to just above its nearest target.
    for id in (id for id in chart.boxes if not sources[id]):
        ranks[id] = min((ranks[other] for other in graph.successors(id)), default=1) - 1
    return {id: ranks[id] for id in chart.boxes}


def _routes(arrows: list[Arrow], boxes: dict[str, _Stop]) -> list[list[_Stop]]:
    """The stops of each arrow. Long arrows of one style to one box share their stops."""
    lanes: dict[tuple[str, bool, int], _Stop] = {}
    routes = []
    for arrow in arrows:
        source, target = boxes[arrow.source], boxes[arrow.target]
        way = 1 if source.rank < target.rank else -1
        between = range(source.rank + way, target.rank, way)
        lane = [lanes.setdefault((arrow.target, arrow.dotted, r), _Stop(r)) for r in between]
        routes.append([source, *lane, target])
        for upper, lower in pairwise(routes[-1][::way]):
            if lower not in upper.after:
                upper.after.append(lower)
                lower.before.append(upper)
    return routes


def _place(stops: Collection[_Stop]) -> Point:
    """Set the position of every stop, and return the size of the chart."""
    by_rank = defaultdict(list)
    for stop in stops:
        by_rank[stop.rank].append(stop)
    ranks = [by_rank[rank] for rank in sorted(by_rank)]
    along = float(_MARGIN)
    for rank in ranks:
        depth = max(stop.depth for stop in rank)
        for stop in rank:
            stop.along = along + depth / 2
            stop.depth = stop.depth or depth
        along += depth + _RANK_GAP
        _line_up(rank, dict.fromkeys(rank, 0))
    for _ in range(_SWEEPS):
        for rank in reversed(ranks):
            _line_up(rank, {s: fmean(other.across for other in s.after or [s]) for s in rank})
        for rank in ranks:
            _line_up(rank, {s: fmean(other.across for other in s.before or [s]) for s in rank})
    edge = min(stop.across - stop.breadth / 2 for stop in stops)
    for stop in stops:
        stop.across += _MARGIN - edge
    return max(s.across + s.breadth / 2 for s in stops) + _MARGIN, along - _RANK_GAP + _MARGIN


def _line_up(rank: list[_Stop], wanted: dict[_Stop, float]) -> None:
    """Put the stops of a rank as near to their wanted positions as they can be without touching."""
    rank.sort(key=wanted.__getitem__)
    taken = float("-inf")
    for stop in rank:
        stop.across = max(wanted[stop], taken + _BOX_GAP + stop.breadth / 2)
        taken = stop.across + stop.breadth / 2
    drift = fmean(stop.across - wanted[stop] for stop in rank)
    for stop in rank:
        stop.across -= drift


def _spline(route: list[_Stop]) -> list[Point]:
    """The points of a Bézier path: a start, then two control points and an end for each step."""
    way = 1 if route[0].rank < route[-1].rank else -1
    first = (_port(route[0], route[1]), route[0].along + way * route[0].depth / 2)
    last = (_port(route[-1], route[-2]), route[-1].along - way * (route[-1].depth / 2 + 2))
    # An arrow crosses a rank in a straight line, and bends only in the gaps.
    crossings = [
        (s.across, s.along + side * s.depth / 2) for s in route[1:-1] for side in (-way, way)
    ]
    points = [first]
    for start, end in pairwise([first, *crossings, last]):
        halfway = (start[1] + end[1]) / 2
        points += [(start[0], halfway), (end[0], halfway), end]
    return points


def _port(box: _Stop, other: _Stop) -> float:
    """Where an arrow meets a box. Arrows on the same side are spread along it."""
    side = sorted(box.after if other.rank > box.rank else box.before, key=lambda s: s.across)
    return box.across + box.breadth * ((side.index(other) + 1) / (len(side) + 1) - 0.5) * 0.8
