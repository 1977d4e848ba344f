"""The data behind every screen, read from the hub once. Only file text is read on demand."""

import gc
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple, TypeVar

from hub.errors import HubError, InputError
from hub.findings import Finding
from hub.graph.link_graph import LinkGraph, hub_graph
from hub.lint.engine import lint_snapshot
from hub.markdown.document import Document
from hub.markdown.links import Link, plain_link
from hub.pastes.themes.report import Theme, themes
from hub.schema.model import LAYERS
from hub.schema.page import (
    Page,
    is_retired,
    layer_of,
    list_of,
    newest_first,
    state_of,
    text_of,
)
from hub.site import addresses
from hub.site.lineage import lineages
from hub.site.milestones import open_milestones
from hub.site.privacy.audience import Audience, showable_files
from hub.site.privacy.publication import Publication
from hub.store.access import reading
from hub.store.catalog import link_key
from hub.store.layout import LISTS
from hub.store.location import SCHEMA, Location
from hub.store.logs import Entry, entry_count, history
from hub.store.snapshot import Snapshot
from hub.store.walk import walk
from hub.views.current import current_files
from hub.views.overviews import heading_for

T = TypeVar("T")

_MOST_ENTRIES = 1000
_LONGEST_UNFOLDED_RUN = 4
_STALE_RULES = ("stale", "older-than-code")


class PageType(NamedTuple):
    heading: str
    layer: str
    statuses: Sequence[str] = ()


class Wanted(NamedTuple):
    """A page that does not exist, and the pages that link to it."""

    name: str
    by: list[Page]


