"""A wiki's log entries join ours. Their ids come from their words, so none comes twice."""

import hashlib
import posixpath
from collections.abc import Iterator
from datetime import date

from hub.changeset.changeset import Changeset
from hub.exchange.importer.place import Copy
from hub.markdown.document import Document
from hub.markdown.escape import literal
from hub.store import logs


def add_history(changes: Changeset, copies: dict[str, Copy]) -> None:
    fresh = (copy.file for copy in copies.values() if copy.is_new)
    theirs = (file for file in fresh if posixpath.basename(file.path).lower() == "log.md")
    lines = {id: line for file in theirs for id, line in _lines(file.document)}
    path = logs.log_path("wiki")
    ours = changes.snapshot.read(path) if lines else None
    if unseen := sorted(line for id, line in lines.items() if id.encode() not in (ours or b"")):
        changes.files[path] = logs.appended(ours, "wiki", unseen)


def _lines(log: Document) -> Iterator[tuple[str, str]]:
    """Each entry's id, and its line in our form."""
    for heading in log.structure.headings:
        written = log.text[heading.start : heading.end].strip()
        if entry := logs.read_entry(written, "wiki"):
            operation = literal(entry.operation).replace("|", "") or "note"
            id = hashlib.sha256(written.encode()).hexdigest()[:12]
            day = date.fromisoformat(entry.date)
            yield id, logs.entry_line(day, operation, entry.title, [], id)
