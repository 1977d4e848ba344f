"""What a page says, in a few plain sentences, for routing and themes."""

import json
import re
from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from hub.common.names import fold
from hub.markdown.escape import unescaped
from hub.schema.page import Page
from hub.store.memos import page_memos
from hub.store.snapshot import Snapshot

if TYPE_CHECKING:
    from hub.markdown.document import Document

# The section of a paste's page that has a subheading for each of several features.
BY_FEATURE = "By feature"
ASKED_FOR = "Asked for: "

_LENGTH = 1200
_NOT_THE_SUBJECT = ("environment", fold(BY_FEATURE))
_LINE_MARK = re.compile(rf"^(?:[>*+-] |\d+\. )*(?:{ASKED_FOR})?")
_PLACEHOLDER = re.compile(r"_[^_]*_|```.*|>")


class Excerpt(NamedTuple):
    """`lines` start with the title, unless another line repeats it."""

    lines: list[str]
    by_feature: dict[str, str]

    def part_about(self, feature: Page) -> str:
        """The sentences that the page files under a feature. Empty if it is not split."""
        return self.by_feature.get(fold(feature.title)) or self.by_feature.get(
            fold(feature.name), ""
        )

    def about(self, feature: Page | None) -> str:
        return (self.part_about(feature) if feature else "") or "\n".join(self.lines)


def excerpts(snapshot: Snapshot, paths: Iterable[str]) -> dict[str, Excerpt]:
    """The excerpts of pages, by path."""
    listed = "WHERE path IN (SELECT value FROM json_each(?))"
    pages = snapshot.select(listed, json.dumps(list(paths)))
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
        said = _plain_lines(text[start:end].strip()[:_LENGTH])
        if heading and heading.level <= 2:
            section = fold(heading.text) if heading.level == 2 else ""
        elif heading and section == fold(BY_FEATURE):
            by_feature[fold(heading.text)] = " ".join(said)
        if section not in _NOT_THE_SUBJECT and sum(map(len, lines)) < _LENGTH:
            lines += said
    opening = fold(title.rstrip("…"))
    is_repeated = any(opening in fold(line) for line in lines)
    return Excerpt(list(dict.fromkeys(lines if is_repeated else [title, *lines])), by_feature)


def _plain_lines(markdown: str) -> list[str]:
    lines = (line.strip() for line in markdown.splitlines())
    said = (line for line in lines if line and not _PLACEHOLDER.fullmatch(line))
    return [unescaped(_LINE_MARK.sub("", line)) for line in said]
