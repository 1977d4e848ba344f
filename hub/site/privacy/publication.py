"""What a site may show. Every page, text, log entry and finding passes through `Publication`.

Unless people are asked for, only what is listed here as safe comes out. So a new frontmatter key,
lint rule or kind of log entry is left out of a default site until someone adds it to a list.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any

from hub.common.names import fold_name, page_name_of
from hub.dispatch.registry import trigger_names
from hub.findings import Finding
from hub.graph.link_graph import LinkGraph
from hub.lint.rule import all_rules
from hub.markdown.document import Document
from hub.markdown.escape import quotation, unescaped
from hub.markdown.links import Link, markdown_link, plain_link, wikilink, wikilinks_in
from hub.markdown.structure import Span
from hub.pastes.themes.report import Theme
from hub.pastes.understand.prose import message_body
from hub.schema.fields import DATE_KEYS, LINK_KEYS, READINESS, SENTIMENTS, TRUST
from hub.schema.page import SEVERITIES, Page, text_of
from hub.site.privacy.audience import Audience
from hub.site.privacy.name_mask import MASK, ROLE, ROLES, People, without_contacts
from hub.store.layout import LISTS, RAW
from hub.store.logs import Entry, history
from hub.store.snapshot import Snapshot
from hub.text.words import word_set

# The frontmatter that describes the product. `aliases` is not here: it keeps a page's old names.
_SAFE_KEYS = {*DATE_KEYS, *LINK_KEYS} | word_set("""
    type status title summary tags retired trust inferred severity sentiment rating kind version
    readiness code applies_to forbid capabilities changes alternatives
""")
# The rules whose messages quote nothing but the project's files and those keys.
_SAFE_RULES = word_set("""
    conflict-marker conflicting-facts contradiction decision-edited displaced-rule duplicate-page
    duplicate-truth incomplete-correction invalid-status lineage missing-field missing-path
    missing-source missing-symbol older-than-code orphan relative-date stack-drift stale stale-view
    too-long unindexed unreconciled-change wrong-layer
