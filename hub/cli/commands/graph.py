"""`hub graph`: prints the link graph."""

import click

from hub.cli.command import complete_pages, hub_command
from hub.cli.options import choice_option, number_option
from hub.cli.output import say
from hub.cli.path_argument import Place, place_of
from hub.common.names import did_you_mean, is_within
from hub.errors import NotFoundError
from hub.graph.link_graph import LinkGraph, folder_graph, hub_graph
from hub.markdown.links import Link
from hub.store.access import reading

_FORMATS = ["json", "mermaid", "dot", "graphml", "svg"]


@hub_command(
    "graph", group="Read", example="hub graph --around csv-export --format svg > graph.svg"
)
@click.argument("path", required=False, type=click.Path(readable=False))
@choice_option("--format", _FORMATS, "Output format. Default: mermaid.", default="mermaid")
@click.option(
    "--around", metavar="PAGE", shell_complete=complete_pages(), help="Only pages near this page."
)
@number_option("--depth", "With --around: how many links to follow. Default: 1.", default=1)
def command(path: str | None, format: str, around: str | None, depth: int, as_json: bool) -> None:
    """Print the graph of links, of the hub or of any folder of markdown.

    The links in views, the index and the logs are left out: they only repeat the others.
    """
    from hub.graph import export

    place = place_of(path)
    links, centre = _links_and_centre(place, around)
    graph = export.with_page_details(links)
    if centre:
        graph = export.around(graph, centre, depth)
    if place.within:
        graph = export.only(graph, {page for page in graph if is_within(page, place.within)})
    say(export.FORMATS["json" if as_json else format](graph))


def _links_and_centre(place: Place, around: str | None) -> tuple[LinkGraph, str | None]:
    if place.hub:
        return reading(place.hub, lambda hub: (hub_graph(hub), around and hub.find(around).path))
    links = folder_graph(place.folder)
    if not around:
        return links, None
    found = links.resolver.resolve(Link(around, "", "wikilink", 0, 0, 0), "").paths
    if len(found) != 1 or found[0] not in links.pages:
        hint = did_you_mean(around, [page.name for page in links.pages.values()])
        raise NotFoundError(f"'{around}' is not the name of one page.{hint or ' Give its path.'}")
    return links, found[0]
