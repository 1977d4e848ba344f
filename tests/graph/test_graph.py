import json
from xml.etree import ElementTree

import networkx as nx
import pytest

from tests.projects import write
from tests.systems import WINDOWS

ODD = "d & é" if WINDOWS else "d & <é>"  # Windows allows no angle brackets in a name.


@pytest.fixture
def chain(project):
    files = {"a.md": "[[b]] [[gone]]", "b.md": "[c](c.md)", "c.md": f"[[{ODD}]]", f"{ODD}.md": ""}
    write(project, files)


def test_a_hubs_edges_are_the_links_that_pages_make_themselves(hub, do, run):
    do("feature", title="Export")
    do("milestone", title="v1", features=["export"])
    bug = do("bug", text="It hangs.", features=["export"]).page
    export = "wiki/features/export.md"
    edges = {(bug.path, export), (export, "brain/milestones/v1.md")}
    assert set(hub.graph().edges) == edges
    assert hub.graph().nodes[export]["status"] == "planned"
    assert {(e["source"], e["target"]) for e in run("graph", "--json")["edges"]} == edges


@pytest.mark.parametrize(("depth", "names"), [("0", "b"), ("1", "abc"), ("2", "abcd")])
def test_around_a_page(chain, run, depth, names):
    nodes = run("graph", ".", "--around", "b", "--depth", depth, "--json")["nodes"]
    assert "".join(node["name"][0] for node in nodes) == names


def test_every_format_holds_the_whole_graph_and_keeps_names_as_text(chain, run):
    def graph(format):
        return run("graph", ".", "--format", format)

    assert len(json.loads(graph("json"))["edges"]) == 3
    assert ("c.md", f"{ODD}.md") in nx.parse_graphml(graph("graphml")).edges
    assert f'"c.md" -> "{ODD}.md";' in graph("dot")
    assert graph("mermaid").count("-->") == 3
    assert ('"d #38; é"' if WINDOWS else '"d #38; #60;é#62;"') in graph("mermaid")
    labels = ElementTree.fromstring(graph("svg")).iter("{http://www.w3.org/2000/svg}text")
    assert [label.text for label in labels] == ["a", "b", "c", ODD]
