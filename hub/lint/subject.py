"""The hub under lint. Everything is worked out when a rule first asks, and only once."""

import itertools
import json
import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any

from hub.common.decode import check_size, decode_exactly, line_at
from hub.errors import HubError
from hub.findings import Fault
from hub.graph.link_graph import Web, hub_web
from hub.schema.page import Page
from hub.store.catalog import digest
from hub.store.layout import RAW, is_page
from hub.store.scan import other_stamps
from hub.store.snapshot import Snapshot
from hub.store.stamps import UNSETTLED

if TYPE_CHECKING:
    from hub.markdown.document import Document


@dataclass(frozen=True)
class PageText:
    """One page. Its `text` is at hand; look there first, because `document` costs a parse."""

    page: Page
    text: str
    snapshot: Snapshot

    @cached_property
    def document(self) -> "Document":
        from hub.markdown.document import Document

        return Document(self.text, self.page.path)

    def fault(self, offset: int, message: str, fix: str, target: str = "") -> Fault:
        return Fault(self.page.path, self.document.line_of(offset), message, fix, target)


class Subject:
    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.settings = snapshot.schema.settings
        self.document: Callable[[str], Document] = lru_cache(256)(self._document)

    @cached_property
    def other_files(self) -> dict[str, int]:
        """The stamp of each file in the hub's folder that is not a page."""
        return other_stamps(self.snapshot.location)

    @cached_property
    def web(self) -> Web:
        return hub_web(self.snapshot, self.other_files)

    @cached_property
    def template_wording(self) -> set[int]:
        """The shingles that pages have from their templates, and so may share."""
        from hub.changeset.templates import template_for
        from hub.lint.shingles import words_in

        sources = {template_for(self.snapshot, type)[1] for type in self.snapshot.schema.types}
        return {shingle for source in sources for shingle in words_in(source).shingles}

    @cached_property
    def graph_version(self) -> str:
        """The same for as long as the pages and the links among them are."""
        names = "\0".join([*self.web.pages, *itertools.chain.from_iterable(self.web.edges)])
        return digest(names.encode()).hex()

    def of_the_graph(self, compute: Callable[[Web], Any]) -> Any:
        """`compute`'s JSON result. Most edits change no link, and are spared building the graph."""
        name = f"{compute.__module__}.{compute.__name__}"
        return self.snapshot.cache.remember(name, self.graph_version, lambda: compute(self.web))

    def pages(self, type: str = "") -> list[Page]:
        """By path."""
        return self._by_type[type]

    @cached_property
    def _by_type(self) -> dict[str, list[Page]]:
        pages = defaultdict(list)
        for page in self.web.pages.values():
            pages[page.type].append(page)
        pages[""] = list(self.web.pages.values())
        return pages

    def is_open(self, page: Page) -> bool:
        return self.snapshot.schema.is_open(page)

    def text(self, path: str) -> str:
        """Empty if the file cannot be read: that is the `unreadable` rule's to report."""
        data = self.data(path)
        try:
            if is_page(path):
                check_size(len(data), path)
            return decode_exactly(data, path)[0]
        except HubError:
            return ""

    def page_text(self, page: Page) -> PageText:
        return PageText(page, self.text(page.path), self.snapshot)

    def at_key(self, page: Page, key: str, message: str, fix: str, target: str = "") -> Fault:
        return Fault(page.path, self.line_of_key(page.path, key), message, fix, target)

    def line_of_key(self, path: str, key: str) -> int:
        """Found without a parse, since thousands of pages can be stale at once."""
        text = self.text(path)
        found = re.search(rf"(?im)^{key.replace('_', '[ _-]')}\s*:", text.partition("\n---")[0])
        return line_at(text, found.start()) if found else 1

    def problems(self, rule: str) -> list[Fault]:
        """What reading the pages turned up for this rule."""
        return self._problems[rule]

    @cached_property
    def _problems(self) -> dict[str, list[Fault]]:
        query = "SELECT path, problems FROM outlines JOIN pages ON id = page WHERE problems != '[]'"
        by_rule = defaultdict(list)
        for path, problems in self.snapshot.cache.db.execute(f"{query} ORDER BY path"):
            for rule, line, key, message, fix in json.loads(problems):
                by_rule[rule].append(Fault(path, line, message, fix, key))
        return by_rule

    def of_raw_files(
        self, name: str, compute: Callable[[str], Any], version: str = ""
    ) -> dict[str, Any]:
        """`compute`'s JSON result for each raw file's path, kept until that file changes."""
        cache = self.snapshot.cache
        known = cache.recall(f"raw {name}", version) or {}
        current = {}
        for path, stamp in self.other_files.items():
            if path.startswith(f"{RAW}/"):
                is_fresh = stamp != UNSETTLED and known.get(path, [UNSETTLED])[0] == stamp
                current[path] = known[path] if is_fresh else [stamp, compute(path)]
        if current != known:
            cache.keep(f"raw {name}", current, version)
        return {path: value for path, (_, value) in current.items()}

    def data(self, path: str) -> bytes:
        try:
            return self.snapshot.peek(path) or b""
        except HubError:
            return b""

    def _document(self, path: str) -> "Document":
        from hub.markdown.document import Document

        return Document(self.text(path), path)
