"""One markdown file: its frontmatter, sections, views and links. Edits return a new Document."""

import re
from bisect import bisect_left
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from hub.common.decode import BOM, check_size, decode_page_exactly, fold_line_ends, line_end_of
from hub.common.names import fold_name
from hub.errors import ConflictError
from hub.markdown import frontmatter_edits
from hub.markdown.frontmatter import Frontmatter, Node, read_frontmatter
from hub.markdown.frontmatter_bounds import Bounds, frontmatter_bounds
from hub.markdown.links import Link, is_wikilink, markdown_link, wikilinks_in
from hub.markdown.structure import Heading, Span, Structure, blank, reads_the_same, scan
from hub.markdown.values import Value, plain_key
from hub.markdown.view_markers import Regions, find_regions, marked_view, padded

_QUOTED = re.compile(r'(?<!\w)["“](?:[^"“”\n]|\n(?!\s*\n)){1,1000}+["”]')


@dataclass(frozen=True)
class Document:
    text: str
    path: str = "the page"
    encoding: str = "utf-8"

    @classmethod
    def read(cls, data: bytes, path: str) -> Self:
        check_size(len(data), path)
        text, encoding = decode_page_exactly(data, path)
        return cls(text, path, encoding)

    def to_bytes(self) -> bytes:
        try:
            return self.text.encode(self.encoding)
        except UnicodeEncodeError:
            return self.text.encode()

    @cached_property
    def fences(self) -> Bounds:
        """Where the `---` lines around the frontmatter are."""
        return frontmatter_bounds(self.text)

    @cached_property
    def frontmatter(self) -> Frontmatter:
        return read_frontmatter(self.text)

    @cached_property
    def structure(self) -> Structure:
        return scan(self.text, self.body_start)

    @cached_property
    def regions(self) -> Regions:
        return find_regions(self.text, self.structure.comments)

    @property
    def values(self) -> dict[str, Value]:
        """The frontmatter as written: every scalar is text."""
        values = self.frontmatter.root.value
        assert isinstance(values, dict)
        return values

    @property
    def body_start(self) -> int:
        return self.fences.body

    @property
    def body(self) -> str:
        return self.text[self.body_start :]

    @property
    def title(self) -> str:
        return next((h.text for h in self.structure.headings if h.level == 1), "")

    @cached_property
    def view_spans(self) -> list[Span]:
        return [(region.start, region.end) for region in self.regions.whole.values()]

    @cached_property
    def own_text(self) -> str:
        """The text with its frontmatter and views turned to spaces, so that offsets still hold."""
        return blank(self.text, [(0, self.body_start), *self.view_spans])

    @cached_property
    def assertions(self) -> str:
        """What the page itself states: `own_text` with code, comments and quotations blanked."""
        visible = blank(self.structure.visible, [*self.view_spans, *self.structure.quotes])
        return blank(visible, (found.span() for found in _QUOTED.finditer(visible)))

    @cached_property
    def links(self) -> list[Link]:
        """Body links, and frontmatter values that are a quoted link, in order."""
        found = list(wikilinks_in(self.text, self.structure.visible))
        starts = {link.start for link in found}
        for (start, end), destination in self.structure.destinations:
            # Foam defines a reference for each wikilink, which makes `[a]` in `[[a]]` a link.
            if start - 1 not in starts and (link := markdown_link(destination, start, end)):
                found.append(link)
        root = self.frontmatter.root
        for key, node in zip(root.keys, root.items, strict=True):
            found += (link._replace(key=str(key.value)) for link in self._quoted_links(node))
        return [
            link._replace(line=self.line_of(link.start), in_view=self.is_in_view(link.start))
            for link in sorted(found, key=lambda link: link.start)
        ]

    def is_in_view(self, offset: int) -> bool:
        return any(start <= offset < end for start, end in self.view_spans)

    def line_of(self, offset: int) -> int:
        return bisect_left(self._line_ends, offset) + 1

    def line_of_key(self, key: str) -> int:
        """The line of a frontmatter key, or 1 if it is not there."""
        found = [node for node in self.frontmatter.root.keys if plain_key(str(node.value)) == key]
        return self.line_of(found[-1].start) if found else 1

    def heading(self, name: str) -> Heading | None:
        wanted = fold_name(name.strip(" #:"))
        found = [h for h in self.structure.headings if fold_name(h.text.rstrip(":")) == wanted]
        # The title is a section only where no real section has its name.
        found.sort(key=lambda heading: heading.level == 1)
        return next((h for h in found if not self.is_in_view(h.start)), None)

    def section(self, name: str) -> str:
        """The text under a heading, without views. Empty if there is no such heading."""
        heading = self.heading(name)
        if not heading:
            return ""
        start, end = self.section_span(heading)
        cuts = [at for span in sorted(self.view_spans) if start <= span[0] < end for at in span]
        edges = [start, *cuts, end]
        parts = (self.text[a:b] for a, b in zip(edges[::2], edges[1::2], strict=True))
        return "\n\n".join(filter(None, (fold_line_ends(part).strip() for part in parts)))

    def view(self, name: str) -> str | None:
        region = self.regions.whole.get(name)
        return fold_line_ends(self.text[slice(*region.inside)]).strip() if region else None

    def with_values(self, changes: Mapping[str, Value | None]) -> Self:
        """Sets frontmatter keys. A key keeps the spelling that it has, and None removes it."""
        if error := self.frontmatter.error:
            raise ConflictError(f"{self.path}:{error[0]}: {error[1]}. Fix it by hand first.")
        document = self
        if not self.fences.are_present:
            document = self.spliced(self.body_start, self.body_start, "---\n---\n\n")
        wanted = dict(self.values)
        for key, value in changes.items():
            spellings = [name for name in wanted if plain_key(name) == plain_key(key)]
            if value is None:
                wanted = {name: old for name, old in wanted.items() if name not in spellings}
            else:
                wanted[spellings[-1] if spellings else key] = value
        while document.values != wanted:
            before = document
            root = document.frontmatter.root
            document = before.spliced(*frontmatter_edits.next_splice(before.text, root, wanted))
            stuck = document.values == before.values and len(document.text) >= len(before.text)
            if stuck or document.frontmatter.error:
                raise ConflictError(
                    f"{self.path}: this change would disturb other frontmatter, such as a YAML "
                    "anchor. Make it by hand."
                )
        return document

    def with_section(self, name: str, text: str) -> Self:
        """Sets the text under a heading. Views stay; a new section goes before them."""
        heading = self.heading(name)
        if heading is None:
            return self._with_new_section(f"## {name}\n\n{text}")
        if self.section(name) == text:
            return self
        start, end = self.section_span(heading)
        views = [self.text[a:b] for a, b in sorted(self.view_spans) if start <= a < end]
        blocks = "".join(f"\n{fold_line_ends(block)}\n" for block in [text, *views] if block)
        above = "" if self.text[start - 1] == "\n" else "\n"
        below = "\n" if end < len(self.text) else ""
        return self.spliced(start, end, above + blocks + below)

    def with_view(self, name: str, content: str, heading: str = "") -> Self:
        """Updates a view, or adds it under `heading` if its markers are missing."""
        if name in self.regions.damaged:
            line = self.line_of(self.regions.damaged[name])
            raise ConflictError(
                f"{self.path}:{line}: the markers of the view '{name}' are damaged. Leave one "
                f"`<!-- hub:view {name} -->` and one `<!-- hub:end {name} -->` around it."
            )
        if name in self.regions.whole:
            return self.with_views({name: content})
        if existing := heading and self.heading(heading):
            added = self._inserted(self.section_span(existing)[1], marked_view(name, content))
        else:
            title = f"## {heading}\n\n" if heading else ""
            added = self.appended(title + marked_view(name, content))
        if name not in added.regions.whole:
            raise ConflictError(
                f"{self.path}: a code fence or a comment is never closed, so the view '{name}' "
                "has no place. Close it."
            )
        return added

    def shows(self, name: str, content: str) -> bool:
        """Whether the view is there and up to date. A formatter's reflow makes no difference."""
        shown = self.view(name)
        return shown is not None and reads_the_same(shown, content)

    def with_views(self, contents: Mapping[str, str]) -> Self:
        """Updates views. Their markers must be in the page."""
        stale = [name for name, content in contents.items() if not self.shows(name, content)]
        document = self
        for name in sorted(stale, key=lambda name: -self.regions.whole[name].start):
            document = document.spliced(*self.regions.whole[name].inside, padded(contents[name]))
        return document

    def appended(self, block: str) -> Self:
        """Adds a block at the end, after a blank line."""
        return self._inserted(len(self.text), block)

    def spliced(self, start: int, end: int, text: str) -> Self:
        """Replaces a span with `text`, in the file's own line ends."""
        text = text.replace("\n", line_end_of(self.text))
        return type(self)(self.text[:start] + text + self.text[end:], self.path, self.encoding)

    @cached_property
    def _line_ends(self) -> list[int]:
        return [found.start() for found in re.finditer("\n", self.text)]

    def _quoted_links(self, node: Node) -> list[Link]:
        if isinstance(node.value, str):
            is_link = node.style and is_wikilink(node.value.strip())
            return list(wikilinks_in(self.text, self.text, node.start, node.end)) if is_link else []
        return [link for item in node.items for link in self._quoted_links(item)]

    def section_span(self, heading: Heading) -> Span:
        # The title's section is only the text above the first real section.
        level = 6 if heading.level == 1 else heading.level
        later = (h for h in self.structure.headings if h.start > heading.start)
        ends = (h.start for h in later if h.level <= level and not self.is_in_view(h.start))
        return heading.end, next(ends, len(self.text))

    def _with_new_section(self, section: str) -> Self:
        first_view = min((start for start, _ in self.view_spans), default=0)
        above = [h.start for h in self.structure.headings if h.level == 2 and h.start < first_view]
        return self._inserted(above[-1] if above else len(self.text), section)

    def _inserted(self, at: int, block: str) -> Self:
        """Inserts a block, with a blank line between it and any text on either side."""
        above = _up_to_a_blank_line(self.text[:at].removeprefix(BOM))
        below = "\n\n" if at < len(self.text) else "\n"
        return self.spliced(at, at, above + block + below)


def _up_to_a_blank_line(text: str) -> str:
    """The line ends to add so that the text ends in a blank line."""
    tail = fold_line_ends(text[-4:])
    if not tail or tail.endswith("\n\n"):
        return ""
    return "\n" if tail.endswith("\n") else "\n\n"
