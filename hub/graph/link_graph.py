"""Pages with their links resolved, for a hub or for any folder of markdown."""

import json
import os
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from hub.common.decode import MAX_TEXT_BYTES
from hub.errors import HubError
from hub.graph.resolver import Resolution, Resolver
from hub.markdown.links import Link
from hub.schema.model import NO_SCHEMA
from hub.schema.page import Page, list_of
from hub.store.location import Location
from hub.store.scan import walk
from hub.store.snapshot import Snapshot

if TYPE_CHECKING:
    import networkx as nx

    from hub.markdown.document import Document
    from hub.schema.parse_page import Problem


class Reference(NamedTuple):
    source: str
    link: Link
    to: Resolution


# As `_make`, without a call into Python: a large hub has 100,000 of each.
_make_link = partial(tuple.__new__, Link)
_make_reference = partial(tuple.__new__, Reference)


@dataclass(frozen=True)
class Web:
    pages: Mapping[str, Page]
    links: Mapping[str, list[Link]]
    other_files: Collection[str]
    document: Callable[[str], "Document"]

    @cached_property
    def resolver(self) -> Resolver:
        aliases = {path: list_of(page, "aliases") for path, page in self.pages.items()}
        return Resolver(aliases, self.other_files)

    def reached_by(self, links: Iterable[Link], source: str) -> Iterator[str]:
        """Every file that some links of a page can mean."""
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
    def keyed_references(self) -> list[Reference]:
        """Those in frontmatter."""
        return [reference for reference in self.references if reference.link.key]

    @cached_property
    def doubtful_references(self) -> list[Reference]:
        """Those that do not lead to exactly one file."""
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
        """A node a page, named by its path, and an edge from each to the pages that it links to."""
        import networkx as nx

        graph: nx.DiGraph[str] = nx.DiGraph()
        graph.add_nodes_from(self.pages)
        graph.add_edges_from(self.edges)
        return graph


def hub_web(snapshot: Snapshot, other_files: Collection[str] | None = None) -> Web:
    pages = {page.path: page for page in snapshot.select("ORDER BY path")}
    query = "SELECT path, links FROM pages JOIN outlines ON page = id ORDER BY path"
    rows = snapshot.cache.db.execute(query)
    links = {path: list(map(_make_link, json.loads(found))) for path, found in rows}
    if other_files is None:
        other_files = [path for path, _ in walk(snapshot.location) if path not in pages]
    return Web(pages, links, other_files, snapshot.document)


def folder_web(folder: Path) -> tuple[Web, dict[str, "Problem"]]:
    """The web of a folder that is no hub, and why any of its pages could not be read."""
    from hub.markdown.document import Document
    from hub.schema.parse_page import read_page, unreadable_page

    root = Path(os.path.realpath(folder))
    location = Location(root, root)

    def read(path: str) -> bytes:
        return location.read(path, MAX_TEXT_BYTES + 1) or b""

    files = sorted(path for path, _ in walk(location))
    pages, links = {}, {}
    unreadable: dict[str, Problem] = {}
    for path in (path for path in files if path.lower().endswith(".md")):
        try:
            reading = read_page(path, read(path), NO_SCHEMA)
        except HubError as error:
            reading = unreadable_page(path, str(error), NO_SCHEMA)
        pages[path] = reading.page
        # Outside a hub, `features: [fast, small]` is no list of links.
        links[path] = [link for link in reading.links if link.kind != "name"]
        unreadable.update((path, p) for p in reading.problems if p.rule == "unreadable")
    others = [path for path in files if path not in pages]
    return Web(pages, links, others, lambda p: Document.read(read(p), p)), unreadable