""")
# These quote a link, which is safe if the published page has it.
_LINK_RULES = ("broken-anchor", "broken-link", "missing-file", "relative-link")
_STATES = (*READINESS, *SENTIMENTS, *SEVERITIES, *TRUST)
_SETTING = re.compile(r"(?<=[:,] )(?:status|severity|sentiment|trust|readiness\.[\w.-]+)=([\w-]+)")
# The titles of these log entries are fixed words.
_SAFE_OPERATIONS = ("init", "redact")
_OTHER_OPERATIONS = (*_SAFE_OPERATIONS, "import", "lint", "undo")


class Publication:
    """The hub as an audience may see it. `showable` has the paths that are not left out whole."""

    def __init__(
        self, snapshot: Snapshot, audience: Audience, web: LinkGraph, showable: set[str]
    ) -> None:
        self.audience = audience
        self.withheld = {*web.pages, *web.other_files} - showable
        self._resolver = web.resolver
        self._paste_authors = {
            path: text_of(page, "author") for path, page in web.pages.items() if "raw" in page.meta
        }
        self._schema = snapshot.schema
        log = [] if audience.people else history(snapshot)
        self._people = People({} if audience.people else web.pages, self.withheld, log)
        # A page that the log names and the hub lacks was deleted. It may have been a person's.
        self._logged = {fold_name(name) for entry in log for name in entry.pages}
        self._paths = {} if audience.people else self._masked_paths(showable)
        self._by_masked_name = {page_name_of(new): old for old, new in self._paths.items()}
        self.pages = {
            path: page if audience.people else self._page(page)
            for path, page in web.pages.items()
            if path in showable
        }

    def path(self, path: str) -> str:
        """The path under which a file is published: its own, unless that holds a name."""
        return self._paths.get(path, path)

    def resolve(self, source: str, link: Link) -> str:
        """The path that a link leads to, withheld or not. Empty if there is no such file."""
        found = self._by_masked_name.get(link.target)
        return found or next(iter(self._resolver.resolve(link, source).paths), "")

    def text(self, text: str, *sources: str, any_case: bool = False) -> str:
        """Prose without people. `sources` are the paths of the pages that it comes from."""
        if self.audience.people:
            return text
        return self._people.masked(without_contacts(text), sources, MASK, any_case=any_case)

    def document(self, document: Document) -> Document:
        """A file without its frontmatter, and without what it says of anything that is withheld."""
        if not self.audience.people and document.fences.problem:
            # Frontmatter that is not closed would be read as text.
            document = replace(document, text=document.text.partition("\n\n")[2])
        # A file with empty frontmatter, since the body may open with a rule.
        text = _spliced(document.text, [((0, document.body_start), ""), *self._cuts(document)])
        if not self.audience.people:
            text = self._relinked(Document(text, document.path))
        return Document(f"---\n---\n{self.text(text, document.path)}", document.path)

    def has_link(self, source: str, link: Link) -> bool:
        """Whether a link of the page at `source` is published, even if under another name."""
        is_in_public = source in self.pages and (
            not link.key or link.key in self.pages[source].meta
        )
        return is_in_public and (self.audience.people or not self._is_private(source, link))

    def theme(self, theme: Theme) -> Theme:
        sources = [page.path for page in theme.pages]
        return replace(
            theme,
            label=self.text(theme.label, *sources, any_case=True),
            feature=theme.feature and self.pages[theme.feature.path],
            pages=[self.pages[path] for path in sources],
            quotations=[
                q._replace(passage=self.text(q.passage, *sources)) for q in theme.quotations
            ],
        )

    def entries(self, entries: Iterable[Entry]) -> Iterator[Entry]:
        """The log. Its titles are free text, so the page's present title stands in for each."""
        if self.audience.people:
            yield from entries
            return
        operations = {*trigger_names(), *self._schema.triggers, *_OTHER_OPERATIONS}
        for entry in entries:
            path = self.resolve("", plain_link(entry.pages[0])) if entry.pages else ""
            operation = entry.operation if entry.operation in operations else "change"
            # A person's page may have been deleted, and its name taken by another page.
            if (page := self.pages.get(path)) and operation != "person":
                title = ": ".join(filter(None, [page.title, self._settings(entry, page)]))
                yield replace(entry, operation=operation, title=title, pages=[page.name])
            elif not entry.pages:
                title = self.text(entry.title) if operation in _SAFE_OPERATIONS else MASK
                yield replace(entry, operation=operation, title=title)

    def finding(self, finding: Finding, web: LinkGraph, read: Callable[[str], Document]) -> Finding:
        """The finding, or only its rule if its words are not known to be safe. It still counts."""
        path = finding.path
        names = [finding.target, *(link.target for link in wikilinks_in(finding.fix, finding.fix))]
        paths = {path, *(self.resolve(path, plain_link(name)) for name in names if name)}
        if self.withheld.isdisjoint(paths) and self._is_quotable(finding, web, read):
            message, fix = (self._message(text, path) for text in (finding.message, finding.fix))
            return replace(finding, message=message, fix=fix)
        rule = next((rule for rule in all_rules() if rule.id == finding.rule), None)
        message = f"{rule.description.partition('. ')[0].rstrip('.')}." if rule else finding.rule
        fix = "This site leaves out the details. Run `hub lint` to see them."
        is_named = path in self.pages or (self.audience.people and path not in self.withheld)
        return Finding(finding.rule, finding.level, path if is_named else "", 1, "", message, fix)

    def _is_quotable(
        self, finding: Finding, web: LinkGraph, read: Callable[[str], Document]
    ) -> bool:
        path, line = finding.path, finding.line
        if self.audience.people or finding.rule in _SAFE_RULES:
            return True
        if finding.rule in _LINK_RULES:
            links = [link for link in web.links.get(path, ()) if link.line == line]
            return bool(links) and all(self.has_link(path, link) for link in links)
        # If no text could be read, the message quotes none.
        return finding.rule == "unreadable" and not read(path).text

    def _message(self, text: str, source: str) -> str:
        if source in self._paths:
            text = text.replace(page_name_of(source), page_name_of(self._paths[source]))
        return self.text(text, source)

    def _settings(self, entry: Entry, page: Page) -> str:
        """What a `set` entry says, as far as it uses hub's own words."""
        kind = self._schema.types.get(page.type)
        states = (*_STATES, *(kind.statuses if kind else ()))
        found = _SETTING.finditer(entry.title if entry.operation == "set" else "")
        return self.text(", ".join(setting[0] for setting in found if setting[1] in states))

    def _page(self, page: Page) -> Page:
        meta = {
            key: self._value(page, key, value)
            for key, value in page.meta.items()
            if key in _SAFE_KEYS or (key == "source" and self._is_safe_source(page))
        }
        if self.audience.raw and "raw" in page.meta:
            meta["raw"] = page.meta["raw"]
        name = page_name_of(self._paths[page.path]) if page.path in self._paths else page.name
        # A page with no heading takes its title from its file's name.
        title = self.text(page.title, page.path, any_case=page.title == page.name)
        return replace(page, name=name, title=title, meta=meta)

    def _is_safe_source(self, page: Page) -> bool:
        """A tracker's address or a decision's design document is safe. "Call with Kim" is not."""
        source = text_of(page, "source")
        is_place = source.startswith(("http://", "https://")) or source.endswith(".md")
        is_plain = self.text(source, page.path, any_case=True) == source
        return is_place and " " not in source and is_plain

    def _value(self, page: Page, key: str, value: Any) -> Any:
        if isinstance(value, list):
            return [self._value(page, key, item) for item in value]
        if isinstance(value, dict):
            return {self._target(page, name): self._value(page, "", value[name]) for name in value}
        if not isinstance(value, str) or key in DATE_KEYS:
            return value
        text = self._relinked(Document(value, page.path)) if "[[" in value else value
        return self.text(text, page.path, any_case=key == "tags")

    def _target(self, page: Page, name: str) -> str:
        return plain_link(self._value(page, "", wikilink(name))).target

    def _cuts(self, document: Document) -> Iterator[tuple[Span, str]]:
        """The parts of a file that are not published as they stand, each with what replaces it."""
        text, author = document.text, self._paste_authors.get(document.path)
        # The whole body of a file in lists/ is one view. Finding other views needs a parse.
        is_list = document.path.startswith(f"{LISTS}/")
        views = [(document.body_start, len(text))] if is_list else []
        for start, end in views or (document.view_spans if "hub:view" in text else []):
            lines = text[start:end].splitlines(keepends=True)
            yield (start, end), "".join(self._view_line(document.path, line) for line in lines)
        if self.audience.people:
            return
        if author is not None and "\n>" in text:
            # The quotation of a paste may be a whole e-mail, as release 1.0 wrote a vision's.
            for start, end in document.structure.quotes:
                quoted = unescaped(re.sub(r"(?m)^> ?", "", text[start:end]))
                yield (start, end), f"{quotation(message_body(quoted, author))}\n"
        if re.search(rf"(?im)^#+ +(?:{ROLES})\s*$", text):
            for heading in document.structure.headings:
                if heading.level > 1 and ROLE.fullmatch(heading.text):
                    yield document.section_span(heading), f"\n{MASK}\n\n"

    def _view_line(self, source: str, line: str) -> str:
        """A line of a view is about the first page that it links to, and quotes that page."""
        link = next(wikilinks_in(line, line), None)
        if not link:
            return line
        path = self.resolve(source, link)
        if path in self.withheld or not (path or self.audience.people):
            return ""
        return line[: link.end] + self.text(line[link.end :], path)

    def _relinked(self, document: Document) -> str:
        """The text with every link under its page's published name, or else masked."""
        text = document.text
        links = list(wikilinks_in(text, text))
        if "](" in text or "]:" in text:
            found = (markdown_link(to, *span) for span, to in document.structure.destinations)
            links += filter(None, found)
        edits = (((link.start, link.end), self._link(document, link)) for link in links)
        return _spliced(text, edits)

    def _link(self, document: Document, link: Link) -> str:
        written = document.text[link.start : link.end]
        if self._is_private(document.path, link):
            return MASK
        path, name = self.resolve(document.path, link), fold_name(page_name_of(link.target))
        if not (path and link.target):
            return written
        shown = page_name_of(self.path(path))
        if link.kind == "markdown":
            return f"{'!' * written.startswith('!')}[[{shown}]]" if path in self._paths else written
        return written if name == fold_name(shown) else written.replace(link.target, shown, 1)

    def _is_private(self, source: str, link: Link) -> bool:
        """Whether a link leads to a withheld file, or to a missing one that may be a person's."""
        if path := self.resolve(source, link):
            return path in self.withheld
        is_named = self.text(link.target, source, any_case=True) != link.target
        return is_named or fold_name(page_name_of(link.target)) in self._logged

    def _masked_paths(self, paths: Iterable[str]) -> dict[str, str]:
        """New paths for the files whose own hold a name. A number keeps them apart."""
        masked: dict[str, str] = {}
        for path in sorted(path for path in paths if not path.startswith(f"{RAW}/")):
            top, slash, rest = path.partition("/") if "/" in path else ("", "", path)
            stem, dot, suffix = rest.rpartition(".")
            plain = self._people.masked(stem, [path], "withheld", any_case=True)
            if plain != stem:
                masked[path] = f"{top}{slash}{plain}-{len(masked) + 1}{dot}{suffix}"
        return masked


def _spliced(text: str, edits: Iterable[tuple[Span, str]]) -> str:
    """The text with each span replaced. A span inside an earlier one is skipped."""
    parts, done = [], 0
    for (start, end), new in sorted(edits):
        if start >= done:
            parts += [text[done:start], new]
            done = end
    return "".join([*parts, text[done:]])
