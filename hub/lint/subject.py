"""The hub as rules see it. Each part is loaded when a rule first asks for it.

A rule takes all that it needs from its subject, because that is how the cache by hub learns what
the rule's findings depend on. The classes here keep nothing between runs; `hub_cache.py` does.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from datetime import date
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any, Protocol

from hub.codebase.repository import Repository
from hub.common.decode import line_at
from hub.errors import HubError
from hub.findings import Fault, Finding
from hub.graph.link_graph import LinkGraph, Reference, hub_graph
from hub.graph.resolver import Resolver
from hub.lint.record import File, PageFile, text_in
from hub.lint.rule import Fact
from hub.markdown.frontmatter_bounds import frontmatter_bounds
from hub.markdown.links import Link
from hub.schema.model import NO_SCHEMA, Schema
from hub.schema.page import Page
from hub.store.access import reading
from hub.store.layout import RAW, REDACTIONS, is_log, read_file
from hub.store.location import Location
from hub.store.pending import Pending
from hub.store.snapshot import Snapshot

if TYPE_CHECKING:
    from hub.markdown.document import Document

# The inputs that a cached result can depend on. The last two start a name.
FRONTMATTER, LINKS, FILE_NAMES, TODAY = "frontmatter", "links", "names of files", "today"
PENDING = "pending"
FILE, FACT = "file ", "fact "


class Links(Protocol):
    """The part of the link graph that rules may use. An edit to a status changes none of it."""

    @property
    def titles(self) -> Mapping[str, str]: ...
    @property
    def links(self) -> Mapping[str, list[Link]]: ...
    @property
    def references(self) -> list[Reference]: ...
    @property
    def doubtful_references(self) -> list[Reference]: ...
    @property
    def edges(self) -> list[tuple[str, str]]: ...
    @property
    def resolver(self) -> Resolver: ...
    def reached_by(self, links: Iterable[Link], source: str) -> Iterator[str]: ...


class LinkSubject:
    """What a link rule can ask for: the pages, their links and the files. It needs no catalog."""

    _graph: LinkGraph
    _pages: Mapping[str, Page]

    def __init__(self, location: Location, schema: Schema, other_files: Collection[str]) -> None:
        self.location = location
        self.schema = schema
        self.is_hub = schema is not NO_SCHEMA
        self._other_files = other_files
        self._document: Callable[[str], Document] = lru_cache(256)(self._parse)

    @property
    def graph(self) -> Links:
        self._uses(LINKS, FILE_NAMES)
        return self._graph

    @property
    def other_files(self) -> Collection[str]:
        """The paths of the files that are not pages."""
        self._uses(FILE_NAMES)
        return self._other_files

    def pages(self, type: str = "") -> list[Page]:
        """Returns the pages of a type, or all pages, in order of path."""
        self._uses(FRONTMATTER)
        return self._by_type[type]

    def at(self, path: str) -> Page | None:
        self._uses(FILE + path)
        return self._find(path)

    def page(self, path: str) -> Page:
        """Like `at`, for a path that is known to be a page's."""
        if page := self.at(path):
            return page
        raise KeyError(path)

    def pages_in(self, other: Location) -> list[Page]:
        """Returns the pages of another hub, newest first."""
        raise NotImplementedError

    def read(self, path: str) -> bytes:
        """Raises HubError if the file cannot be opened."""
        self._uses(FILE + path)
        return self._read(path) or b""

    def data(self, path: str) -> bytes:
        try:
            return self.read(path)
        except HubError:
            return b""

    def text(self, path: str) -> str:
        return text_in(path, self.data(path))

    def document(self, path: str) -> "Document":
        self._uses(FILE + path)
        return self._document(path)

    def at_key(self, page: Page, key: str, message: str, fix: str, target: str = "") -> Fault:
        """Returns a fault at a frontmatter key. It parses nothing, as thousands may be stale."""
        text = self.text(page.path)
        found = re.search(
            rf"(?im)^{key.replace('_', '[ _-]')}\s*:", text[: frontmatter_bounds(text).end]
        )
        return Fault(page.path, line_at(text, found.start()) if found else 1, message, fix, target)

    def cached(self, name: str, compute: Callable[[], Any]) -> Any:
        """Returns what `compute` does, which is JSON data, and reuses it while its inputs stay.

        Each check is cached like this as a whole. Call it for a slow step that has fewer inputs.
        """
        return compute()

    def cached_each(
        self,
        name: str,
        versions: Mapping[str, Any],
        compute: Callable[[Sequence[str]], Mapping[str, Any]],
    ) -> dict[str, Any]:
        """Returns a value for each key that has one. `compute` gets the keys with a new version.

        A version is a string or a number, and must cover all that the key's value depends on.
        """
        return {key: value for key, value in compute(list(versions)).items() if value}

    def _uses(self, *inputs: str) -> None:
        """Notes that the result being computed depends on these inputs."""

    def _find(self, path: str) -> Page | None:
        return self._pages.get(path)

    def _read(self, path: str) -> bytes | None:
        return read_file(self.location, path)

    def _parse(self, path: str) -> "Document":
        from hub.markdown.document import Document

        return Document(self.text(path), path)

    @cached_property
    def _by_type(self) -> dict[str, list[Page]]:
        pages = defaultdict(list)
        for page in self._pages.values():
            pages[page.type].append(page)
        pages[""] = list(self._pages.values())
        return pages


