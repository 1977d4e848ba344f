"""All that a site shows, taken from the hub once. Only the files' text is read later, on demand."""

import gc
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import date
from typing import NamedTuple, TypeVar

from hub.errors import HubError, InputError
from hub.findings import Finding
from hub.graph.web import Web, hub_web
from hub.lint.engine import lint_snapshot
from hub.pages.document import Document
from hub.pages.links import Link, target_of, wikilinks_in
from hub.schema.page import Page, day_of, is_retired, layer_of, list_of, newest_first, text_of
from hub.site import addresses
from hub.site.model.audience import Audience, showable_files
from hub.store.catalog import link_key
from hub.store.layout import LISTS
from hub.store.location import SCHEMA, Location
from hub.store.logs import Entry, history
from hub.store.snapshot import Snapshot
from hub.views.overviews import heading_for
from hub.views.relations import risks_to, scope
from hub.views.themes import Theme, themes

T = TypeVar("T")

_MOST_ENTRIES = 1000
_OPEN_PAGES = "SELECT path FROM pages WHERE open"
_STALE_RULES = ("stale", "older-than-code")


class Kind(NamedTuple):
    heading: str
    layer: str


class Milestone(NamedTuple):
    page: Page
    scope: list[tuple[Page, str]]
    risks: list[Page]


class Wanted(NamedTuple):
    name: str
    by: list[Page]


