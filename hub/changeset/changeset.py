"""What a writer wants changed. Building one touches no disk."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from hub.changeset.result import Citation, Match
from hub.markdown.document import Document
from hub.markdown.values import Value
from hub.schema.page import Page
from hub.schema.parse_page import interpret
from hub.store.snapshot import Snapshot
from hub.views.derive import Reach


@dataclass
class Changeset:
    snapshot: Snapshot
    subject: str = ""  # the path of the page that the event is about
    files: dict[str, bytes | None] = field(default_factory=dict)  # None removes a file
    log_title: str = ""  # by default, the subject's title
    is_logged: bool | None = None  # by default, if a file changes
    moved: dict[str, str] = field(default_factory=dict)  # where each moved page was
    # Views to re-derive beyond those that the files reach.
    reach: Reach = field(default_factory=Reach)
    # Sealed files that this change has the right to rewrite.
    unsealed: set[str] = field(default_factory=set)
    # Files that git merged: what is wrong in them came from a branch, and is for lint to report.
    unchecked: set[str] = field(default_factory=set)

    notes: list[str] = field(default_factory=list)
    candidates: list[Match] = field(default_factory=list)
    similar: list[Match] = field(default_factory=list)
    citations: list[Citation] = field(default_factory=list)
    details: dict[str, Any] = field(default_factory=dict)

    def document(self, path: str) -> Document:
        """A page with this changeset's edits so far."""
        data = self.files.get(path)
        return self.snapshot.document(path) if data is None else Document.read(data, path)

    def page(self, path: str) -> Page:
        return interpret(self.document(path), self.snapshot.schema).page

    def save(self, document: Document, *, touch: bool = True) -> None:
        """Takes an edited page. If it differs, `last_updated` moves, unless `touch` is off."""
        if document.text != self.document(document.path).text:
            if touch:
                document = document.with_values({"last_updated": str(self.snapshot.today)})
            self.files[document.path] = document.to_bytes()

    def set(self, path: str, values: Mapping[str, Value | None], *, touch: bool = True) -> None:
        self.save(self.document(path).with_values(values), touch=touch)


# What a writer gives: one changeset, or steps of which each sees the ones before it.
Written = Changeset | Iterator[Changeset]
