"""Reads a project's files and commit messages into sections, for the index of documents."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from hub.codebase.document_commits import read_messages
from hub.codebase.documents import COMMIT
from hub.common.decode import MAX_TEXT_BYTES, decode
from hub.errors import HubError
from hub.markdown.escape import one_line, printable
from hub.markdown.frontmatter_bounds import frontmatter_bounds
from hub.markdown.structure import blank
from hub.search.sections import Block, Section, masked, sections_of
from hub.store.document_sources import Source
from hub.text.redaction import read_traces

_GENERATED = re.compile(
    r"generated\b.*\bdo(?: not|n't) (?:edit|modify)|do not edit\b.*generated|@generated"
    r"|<!--\s*(?:this file is )?auto-?generated (?:by|from|file)|<!-- Written by `hub install`",
    re.IGNORECASE,
)
_HEADER_LENGTH = 300
# Parsing markdown takes about a hundred times its size in memory.
_MOST_CHARACTERS = 1_000_000
_POINTER = re.compile(r"<!-- hub:pointer\b.*?<!-- hub:end-pointer -->", re.DOTALL)

Read = tuple[Source, list[Section]]


class Reader:
    def __init__(self, project: Path, redactions: str) -> None:
        self._project = project
        self._redacted = read_traces(redactions)

    def files(self, files: Sequence[Source]) -> Iterator[Read]:
        return ((file, sections_of(self._own_text(file.name), self._redacted)) for file in files)

    def commits(self, ids: Sequence[str]) -> Iterator[Read]:
        for commit, date, subject, body in read_messages(self._project, ids):
            subject = self.masked(one_line(subject))
            parts = sections_of(body, self._redacted)
            parts = [Section((subject, *part.headings), part.blocks) for part in parts]
            if subject and not parts:
                parts = [Section((subject,), [Block(1, "")])]
            yield Source(commit, COMMIT, False, commit, date=date), parts

    def masked_text(self, path: str) -> str:
        """A document's whole text, with the masks that its passages get."""
        return self.masked(printable(self._own_text(path)))

    def masked(self, text: str) -> str:
        return masked(text, self._redacted)

    def _own_text(self, path: str) -> str:
        """Empty if the file is not text, is too large, or says at its top that a tool wrote it."""
        file = self._project / path
        try:
            is_inside = file.resolve().is_relative_to(self._project)
            if not is_inside or file.stat().st_size > MAX_TEXT_BYTES:
                return ""
            text = decode(file.read_bytes(), path)[:_MOST_CHARACTERS]
        except (OSError, HubError):
            return ""
        top = frontmatter_bounds(text).body
        if _GENERATED.search(text, top, top + _HEADER_LENGTH):
            return ""
        return blank(text, [found.span() for found in _POINTER.finditer(text)])