class Contents:
    """Nothing in here names a file that the audience may not see, but `withheld`."""

    def __init__(self, snapshot: Snapshot, audience: Audience) -> None:
        # These two come first, so that their working memory is free again for the rest.
        findings = lint_snapshot(snapshot).findings
        gc.collect()
        all_themes = themes(snapshot)
        web, showable = hub_web(snapshot), showable_files(snapshot, audience)
        # With the hub as its own project, no read can follow a symlink out of it.
        self._location = Location(snapshot.location.root, snapshot.location.root)
        self._resolver = web.resolver
        self.name = snapshot.location.project.name
        self.today = snapshot.today
        self.audience = audience
        self.withheld = {*web.pages, *web.other_files} - showable
        self.pages = {p.path: p for p in newest_first(web.pages.values()) if p.path in showable}
        self.places = {path: place for place, path in enumerate(self.pages)}
        self.open = {path for (path,) in snapshot.cache.db.execute(_OPEN_PAGES)}
        self.files = set(self._files(web, showable))
        self._graph = web.graph
        self._graph.remove_nodes_from(self.withheld)
        self.wanted = self._wanted(web)
        self.types = self._types(snapshot)
        self.milestones = self._milestones(snapshot)
        self.findings = list(map(self._discreet, findings))
        self.history = self._history(snapshot)
        self.themes = list(filter(self._may_show, all_themes))
        self._by_type = _grouped((page.type, page) for page in self.pages.values())
        self._findings_on = _grouped((finding.path, finding) for finding in self.findings)

    def read(self, path: str) -> bytes:
        """Empty if the file has since gone, or cannot be read."""
        try:
            return self._location.read(path) or b""
        except HubError:
            return b""

    def document(self, path: str) -> Document:
        try:
            return Document.read(self.read(path), path)
        except InputError:
            return Document("", path)

    def of_type(self, type: str, status: str = "") -> list[Page]:
        pages = self._by_type.get(type, [])
        return [page for page in pages if shown_status(page) == status] if status else pages

    def open_pages(self, type: str) -> list[Page]:
        return [page for page in self.of_type(type) if page.path in self.open]

    def resolve(self, source: str, link: Link) -> str:
        """The path that a link leads to, withheld or not. Empty if there is no such file."""
        return next(iter(self._resolver.resolve(link, source).paths), "")

    def targets(self, page: Page, *keys: str) -> list[Page]:
        """The pages that these frontmatter keys link to."""
        if page.meta.keys().isdisjoint(keys):
            return []
        names = (name for key in keys for name in list_of(page, key) or [text_of(page, key)])
        paths = (self.resolve(page.path, plain_link(name)) for name in names if name)
        return [self.pages[path] for path in dict.fromkeys(paths) if path in self.pages]

    def links(self, page: Page) -> list[Page]:
        return [self.pages[path] for path in self._graph.successors(page.path)]

    def backlinks(self, page: Page) -> list[Page]:
        """Newest first."""
        paths = sorted(self._graph.predecessors(page.path), key=self.places.__getitem__)
        return [self.pages[path] for path in paths]

    def neighbours(self, page: Page) -> list[Page]:
        return list({p.path: p for p in [*self.links(page), *self.backlinks(page)]}.values())

    def are_linked(self, one: Page, other: Page) -> bool:
        has_edge = self._graph.has_edge
        return has_edge(one.path, other.path) or has_edge(other.path, one.path)

    def findings_on(self, page: Page) -> list[Finding]:
        return self._findings_on.get(page.path, [])

    def is_stale(self, page: Page) -> bool:
        return any(finding.rule in _STALE_RULES for finding in self.findings_on(page))

    def subject_of(self, entry: Entry) -> Page | None:
        return self.pages.get(next(self._touched(entry), ""))

    def _files(self, web: Web, showable: set[str]) -> Iterator[str]:
        """The files besides pages: hub's own, and the images that a page links to."""
        for path in showable - web.pages.keys():
            is_list = path.startswith(f"{LISTS}/") and path.endswith(".md")
            if is_list or path == SCHEMA or addresses.stand_in(path) or addresses.is_raw(path):
                yield path
        for source, _, to in web.references:
            path = to.paths[0] if to.paths else ""
            is_picture = addresses.is_image(path) or addresses.is_drawing(path)
            if is_picture and source in showable and path in showable:
                yield path

    def _wanted(self, web: Web) -> dict[str, Wanted]:
        """The most wanted first."""
        missing = _grouped(
            (link_key(link.target), (link.target, source))
            for source, link, to in web.references
            if to.is_missing and link.kind != "markdown" and source in self.pages
        )
        wanted = {
            key: Wanted(links[0][0], [self.pages[s] for s in dict.fromkeys(s for _, s in links)])
            for key, links in missing.items()
        }
        return dict(sorted(wanted.items(), key=lambda pair: (-len(pair[1].by), pair[0])))

    def _types(self, snapshot: Snapshot) -> dict[str, Kind]:
        """SCHEMA.md's types, and then any other that a page claims."""
        declared = snapshot.schema.types.values()
        types = {kind.name: Kind(heading_for(snapshot, kind.name), kind.layer) for kind in declared}
        if not self.audience.people:
            types.pop("person", None)
        for page in self.pages.values():
            types.setdefault(page.type, Kind(page.type.capitalize() or "No type", layer_of(page)))
        return types

    def _milestones(self, snapshot: Snapshot) -> list[Milestone]:
        """The open ones: the active first, then by their date."""
        pages = [p for p in snapshot.pages("milestone", only_open=True) if p.path in self.pages]
        pages.sort(key=lambda p: (p.status != "active", day_of(p, "target_date") or date.max))
        return [
            Milestone(
                page,
                [pair for pair in scope(snapshot, page) if pair[0].path in self.pages],
                [risk for risk in risks_to(snapshot, page) if risk.path in self.pages],
            )
            for page in pages
        ]

    def _history(self, snapshot: Snapshot) -> list[Entry]:
        """Newest first. An undo names no page, but repeats how the undone title starts."""
        told: list[Entry] = []
        untold: set[str] = set()
        for entry in history(snapshot, most=_MOST_ENTRIES):
            if (
                (entry.operation == "person" and not self.audience.people)
                or (entry.operation == "undo" and any(title in entry.title for title in untold))
                or self.withheld.intersection(self._touched(entry))
            ):
                untold.add(entry.title[:30])
            else:
                told.append(entry)
        return told[::-1]

    def _may_show(self, theme: Theme) -> bool:
        return self.withheld.isdisjoint(page.path for page in [theme.feature, *theme.pages] if page)

    def _touched(self, entry: Entry) -> Iterator[str]:
        return (self.resolve("", plain_link(name)) for name in entry.pages)

    def _discreet(self, finding: Finding) -> Finding:
        """One that names a withheld file still counts, but loses its words."""
        named = [plain_link(finding.target), *wikilinks_in(finding.fix, finding.fix)]
        if self.withheld.isdisjoint([finding.path, *(self.resolve("", link) for link in named)]):
            return finding
        path = "" if finding.path in self.withheld else finding.path
        message = "it concerns a file that this site leaves out"
        return replace(finding, path=path, target="", message=message, fix="Run `hub lint` to see.")


def shown_status(page: Page) -> str:
    return "retired" if is_retired(page) else page.status


def plain_link(name: str) -> Link:
    """The link that a name stands for, with or without its brackets."""
    return Link(target_of(name), "", "wikilink", 0, 0, 0)


def _grouped(pairs: Iterable[tuple[str, T]]) -> dict[str, list[T]]:
    groups = defaultdict(list)
    for key, value in pairs:
        groups[key].append(value)
    return dict(groups)
