"""Rewrites a source's links so that they lead to the same pages and files in the hub."""

import os
import posixpath
import re
from urllib.parse import quote

from hub.common.names import fold_name, page_name_of
from hub.exchange.importer.destinations import Destination, RawCopy
from hub.exchange.importer.load_source import Source
from hub.graph.resolver import Anchors, Resolver
from hub.markdown.document import Document
from hub.markdown.links import Link, wikilinks_in
from hub.markdown.plain import plain_line
from hub.markdown.structure import blank
from hub.markdown.values import Value
from hub.store.location import Location
from hub.store.source_folder import is_markdown, stem_of

_INLINE = re.compile(r"(?s)(!?\[(.*)\]\()(<[^<>]*>|[^\s()]*)((?:\s+[\"'].*)?\))")
_DEFINITION = re.compile(r"(?m)^( {0,3}\[[^\[\]^\n]+\]: +)([^\s:<#]+)(?=\s|$)")
_TABLE_ROW = re.compile(r"[> ]{0,8}\|")
_LONGEST_ROW = 5000


class Relinker:
    def __init__(
        self,
        location: Location,
        source: Source,
        copies: dict[str, RawCopy],
        destinations: list[Destination],
    ) -> None:
        self._location, self._source, self._copies = location, source, copies
        self._pages = {dest.entry.source: dest for dest in destinations if dest.entry.is_whole_file}
        self._aliases = {
            fold_name(alias): dest for dest in destinations for alias in dest.entry.aliases
        }
        self._resolver = Resolver(
            {path: self._spellings(path) for path in copies if is_markdown(path)},
            (path for path in copies if not is_markdown(path)),
        )

    def destination_of(self, reference: str, source: str) -> Destination | None:
        """The destination of the entry that a path, an old name or a number refers to."""
        found = self._resolver.resolve(Link(reference, "", "markdown", 0, 0, 0), source)
        if found.is_ambiguous:
            return None
        by_path = self._pages.get(found.paths[0]) if found.paths else None
        return by_path or self._aliases.get(fold_name(stem_of(reference)))

    def text(self, text: str, dest: Destination) -> str:
        # The blank line keeps a text that opens with a rule from being read as frontmatter.
        document = Document(f"\n{text}")
        text, visible = document.text, document.structure.visible
        pieces, done = [], 0
        for link in (link for link in document.links if link.target):
            if link.start >= done:
                pipe = "\\|" if _is_in_a_table(text, link.start) else "|"
                written = text[link.start : link.end]
                pieces += [text[done : link.start], self._link(written, link, dest, pipe)]
                done = link.end
        text = "".join([*pieces, text[done:]])
        if _DEFINITION.search(visible):
            shown = blank(text, Document(text).structure.code)
            text = _DEFINITION.sub(lambda found: self._definition(found, shown, dest), text)
        return text[1:]

    def value(self, value: Value, dest: Destination) -> Value:
        if isinstance(value, list):
            return [self.value(item, dest) for item in value]
        if isinstance(value, dict):
            return {key: self.value(item, dest) for key, item in value.items()}
        if any(wikilinks_in(value, value)):
            return self.text(value, dest)
        # Wikis cite their sources by bare path.
        return f"[[{self._name(value)}]]" if "/" in value and value in self._copies else value

    def _spellings(self, path: str) -> list[str]:
        aliases = self._pages[path].entry.aliases if path in self._pages else []
        return [*aliases, stem_of(path).replace("_", "-"), stem_of(path).replace("-", "_")]

    def _name(self, path: str) -> str:
        """The name to link to: the file's page, or its copy in `raw/` if it made no page."""
        return (
            self._pages[path].name if path in self._pages else page_name_of(self._copies[path].path)
        )

    def _file(self, link: Link, dest: Destination) -> str:
        return next(iter(self._resolver.resolve(link, dest.entry.source).paths), "")

    def _link(self, written: str, link: Link, dest: Destination, pipe: str) -> str:
        path = self._file(link, dest)
        if link.kind != "markdown":
            if not path or fold_name(self._name(path)) == fold_name(link.target):
                return written
            renamed = written.replace(link.target, self._name(path), 1)
            is_plain = "|" not in written and link.kind == "wikilink"
            return f"{renamed[:-2]}{pipe}{written[2:]}" if is_plain else renamed
        inline = _INLINE.fullmatch(written)
        if not inline:
            return written
        if path in self._pages and not re.search(r"[\[\]|]", inline[2]):
            address = self._name(path)
            if link.anchor:
                heading = Anchors(self._copies[path].file.document).heading(link.anchor)
                address += f"#{heading or link.anchor}"
            label = plain_line(inline[2])
            return f"[[{address}{'' if label in ('', address) else pipe + label}]]"
        url = self._relative_url(link, dest)
        return f"{inline[1]}{url}{inline[4]}" if url else written

    def _definition(self, found: re.Match[str], shown: str, dest: Destination) -> str:
        target, _, anchor = found[2].partition("#")
        if shown[found.end() - 1] == " ":
            return found[0]
        link = Link(target, anchor, "markdown", 0, 0, 0)
        return found[1] + (self._relative_url(link, dest) or found[2])

    def _relative_url(self, link: Link, dest: Destination) -> str:
        """The relative URL from the new page to a file of the source or of the project, or ""."""
        root = self._location.root
        if path := self._file(link, dest):
            target = str(root / (self._pages.get(path) or self._copies[path]).path)
        else:
            folder = self._source.found.folder.root / posixpath.dirname(dest.entry.source)
            target = os.path.normpath(folder / link.target)
            if not target.startswith(os.path.join(self._location.project, "")):
                return ""
        relative = os.path.relpath(target, (root / dest.path).parent).replace(os.sep, "/")
        return quote(relative) + (f"#{quote(link.anchor)}" if link.anchor else "")


def _is_in_a_table(text: str, at: int) -> bool:
    line_start = text.rfind("\n", max(0, at - _LONGEST_ROW), at) + 1
    return bool(_TABLE_ROW.match(text, line_start))
