"""The opening sentences of pages, for routing, themes and the views of a feature."""

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from hub.common.names import fold_name
from hub.markdown.escape import unescaped
from hub.markdown.lines import without_markers
from hub.schema.page import Page
from hub.store.memos import page_memos
from hub.store.snapshot import Snapshot

if TYPE_CHECKING:
    from hub.markdown.document import Document

# The section of a paste's page that has a subheading for each of several features.
BY_FEATURE = "By feature"
ASKED_FOR = "Asked for: "

_LENGTH = 1200
_SKIPPED_SECTIONS = ("environment", fold_name(BY_FEATURE))
_PLACEHOLDER = re.compile(r"_[^_]*_")


class Excerpt(NamedTuple):
    """`lines` start with the title, unless another line repeats it."""

    lines: list[str]
    by_feature: dict[str, str]

    def part_about(self, feature: Page) -> str:
        """The sentences that the page files under a feature. Empty if it is not split."""
        return self.by_feature.get(fold_name(feature.title)) or self.by_feature.get(
            fold_name(feature.name), ""
        )

    def about(self, feature: Page | None) -> str:
        return (self.part_about(feature) if feature else "") or "\n".join(self.lines)


def excerpts(snapshot: Snapshot, paths: Iterable[str]) -> dict[str, Excerpt]:
    """The excerpts of pages, by path."""
    pages = snapshot.pages(path=set(paths), order="path")
    return {page.path: Excerpt(*found) for page, found in page_memos(snapshot, _read, pages)}


def _read(page: Page, document: "Document") -> Excerpt:
    title = page.title
    text, headings = document.own_text, document.structure.headings
    starts = [0, *(heading.end for heading in headings)]
    ends = [*(heading.start for heading in headings), len(text)]
    lines: list[str] = []
    by_feature: dict[str, str] = {}
    section = ""
    for heading, start, end in zip([None, *headings], starts, ends, strict=True):
        below = _plain_lines(text[start:end].strip()[:_LENGTH])
        if heading and heading.level <= 2:
            section = fold_name(heading.text) if heading.level == 2 else ""
        elif heading and section == fold_name(BY_FEATURE):
            by_feature[fold_name(heading.text)] = " ".join(below)
        if section not in _SKIPPED_SECTIONS and sum(map(len, lines)) < _LENGTH:
            lines += below
    opening = fold_name(title.rstrip("…"))
    is_repeated = any(opening in fold_name(line) for line in lines)
    return Excerpt(list(dict.fromkeys(lines if is_repeated else [title, *lines])), by_feature)


def _plain_lines(markdown: str) -> list[str]:
    """The lines as they were pasted. Views quote them, so other results would make views stale."""
    from hub.markdown.structure import mark_code

    lines = (line.strip() for line, _ in mark_code(markdown.splitlines()))
    written = (without_markers(line) for line in lines if not _PLACEHOLDER.fullmatch(line))
    return [unescaped(line.removeprefix(ASKED_FOR)) for line in written if line]
