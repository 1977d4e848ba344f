"""Works out which views a change reaches, and what their files should then hold."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from hub.common.decode import fold_line_ends
from hub.common.names import page_name_of
from hub.errors import ConflictError, InputError
from hub.markdown.document import Document
from hub.markdown.escape import literal
from hub.markdown.frontmatter_bounds import body_of
from hub.markdown.structure import reads_the_same
from hub.markdown.view_markers import is_reordering, marked_view
from hub.resources import shipped
from hub.schema.page import Page
from hub.store.catalog import NAME
from hub.store.layout import INDEX, LISTS, REGISTER
from hub.store.snapshot import FEATURE_KEYS, Snapshot
from hub.store.walk import walk
from hub.views import overviews
from hub.views.page_views import all_views
from hub.views.typed_text import TypedText, warning
from hub.views.view import Listing

FULL_LIST = "The full list"
GENERATED = "<!-- hub:list — generated, so edits here are overwritten -->"


@dataclass
class Reach:
    """The pages whose views may be out of date, and the types whose index lines may be."""

    hosts: set[str] = field(default_factory=set)
    types: set[str] = field(default_factory=set)

    def add(self, other: "Reach") -> None:
        self.hosts |= other.hosts
        self.types |= other.types


@dataclass
class Derived:
    """The files that differ from what they should hold. None: a list that is no longer needed."""

    files: dict[str, bytes | None] = field(default_factory=dict)
    # For each of those, the page or overview that it belongs to.
    owners: dict[str, str] = field(default_factory=dict)
    # Each view that says something wrong, by its file and name, and each full list that does.
    # Lines that are only out of order, as a merge leaves them, do not count.
    stale: list[tuple[str, str]] = field(default_factory=list)
    stale_lists: list[str] = field(default_factory=list)
    # For each file, a warning that quotes the words that someone typed into one of its views.
    overwritten: list[tuple[str, str]] = field(default_factory=list)
    # The files whose views had to be left as they are, and why.
    obstacles: list[tuple[str, str]] = field(default_factory=list)


def reach_of(snapshot: Snapshot, pages: Iterable[Page]) -> Reach:
    """Returns the views that show these pages. Give a changed page both before and after."""
    reach = Reach()
    for page in pages:
        features = snapshot.targets(page, *FEATURE_KEYS)
        hosts = [page, *features, *snapshot.targets(page, "milestones", "readiness")]
        if page.type in ("bug", "risk", "implementation"):
            hosts += (m for feature in features for m in snapshot.targets(feature, "readiness"))
        reach.hosts |= {host.path for host in hosts}
        reach.types.add(page.type)
    for view in all_views():
        if reach.types.intersection(view.shows):
            reach.hosts |= {host.path for host in snapshot.pages(view.host)}
    if reach.types:
        reach.hosts.add(INDEX)
    if reach.types & {"risk", "milestone", "feature"}:
        reach.hosts.add(REGISTER)
    return reach


def whole_hub(snapshot: Snapshot) -> Reach:
    hosts = snapshot.paths({view.host for view in all_views()})
    return Reach(hosts | {INDEX, REGISTER}, set(snapshot.schema.types))


def abandoned_lists(snapshot: Snapshot) -> Iterator[str]:
    """The full lists of pages that a branch renamed or merged away."""
    generated = (page_name_of(INDEX), page_name_of(REGISTER))
    for path, _ in walk(snapshot.location, LISTS):
        owner = page_name_of(path).rpartition(".")[0]
        is_owned = owner in generated or snapshot.called(owner, NAME)
        if not is_owned and GENERATED.encode() in (snapshot.read(path) or b""):
            yield path


def derive(snapshot: Snapshot, reach: Reach) -> Derived:
    deriver = _Deriver(snapshot)
    for path in sorted(reach.hosts):
        try:
            if path == INDEX:
                deriver.index(reach.types)
            elif path == REGISTER:
                deriver.register()
            elif page := snapshot.at(path):
                deriver.page(page)
        except InputError as error:
            deriver.found.obstacles.append((path, str(error)))
    return deriver.found


class _Shown(NamedTuple):
    name: str
    content: str
    heading: str = ""  # what it goes under, if its markers are missing
    has_plain_items: bool = False
    steady_part: Callable[[str], str] = str


class _Deriver:
    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.found = Derived()

    def page(self, page: Page) -> None:
        views = [view for view in all_views() if view.host == page.type]
        if not views:
            return
        if "merged_into" in page.meta:
            self._remove_views(page)
            return
        data = self.snapshot.read(page.path) or b""
        if b"hub:" not in data and all(view.optional for view in views):
            return
        document = Document.read(data, page.path)
        if not page.meta and document.frontmatter.error:
            raise InputError(f"{page.path} is unreadable, so its views are not up to date.")
        shown = []
        for view in views:
            if not view.optional or view.name in document.regions.whole:
                listing = view.render(self.snapshot, page)
                title = f"{page.title}: {(view.heading or view.name).lower()}"
                name, steady = f"{page.name}.{view.name}", view.steady_part
                content = self._capped(page.path, name, title, listing, steady)
                shown.append(_Shown(view.name, content, view.heading, view.has_plain_items, steady))
        self._show(document, shown)

    def index(self, changed_types: set[str]) -> None:
        sections = []
        for type in self.snapshot.schema.directive_first():
            heading, name = overviews.heading_for(self.snapshot, type), f"index.{type}"
            lines, is_cut = overviews.index_lines(self.snapshot, type)
            if type in changed_types or (is_cut and self.snapshot.read(_list_path(name)) is None):
                everything = overviews.full_index_lines(self.snapshot, type) if is_cut else []
                self._full_list(INDEX, name, heading, everything)
            more = f"\n\nThe open and the newest. [[{name}|{FULL_LIST}]]" if is_cut else ""
            if lines:
                sections.append(f"## {heading}\n\n" + "\n".join(lines) + more)
        self._show(self._overview(INDEX), [_Shown("index", "\n\n".join(sections))])

    def register(self) -> None:
        listing = overviews.register(self.snapshot)
        content = self._capped(REGISTER, "risks.register", "Risk register", listing)
        self._show(self._overview(REGISTER), [_Shown("register", content)])

    def _remove_views(self, merged: Page) -> None:
        """A branch that merges a page away leaves its views for the trunk to remove."""
        if merged.name in self.snapshot.pending.names:
            document = self.snapshot.document(merged.path)
            for start, end in sorted(document.view_spans, reverse=True):
                document = document.spliced(len(document.text[:start].rstrip()), end, "")
            self._put(merged.path, merged.path, document.to_bytes())

    def _overview(self, path: str) -> Document:
        data = self.snapshot.read(path) or Path(shipped("docs-skeleton", path)).read_bytes()
        return Document.read(data, path)

    def _show(self, document: Document, views: list[_Shown]) -> None:
        if _plainly_shows(document.text, views):
            return
        path, marked = document.path, document.regions.whole
        outdated = [view for view in views if not document.shows(view.name, view.content)]
        self.found.stale += ((path, view.name) for view in outdated if _is_wrong(document, view))
        contents = {}
        for view in outdated:
            if view.name in marked:
                self._warn_of_typed_words(path, path, document.view(view.name) or "", view)
                contents[view.name] = view.content
                continue
            try:
                document = document.with_view(view.name, view.content, view.heading)
            except ConflictError as error:
                self.found.obstacles.append((path, str(error)))
        self._put(path, path, document.with_views(contents).to_bytes())

    def _warn_of_typed_words(self, host: str, path: str, shown: str, view: _Shown) -> None:
        finder = TypedText(self.snapshot, host, path)
        shown, content = view.steady_part(shown), view.steady_part(view.content)
        if typed := finder.find(shown, content, has_plain_items=view.has_plain_items):
            self.found.overwritten.append((path, warning(path, view.name, typed)))

    def _capped(
        self, host: str, name: str, title: str, listing: Listing, steady: Callable[[str], str] = str
    ) -> str:
        header = [listing.header] if listing.header else []
        is_cut = len(listing.lines) > listing.cap
        self._full_list(host, name, title, [*header, *listing.lines] if is_cut else [], steady)
        if not listing.lines:
            return listing.empty
        more = ["", f"[[{name}|{FULL_LIST}]]"] if is_cut else []
        return "\n".join([*header, *listing.lines[: listing.cap], *more])

    def _full_list(
        self, host: str, name: str, title: str, lines: list[str], steady: Callable[[str], str] = str
    ) -> None:
        path = _list_path(name)
        current = (self.snapshot.read(path) or b"").decode(errors="replace")
        if GENERATED in current or (current and lines):
            # Its first line is a title, which changes with the page's.
            listed = fold_line_ends(current).partition("\n")[2].replace(GENERATED, "")
            view = _Shown(name.rpartition(".")[2], "\n".join(["", *lines]), "", True, steady)
            self._warn_of_typed_words(host, path, listed, view)
        if lines:
            text = "\n".join([f"# {literal(title)}", "", GENERATED, "", *lines, ""])
            if not reads_the_same(current, text):
                self._put(host, path, text.encode())
                if _differs(steady(fold_line_ends(current)), steady(text)):
                    self.found.stale_lists.append(path)
        elif GENERATED in current:
            self._put(host, path, None)
            self.found.stale_lists.append(path)

    def _put(self, host: str, path: str, data: bytes | None) -> None:
        if self.snapshot.read(path) != data:
            self.found.files[path] = data
            self.found.owners[path] = host


def _plainly_shows(text: str, views: list[_Shown]) -> bool:
    """Whether the text holds these views exactly as hub writes them. Most do, and need no parse."""
    # A marker after a blank line is real, unless a code fence or other HTML encloses it.
    if "```" in text or "~~~" in text or text.count("<") != 2 * len(views):
        return False
    body = body_of(text)
    return all(f"\n\n{marked_view(view.name, view.content)}\n" in body for view in views)


def _is_wrong(document: Document, view: _Shown) -> bool:
    """False for damaged markers, which are reported apart, and for lines only out of order."""
    shown = document.view(view.name)
    if shown is None and view.name in document.regions.damaged:
        return False
    if shown is None and view.steady_part is str:
        return True
    return _differs(view.steady_part(shown or ""), view.steady_part(view.content))


def _differs(shown: str, content: str) -> bool:
    return not is_reordering(shown, content) and not reads_the_same(shown, content)


def _list_path(name: str) -> str:
    return f"{LISTS}/{name}.md"
