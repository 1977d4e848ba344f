"""`hub graph`: the graph of pages, whole or around one page, and its output formats."""

import json
import math
import posixpath
from collections.abc import Callable
from html import escape
from typing import Any

import networkx as nx

from hub.graph.link_graph import LinkGraph
from hub.markdown.escape import one_line, shorten

_STEP = 16  # the room on the ring for one page
_SMALLEST_RADIUS = 110
LONGEST_LABEL = 40
_CHARACTER_WIDTH = 7
_COLOURS = ("#0969da", "#bc4c00", "#1a7f37", "#8250df", "#cf222e", "#1b7c83", "#9a6700", "#57606a")


def with_page_details(web: LinkGraph) -> "nx.DiGraph[str]":
    """Returns the graph, with each page's name, title, type and status on its node."""
    graph = web.graph.copy()
    for path, page in web.pages.items():
        facts = {"name": page.name, "title": page.title, "type": page.type, "status": page.status}
        graph.nodes[path].update({key: one_line(value) for key, value in facts.items()})
    return graph


def around(graph: "nx.DiGraph[str]", path: str, depth: int) -> "nx.DiGraph[str]":
    """Returns the pages within `depth` links of a page, in either direction."""
    near = nx.single_source_shortest_path_length(graph.to_undirected(as_view=True), path, depth)
    return only(graph, set(near))


def only(graph: "nx.DiGraph[str]", paths: set[str]) -> "nx.DiGraph[str]":
    # Unlike a subgraph view, this keeps the order of the nodes, and so of the output.
    part = graph.copy()
    part.remove_nodes_from([path for path in graph if path not in paths])
    return part


def as_json(graph: "nx.DiGraph[str]") -> dict[str, Any]:
    return {
        "nodes": [{"path": path, **facts} for path, facts in graph.nodes(data=True)],
        "edges": [{"source": source, "target": target} for source, target in graph.edges],
    }


def _mermaid(graph: "nx.DiGraph[str]") -> str:
    ids = {path: f"n{number}" for number, path in enumerate(graph)}
    lines = ["flowchart LR"]
    for path, facts in graph.nodes(data=True):
        label = "".join(c if c.isalnum() or c in " .-…" else f"#{ord(c)};" for c in _label(facts))
        opening, closing = ("{{", "}}") if path.startswith("brain/") else ("[", "]")
        lines.append(f'  {ids[path]}{opening}"{label}"{closing}')
    return "\n".join([*lines, *(f"  {ids[a]} --> {ids[b]}" for a, b in graph.edges)])


def _dot(graph: "nx.DiGraph[str]") -> str:
    def quoted(text: str) -> str:
        return json.dumps(text, ensure_ascii=False)

    lines = ["digraph hub {", "  rankdir=LR;"]
    for path, facts in graph.nodes(data=True):
        shape = "hexagon" if path.startswith("brain/") else "box"
        lines.append(f"  {quoted(path)} [label={quoted(_label(facts))}, shape={shape}];")
    return "\n".join([*lines, *(f"  {quoted(a)} -> {quoted(b)};" for a, b in graph.edges), "}"])


def _label(facts: dict[str, Any]) -> str:
    return shorten(facts["name"], LONGEST_LABEL)


def _svg(graph: "nx.DiGraph[str]") -> str:
    """Draws the pages on a ring, grouped by folder, with the links as curves across it.

    Unlike a force layout this takes linear time, never overlaps two labels, and gives the same
    picture for the same hub.
    """
    folders = sorted(set(map(posixpath.dirname, graph)))
    order = {folder: place for place, folder in enumerate(folders)}
    paths = sorted(graph, key=lambda path: (posixpath.dirname(path), path))
    # One empty place sets each folder apart from the next.
    places = max(1, len(paths) + len(folders))
    angles = {p: math.tau * (n + order[posixpath.dirname(p)]) / places for n, p in enumerate(paths)}
    labels = {path: shorten(graph.nodes[path]["name"], LONGEST_LABEL) for path in paths}
    radius = max(_SMALLEST_RADIUS, places * _STEP / math.tau)
    half = round(radius + 24 + _CHARACTER_WIDTH * max(map(len, labels.values()), default=0))

    def point(path: str, share: float = 1.0) -> str:
        angle, reach = angles[path], radius * share
        return f"{reach * math.cos(angle):.1f},{reach * math.sin(angle):.1f}"

    def colour(path: str) -> str:
        return _COLOURS[order[posixpath.dirname(path)] % len(_COLOURS)]

    edges = (
        f'<path d="M{point(a)} C{point(a, 0.4)} {point(b, 0.4)} {point(b, 1 - 6 / radius)}" '
        f'stroke="{colour(a)}"/>'
        for a, b in graph.edges
    )
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{-half} {-half} {2 * half} '
            f'{2 * half}" font-family="sans-serif" font-size="12">',
            f'<rect x="{-half}" y="{-half}" width="100%" height="100%" fill="white"/>',
            '<marker id="head" viewBox="0 0 6 6" refX="6" refY="3" markerWidth="6" '
            'markerHeight="6" orient="auto"><path d="M0,0 6,3 0,6" fill="#57606a"/></marker>',
            '<g fill="none" stroke-opacity="0.45" marker-end="url(#head)">',
            *edges,
            "</g>",
            *(_node(path, labels[path], angles[path], radius, colour(path)) for path in paths),
            "</svg>",
        ]
    )


def _node(path: str, label: str, angle: float, radius: float, colour: str) -> str:
    is_brain = path.startswith("brain/")
    mark = '<path d="M-6,0 0,-6 6,0 0,6"/>' if is_brain else '<circle r="4"/>'
    # On the left half a label is turned over, so that it does not stand on its head.
    side = 'x="-10" transform="rotate(180)" text-anchor="end"' if math.cos(angle) < 0 else 'x="10"'
    return (
        f'<g transform="rotate({math.degrees(angle):.2f}) translate({radius:.1f})" fill="{colour}">'
        f"<title>{escape(one_line(path))}</title>{mark}"
        f'<text {side} dy="4">{escape(label)}</text></g>'
    )


FORMATS: dict[str, Callable[["nx.DiGraph[str]"], str]] = {
    "json": lambda graph: json.dumps(as_json(graph)),
    "mermaid": _mermaid,
    "dot": _dot,
    "graphml": lambda graph: "\n".join(nx.generate_graphml(graph)),
    "svg": _svg,
}