class Subject(LinkSubject):
    """What any other rule can ask for: also the catalog's queries, the date, and its facts."""

    def __init__(self, snapshot: Snapshot, other_files: Collection[str]) -> None:
        super().__init__(snapshot.location, snapshot.schema, other_files)
        self._snapshot = snapshot

    @property
    def snapshot(self) -> Snapshot:
        """For queries about frontmatter and links. To read a file, use `text` or `document`."""
        self._uses(FRONTMATTER, LINKS)
        return self._snapshot

    @property
    def today(self) -> date:
        self._uses(TODAY)
        return self._snapshot.today

    @property
    def pending(self) -> Pending:
        """What branches have left for the trunk to fold in."""
        self._uses(PENDING)
        return self._snapshot.pending

    @property
    def awaits_trunk(self) -> bool:
        """Whether the views are meant to be behind: a write on the trunk will update them."""
        return bool(self.pending.files) or self._snapshot.is_off_trunk

    @cached_property
    def repository(self) -> Repository:
        """For project rules, which share it so that git is asked for each thing once."""
        return Repository(self.location.project)

    @cached_property
    def drift(self) -> list[Finding]:
        """For project rules: audit's findings on the names in pages, and on displaced rules."""
        from hub.reconcile.drift.pages import cached_drift, checked_paths

        if not self.repository.head:
            return []
        code = self.repository.working_version(self.location.folder)
        paths = checked_paths(self._snapshot)
        return cached_drift(self._snapshot, self.repository, paths, "lint drift", code)

    def pages_in(self, other: Location) -> list[Page]:
        return reading(other, lambda snapshot: snapshot.pages())

    def page_file(self, path: str) -> PageFile:
        """Reads and parses one page."""
        try:
            return PageFile(path, self.read(path), self.schema, self.text(REDACTIONS))
        except HubError as error:
            return PageFile(path, b"", self.schema, error=str(error))

    def facts(self, fact: Fact, paths: Collection[str] | None = None) -> Iterator[tuple[str, Any]]:
        """Yields a fact of every file that has it, or only of these files, in order of path."""
        raw = (path for path in self.other_files if path.startswith(f"{RAW}/"))
        for path in sorted(raw) if fact.of_raw_files else self._pages:
            if paths is None or path in paths:
                file = self._raw_file(path) if fact.of_raw_files else self.page_file(path)
                if value := fact.read(file):
                    yield path, value

    def fact_versions(self, fact: Fact) -> dict[str, int]:
        """Returns, by path, a number that changes when the file's fact does."""
        return {path: hash(repr(value)) for path, value in self.facts(fact)}

    def version(self, path: str) -> str:
        """Returns a string that changes when the file does."""
        return str(hash(self.data(path)))

    @cached_property
    def _pages(self) -> Mapping[str, Page]:  # type: ignore[override]
        return {page.path: page for page in self._snapshot.pages(order="path")}

    @cached_property
    def _graph(self) -> LinkGraph:  # type: ignore[override]
        return hub_graph(self._snapshot, self._other_files, self._pages)

    def _find(self, path: str) -> Page | None:
        return self._pages.get(path) if "_pages" in vars(self) else self._snapshot.at(path)

    def _read(self, path: str) -> bytes | None:
        # A finding in a log gives a line of the file, so pending entries are left out.
        return read_file(self.location, path) if is_log(path) else self._snapshot.peek(path)

    def _raw_file(self, path: str) -> File:
        return File(path, self.data(path), self.text(REDACTIONS))
