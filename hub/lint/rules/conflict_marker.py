"""A merge left its conflict markers in a page, a log, the index or SCHEMA.md."""

import re
from collections.abc import Iterator

from hub.findings import ERROR, Fault
from hub.lint.rule import Rule
from hub.lint.subject import Subject
from hub.markdown.document import Document
from hub.store.layout import is_generated
from hub.store.location import SCHEMA

_MARKER = re.compile(r"^(?:<{7}|>{7})(?= |\r?$)", re.MULTILINE)
_MESSAGE = "a merge left a conflict here"
_FIX = "Run `hub refresh`, which settles views, logs and dates. Settle what is left by hand."


def in_other_files(subject: Subject) -> Iterator[Fault]:
    for path in sorted(subject.other_files):
        if path == SCHEMA or is_generated(path):
            yield from _markers(path, subject.text(path))


def _markers(path: str, text: str) -> Iterator[Fault]:
    if "<<<<<<<" not in text and ">>>>>>>" not in text:
        return
    document, is_open = Document(text, path), False
    # Indented code is left out: a conflict can make anything look like that.
    fences = [(a, b) for a, b in document.structure.code if text[a] in "`~"]
    for found in _MARKER.finditer(text):
        if not any(start <= found.start() < end for start, end in fences):
            opens = found[0][0] == "<"
            if opens or not is_open:
                yield Fault(path, document.line_of(found.start()), _MESSAGE, _FIX)
            is_open = opens


RULE = Rule(
    "conflict-marker",
    ERROR,
    on_page=lambda source: _markers(source.page.path, source.text),
    on_hub=in_other_files,
)
