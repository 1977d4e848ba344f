"""The graph of pages, whole or around one of them, and the forms in which it is written out."""

import json
from collections.abc import Callable
from typing import Any

import networkx as nx

from hub.graph.drawing import LONGEST_LABEL, svg
from hub.graph.link_graph import Web
from hub.markdown.escape import one_line, shorten


def described(web: Web) -> "nx.DiGraph[str]":
    """Each node is a page's path, with its name, title, type and status."""
    graph = web.graph.copy()
    for path, page in web.pages.items():
        facts = {"name": page.name, "title": page.title, "type": page.type, "status": page.status}
        graph.nodes[path].update({key: one_line(value) for key, value in facts.items()})
    return graph


def around(graph: "nx.DiGraph[str]", path: str, depth: int) -> "nx.DiGraph[str]":
    """The pages within so many links of one, in either direction."""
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


FORMATS: dict[str, Callable[["nx.DiGraph[str]"], str]] = {
    "json": lambda graph: json.dumps(as_json(graph)),
    "mermaid": _mermaid,
    "dot": _dot,
    "graphml": lambda graph: "\n".join(nx.generate_graphml(graph)),
    "svg": svg,
}
