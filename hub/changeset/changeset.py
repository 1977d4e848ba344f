"""A changeset: the files that a trigger wants written, and what it reports. It writes nothing."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from hub.changeset.result import Citation, Match
from hub.markdown.document import Document
from hub.markdown.values import Value
from hub.schema.page import Page
from hub.schema.parse_page import parse_document
from hub.store.snapshot import Snapshot
from hub.views.derive import Reach


@dataclass
class Changeset:
    snapshot: Snapshot
    subject: str = ""  # the path of the page that the event is about
    files: dict[str, bytes | None] = field(default_factory=dict)  # None removes a file
    log_title: str = ""  # by default, the subject's title
    is_logged: bool | None = None  # by default, if a file changes
    moved: dict[str, str] = field(default_factory=dict)  # the old path, by the new path
    # Views to regenerate, besides those that the changed files affect.
    reach: Reach = field(default_factory=Reach)
    # Sealed files that this changeset may rewrite.
    unsealed: set[str] = field(default_factory=set)
    # Merged files, which are not validated: their errors came from a branch, and lint reports them.
    unchecked: set[str] = field(default_factory=set)
    # Files made from their stored bytes. They are written as they are, on a branch too.
    verbatim: set[str] = field(default_factory=set)
    # Whether to write the files that all branches share, whichever branch this is.
    as_trunk: bool = False
    # For a removed file that holds a credential: the path and masked bytes that an undo restores.
    restored_as: dict[str, tuple[str, bytes]] = field(default_factory=dict)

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
        return parse_document(self.document(path), self.snapshot.schema).page

    def save(self, document: Document, *, touch: bool = True) -> None:
        """Keep an edited page. If it differs and `touch` is on, set `last_updated` to today."""
        if document.text != self.document(document.path).text:
            if touch:
                document = document.with_values({"last_updated": str(self.snapshot.today)})
            self.files[document.path] = document.to_bytes()

    def set(self, path: str, values: Mapping[str, Value | None], *, touch: bool = True) -> None:
        self.save(self.document(path).with_values(values), touch=touch)


# What a trigger's `write` returns: one changeset, or steps that each see the earlier steps' edits.
Written = Changeset | Iterator[Changeset]
