"""All that a site shows, taken from the hub once. Only the files' text is read later, on demand.

The logs in rows, so that one import does not push all else out of sight.
"""

import gc
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple, TypeVar

from hub.errors import HubError, InputError
from hub.findings import Finding
from hub.graph.link_graph import Web, hub_web
from hub.lint.engine import lint_snapshot
from hub.markdown.document import Document
from hub.markdown.links import Link, target_of
from hub.pastes.themes.report import Theme, themes
from hub.schema.page import Page, layer_of, list_of, newest_first, state_of, text_of
from hub.site import addresses
from hub.site.model import contents
from hub.site.model.audience import Audience, Discretion, showable_files
from hub.site.model.milestones import open_milestones
from hub.store.access import reading
from hub.store.catalog import link_key
from hub.store.layout import LISTS
from hub.store.location import SCHEMA, Location
from hub.store.logs import Entry, history
from hub.store.snapshot import Snapshot
from hub.views.overviews import heading_for

_MOST_ALIKE = 4


def rows(entries: Iterable[Entry]) -> Iterator[list[Entry]]:
    """An entry a row, but a long run of one operation on one day shares one."""
    for _, alike in groupby(entries, lambda entry: (entry.date, entry.operation)):
        run = list(alike)
        yield from [run] if len(run) > _MOST_ALIKE else ([entry] for entry in run)


T = TypeVar("T")

_MOST_ENTRIES = 1000
_OPEN_PAGES = "SELECT path FROM pages WHERE open"
_STALE_RULES = ("stale", "older-than-code")


class Kind(NamedTuple):
    heading: str
    layer: str
    statuses: Sequence[str] = ()


class Wanted(NamedTuple):
    name: str
    by: list[Page]


class Contents:
    """Nothing in here names a file that the audience may not see, but `withheld`."""

    def __init__(self, snapshot: Snapshot, audience: Audience, *, defers_themes: bool) -> None:
        """Themes cost more than all the rest, so they can wait until their view is asked for."""
        # These two come first, so that their working memory is free again for the rest.
        findings = lint_snapshot(snapshot).findings
        gc.collect()
        self._themes = None if defers_themes else themes(snapshot)
        web, showable = hub_web(snapshot), showable_files(snapshot, audience)
        self._location = snapshot.location
        # With the hub as its own project, no read can follow a symlink out of it.
        self._confined = Location(snapshot.location.root, snapshot.location.root)
        self._resolver = web.resolver
        self.name = snapshot.location.project.name
        self.today = snapshot.today
        self.audience = audience
        self.withheld = {*web.pages, *web.other_files} - showable
        self.pages = {p.path: p for p in newest_first(web.pages.values()) if p.path in showable}
        self.places = {path: place for place, path in enumerate(self.pages)}
        self.open = {path for (path,) in snapshot.cache.db.execute(_OPEN_PAGES)}
        self.files = set(self._files(web, showable))
        self.wanted = self._wanted(web)
        self.types = self._types(snapshot)
        self.milestones = open_milestones(snapshot, self.pages)

        discreet = Discretion(audience, self.withheld, self._path_of)
        self.findings = list(map(discreet.finding, findings))
        entries = list(discreet.entries(history(snapshot, most=_MOST_ENTRIES)))
        self.activity = list(contents.rows(reversed(entries)))

        edges = [edge for edge in dict.fromkeys(web.edges) if self.withheld.isdisjoint(edge)]
        self._links = _grouped(edges)
        self._backlinks = _grouped((target, source) for source, target in edges)
        self._by_type = _grouped((page.type, page) for page in self.pages.values())
        self._findings_on = _grouped((finding.path, finding) for finding in self.findings)

    def themes(self) -> list[Theme]:
        if self._themes is None:
            self._themes = reading(self._location, themes)
        return [
            theme
            for theme in self._themes
            if all(page.path in self.pages for page in [theme.feature, *theme.pages] if page)
        ]

    def read(self, path: str) -> bytes:
        """Empty if the file has since gone, or cannot be read."""
        try:
            return self._confined.read(path) or b""
        except HubError:
            return b""

    def document(self, path: str) -> Document:
        try:
            return Document.read(self.read(path), path)
        except InputError:
            return Document("", path)

    def of_type(self, type: str, status: str = "") -> list[Page]:
        pages = self._by_type.get(type, [])
        return [page for page in pages if state_of(page) == status] if status else pages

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
        return [self.pages[path] for path in self._links.get(page.path, ())]

    def backlinks(self, page: Page) -> list[Page]:
        """Newest first."""
        paths = sorted(self._backlinks.get(page.path, ()), key=self.places.__getitem__)
        return [self.pages[path] for path in paths]

    def neighbours(self, page: Page) -> list[Page]:
        return list({p.path: p for p in [*self.links(page), *self.backlinks(page)]}.values())

    def are_linked(self, one: Page, other: Page) -> bool:
        links = self._links.get
        return other.path in links(one.path, ()) or one.path in links(other.path, ())

    def findings_on(self, page: Page) -> list[Finding]:
        return self._findings_on.get(page.path, [])

    def is_stale(self, page: Page) -> bool:
        return any(finding.rule in _STALE_RULES for finding in self.findings_on(page))

    def subject_of(self, entry: Entry) -> Page | None:
        return self.pages.get(self._path_of(entry.pages[0])) if entry.pages else None

    def host_of(self, path: str) -> Page | None:
        """The page whose view goes on in the full list at `path`."""
        folder, _, name = path.partition("/")
        is_list = folder == LISTS and name.endswith(".md")
        return self.pages.get(self._path_of(name.rsplit(".", 2)[0])) if is_list else None

    def _path_of(self, name: str) -> str:
        return self.resolve("", plain_link(name))

    def _files(self, web: Web, showable: set[str]) -> Iterator[str]:
        """The files besides pages: hub's own, and the images that a page links to."""
        for path in showable - web.pages.keys():
            is_own = path == SCHEMA or addresses.stand_in(path) or self.host_of(path)
            if is_own or addresses.is_raw(path):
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
        types = {t.name: Kind(heading_for(snapshot, t.name), t.layer, t.statuses) for t in declared}
        if not self.audience.people:
            types.pop("person", None)
        for page in self.pages.values():
            types.setdefault(page.type, Kind(page.type.capitalize() or "No type", layer_of(page)))
        return types


def plain_link(name: str) -> Link:
    """The link that a name stands for, with or without its brackets."""
    return Link(target_of(name), "", "wikilink", 0, 0, 0)


def _grouped(pairs: Iterable[tuple[str, T]]) -> dict[str, list[T]]:
    groups = defaultdict(list)
    for key, value in pairs:
        groups[key].append(value)
    return dict(groups)
