"""Claude's memory folder: the index MEMORY.md, and one typed note per file."""

import re
from collections.abc import Iterator, Sequence

from hub.exchange.importer.entry import Entry, Format
from hub.exchange.importer.file_to_entry import (
    add_summaries,
    frontmatter_of,
    leftover_note,
    note_from,
)
from hub.markdown.document import Document
from hub.markdown.outline import under_headings
from hub.store.source_folder import File, Folder

INDEX = "MEMORY.md"
# The markers around what `hub install claude --redirect-memory` adds to the index.
POINTER_START, POINTER_END = "<!-- hub:redirect -->", "<!-- hub:end-redirect -->"

KINDS = {"user": "user", "feedback": "correction", "project": "project", "reference": "reference"}

_TYPE_LINE = re.compile(rf"(?m)^\s*(?:metadata: *\{{ *)?type: *[\"']?(?:{'|'.join(KINDS)})\b")


def type_of(document: Document) -> str:
    """A note's type, from `metadata.type` or else from `type`."""
    values = frontmatter_of(document)
    nested = values.get("metadata")
    written = nested.get("type") if isinstance(nested, dict) else None
    return str(written or values.get("type", "")).strip().lower()


def without_pointer(text: str) -> str:
    above, _, rest = text.partition(POINTER_START)
    _, closed, below = rest.partition(POINTER_END)
    return above + re.sub(r"\A(?:\r?\n){0,2}", "", below) if closed else text


def _detect(folder: Folder) -> list[str]:
    texts = [folder.head(name) for name in folder.pages if name != INDEX]
    typed = sum(bool(_TYPE_LINE.search(text)) and "\ndescription:" in text for text in texts)
    # A MEMORY.md at the top of a repository does not make the repository a memory folder.
    is_memory = "memory" in folder.root.name.lower() or typed or not (texts or folder.folders)
    if (INDEX in folder.pages and is_memory) or typed * 2 > len(texts) > 0:
        whole = "memory" in folder.root.name.lower() and not folder.is_repository
        return folder.all_pages() if whole else folder.pages
    return []


def _read(files: Sequence[File]) -> Iterator[Entry]:
    notes = [_note(file) for file in files if file.path != INDEX]
    yield from notes
    for index in (file for file in files if file.path == INDEX):
        add_summaries(notes, index)
        listing = leftover_note(index)
        listing.name, listing.body = "claude-memory", without_pointer(listing.body)
        yield listing


def _note(file: File) -> Entry:
    written = type_of(file.document)
    if written not in KINDS:
        # Files are often named after their type, so an untyped personal note is still found.
        written = re.split("[_-]", file.stem.lower())[0]
    note = note_from(file, KINDS.get(written, "project"))
    note.body = under_headings(note.body, {"why": "Why", "how to apply": "How to apply"})
    if note.values.get("original_type") == written:
        del note.values["original_type"]
    if note.values.get("metadata") == {"type": written}:
        del note.values["metadata"]
    if isinstance(name := note.values.get("name"), str):
        note.aliases.append(name)
        if " " in name and not file.document.title:
            note.title = name
        if name in (note.title, file.stem):
            del note.values["name"]
    return note


FORMAT = Format("claude-memory", "a Claude memory folder", _detect, _read)
