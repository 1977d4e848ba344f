"""The graph's page, and the links that its script draws."""

from collections.abc import Iterator

from hub.site.html.jinja import data_script
from hub.site.html.renderer import Route, Viewpoint
from hub.site.model.contents import Contents


def routes(contents: Contents) -> Iterator[Route]:
    yield "graph.html", _graph
    yield "data/links.js", _links


def _graph(at: Viewpoint) -> bytes:
    """It opens on the current milestone, or else on the page with the most links."""
    hub = at.contents
    milestone = next((m.page for m in hub.milestones if hub.neighbours(m.page)), None)
    start = milestone or max(hub.pages.values(), key=lambda p: len(hub.neighbours(p)), default=None)
    return at.render("graph.html", start=start)


def _links(at: Viewpoint) -> bytes:
    """For each page of `data/pages.js`, the places of those that it links to."""
    hub = at.contents
    links = [[hub.places[to.path] for to in hub.links(page)] for page in hub.pages.values()]
    return data_script("links", links)
