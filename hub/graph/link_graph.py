"""The link graph: pages with their links resolved, for a hub or for any folder of markdown."""

import os
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from hub.common.decode import MAX_TEXT_BYTES
from hub.errors import HubError
from hub.graph.resolver import Resolution, Resolver
from hub.markdown.links import Link
from hub.schema.model import NO_SCHEMA, Schema
from hub.schema.page import Page, list_of
from hub.store.catalog import stored_links
from hub.store.layout import is_page
from hub.store.location import Location
from hub.store.snapshot import Snapshot
from hub.store.walk import read_scanned, walk

if TYPE_CHECKING:
    import networkx as nx

    from hub.schema.parse_page import ParsedPage


class Reference(NamedTuple):
    source: str
    link: Link
    to: Resolution


# Like `_make`, but with no call into Python: a large hub has 100,000 of each.
_make_link = partial(tuple.__new__, Link)
_make_reference = partial(tuple.__new__, Reference)


@dataclass(frozen=True)
class LinkGraph:
    pages: Mapping[str, Page]
    links: Mapping[str, list[Link]]
    other_files: Collection[str]

    @cached_property
    def titles(self) -> dict[str, str]:
        """Each page's title, by path."""
        return {path: page.title for path, page in self.pages.items()}

    @cached_property
    def resolver(self) -> Resolver:
        aliases = {path: list_of(page, "aliases") for path, page in self.pages.items()}
        return Resolver(aliases, self.other_files)

    def reached_by(self, links: Iterable[Link], source: str) -> Iterator[str]:
        """Yields every file that these links of a page can lead to."""
        return (path for link in links for path in self.resolver.resolve(link, source).paths)

    @cached_property
    def references(self) -> list[Reference]:
        """Every link that a page makes itself. A view only repeats those of other pages."""
        resolve = self.resolver.resolve
        return [
            _make_reference((source, link, resolve(link, source)))
            for source, links in self.links.items()
            for link in links
            if not link.in_view
        ]

    @cached_property
    def doubtful_references(self) -> list[Reference]:
        """The references that do not lead to exactly one file."""
        return [reference for reference in self.references if len(reference.to.paths) != 1]

    @cached_property
    def edges(self) -> list[tuple[str, str]]:
        return [
            (source, paths[0])
            for source, _, (paths,) in self.references
            if paths and paths[0] != source and paths[0] in self.pages
        ]

    @cached_property
    def graph(self) -> "nx.DiGraph[str]":
        """A node for each page, named by its path, with an edge to each page that it links to."""
        import networkx as nx

        graph: nx.DiGraph[str] = nx.DiGraph()
        graph.add_nodes_from(self.pages)
        graph.add_edges_from(self.edges)
        return graph


def hub_graph(
    snapshot: Snapshot,
    other_files: Collection[str] | None = None,
    pages: Mapping[str, Page] | None = None,
) -> LinkGraph:
    """Returns a hub's graph, from its catalog. Give whatever has been loaded already."""
    pages = pages or {page.path: page for page in snapshot.pages(order="path")}
    links = {path: links_from(rows) for path, rows in stored_links(snapshot.cache)}
    if other_files is None:
        other_files = [path for path, _ in walk(snapshot.location) if path not in pages]
    return LinkGraph(pages, links, other_files)


def folder_graph(folder: Path) -> LinkGraph:
    """Returns the graph of a folder that is not a hub."""
    root = Path(os.path.realpath(folder))
    location = Location(root, root)
    paths, other_files = markdown_files(location, NO_SCHEMA)
    parsed = {path: read_links(location, NO_SCHEMA, path) for path in paths}
    pages = {path: one.page for path, one in parsed.items()}
    return LinkGraph(pages, {path: one.links for path, one in parsed.items()}, other_files)


def markdown_files(location: Location, schema: Schema) -> tuple[list[str], list[str]]:
    """Returns the paths of the pages, and of the other files. Outside a hub any `.md` is a page."""
    pages: list[str] = []
    others: list[str] = []
    for path in sorted(path for path, _ in walk(location)):
        counts = path.lower().endswith(".md") if schema is NO_SCHEMA else is_page(path)
        (pages if counts else others).append(path)
    return pages, others


def read_links(location: Location, schema: Schema, path: str) -> "ParsedPage":
    """Reads and parses one page, without the catalog."""
    from hub.schema import parse_page, skim_page

    try:
        if schema is not NO_SCHEMA:
            data = read_scanned(location, path) or b""
            return skim_page.skim(path, data, schema) or parse_page.read_page(path, data, schema)
        parsed = parse_page.read_page(path, location.read(path, MAX_TEXT_BYTES + 1) or b"", schema)
    except HubError as error:
        return parse_page.unreadable_page(path, str(error), schema)
    # Outside a hub, `features: [fast, small]` is not a list of links.
    return replace(parsed, links=[link for link in parsed.links if link.kind != "name"])


def links_from(rows: Iterable[Iterable[object]]) -> list[Link]:
    return list(map(_make_link, rows))