class Contents:
    """The hub as its audience may see it. All of it has passed through `public`."""

    def __init__(self, snapshot: Snapshot, audience: Audience, *, defers_themes: bool) -> None:
        """Themes cost more than all the rest. With `defers_themes` they are found on first use."""
        # Lint and themes run first, so that the rest can reuse their working memory.
        findings = lint_snapshot(snapshot).findings
        gc.collect()
        self._themes = None if defers_themes else themes(snapshot)
        self._current = current_files(snapshot)
        derived = {path for path, data in self._current.items() if data is not None}
        stored = {path for path, _ in walk(snapshot.location)} - self._current.keys()
        web = hub_graph(snapshot, sorted((stored | derived) - snapshot.paths()))
        showable = showable_files(snapshot, audience, derived) & (stored | derived)
        self._location = snapshot.location
        # With the hub's folder as the project, no read can follow a symlink out of the hub.
        self._confined = Location(snapshot.location.root, snapshot.location.root)
        self.name = snapshot.location.project.name
        self.today = snapshot.today
        self.public = Publication(snapshot, audience, web, showable)
        self.pages = {page.path: page for page in newest_first(self.public.pages.values())}
        self.positions = {path: position for position, path in enumerate(self.pages)}
        self.open = snapshot.paths(only_open=True)
        self.files = set(self._files(web, showable))
        self.wanted = self._wanted(web)
        self.types = self._types(snapshot)
        self.milestones = open_milestones(snapshot, self.pages)
        self.lineages = lineages(self.pages, self.targets)

        self.findings = [self.public.finding(found, web, self.document) for found in findings]
        latest = history(snapshot, most=_MOST_ENTRIES)
        is_cut = len(latest) == _MOST_ENTRIES
        self.unlisted_activity = entry_count(snapshot, *LAYERS) - len(latest) if is_cut else 0
        entries = list(self.public.entries(latest))
        self.activity = list(_activity_rows(reversed(entries)))

        edges = [edge for edge in dict.fromkeys(web.edges) if showable.issuperset(edge)]
        self._links = _grouped(edges)
        self._backlinks = _grouped((target, source) for source, target in edges)
        self._by_type = _grouped((page.type, page) for page in self.pages.values())
        self._findings_on = _grouped((finding.path, finding) for finding in self.findings)

    def themes(self) -> list[Theme]:
        if self._themes is None:
            self._themes = reading(self._location, themes)
        return [
            self.public.theme(theme)
            for theme in self._themes
            if all(page.path in self.pages for page in [theme.feature, *theme.pages] if page)
        ]

    def read(self, path: str) -> bytes:
        """The file's bytes. Empty if it has since been deleted, or cannot be read."""
        if path in self._current:
            return self._current[path] or b""
        try:
            return self._confined.read(path) or b""
        except HubError:
            return b""

    def document(self, path: str) -> Document:
        try:
            return self.public.document(Document.read(self.read(path), path))
        except InputError:
            return Document("", path)

    def all_of_type(self, type: str) -> list[Page]:
        return self._by_type.get(type, [])

    def of_type(self, type: str, status: str = "") -> list[Page]:
        """What lists show and counts count. Retired pages are only under the status "retired"."""
        if status:
            return [page for page in self.all_of_type(type) if state_of(page) == status]
        return [page for page in self.all_of_type(type) if not is_retired(page)]

    def open_pages(self, type: str) -> list[Page]:
        return [page for page in self.of_type(type) if page.path in self.open]

    def resolve(self, source: str, link: Link) -> str:
        return self.public.resolve(source, link)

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
        """The pages that link to this one, newest first."""
        paths = sorted(self._backlinks.get(page.path, ()), key=self.positions.__getitem__)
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
        """The page with the view whose full list is the file at `path`, in lists/."""
        folder, _, name = path.partition("/")
        is_list = folder == LISTS and name.endswith(".md")
        return self.pages.get(self._path_of(name.rsplit(".", 2)[0])) if is_list else None

    def _path_of(self, name: str) -> str:
        return self.resolve("", plain_link(name))

    def _files(self, web: LinkGraph, showable: set[str]) -> Iterator[str]:
        """The published files that are not pages: hub's own files, raw inputs and linked images."""
        for path in showable - web.pages.keys():
            is_own = path == SCHEMA or addresses.screen_for(path) or self.host_of(path)
            if is_own or addresses.is_raw(path):
                yield path
        for source, link, to in web.references:
            path = to.paths[0] if to.paths else ""
            is_picture = addresses.is_image(path) or addresses.is_svg(path)
            if is_picture and path in showable and self.public.has_link(source, link):
                yield path

    def _wanted(self, web: LinkGraph) -> dict[str, Wanted]:
        """The missing pages by link key, the most linked first."""
        missing = _grouped(
            (link_key(link.target), (link.target, source))
            for source, link, to in web.references
            if to.is_missing and link.kind != "markdown" and self.public.has_link(source, link)
        )
        wanted = {
            key: Wanted(links[0][0], [self.pages[s] for s in dict.fromkeys(s for _, s in links)])
            for key, links in missing.items()
        }
        return dict(sorted(wanted.items(), key=lambda pair: (-len(pair[1].by), pair[0])))

    def _types(self, snapshot: Snapshot) -> dict[str, PageType]:
        """The types in SCHEMA.md, then any other type that a page has."""
        declared = snapshot.schema.types.values()
        types = {
            t.name: PageType(heading_for(snapshot, t.name), t.layer, t.statuses) for t in declared
        }
        if not self.public.audience.people:
            types.pop("person", None)
        for page in self.pages.values():
            types.setdefault(
                page.type, PageType(page.type.capitalize() or "No type", layer_of(page))
            )
        return types


def _activity_rows(entries: Iterable[Entry]) -> Iterator[list[Entry]]:
    """One row per log entry, but a long run of one operation on one day shares a row.

    This keeps one import from pushing everything else out of sight.
    """
    for _, alike in groupby(entries, lambda entry: (entry.date, entry.operation)):
        run = list(alike)
        yield from [run] if len(run) > _LONGEST_UNFOLDED_RUN else ([entry] for entry in run)


def _grouped(pairs: Iterable[tuple[str, T]]) -> dict[str, list[T]]:
    groups = defaultdict(list)
    for key, value in pairs:
        groups[key].append(value)
    return dict(groups)
