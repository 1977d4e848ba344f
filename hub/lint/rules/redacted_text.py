"""Text that `hub redact` removed is back, as a merge from an older branch can bring it."""

from collections.abc import Iterator

from hub.common.decode import line_at
from hub.findings import ERROR, Fault
from hub.lint.rule import Rule
from hub.lint.subject import Subject
from hub.markdown.document import Document
from hub.schema.page import Page
from hub.store.catalog import digest
from hub.store.layout import REDACTIONS, is_generated
from hub.store.memos import page_memos
from hub.text.redaction import Trace

_FIX = "Run `hub redact` again."


def check(subject: Subject) -> Iterator[Fault]:
    ledger = subject.text(REDACTIONS)
    traces = list(filter(None, map(Trace.parse, ledger.splitlines())))
    if not traces:
        return

    def first_line(text: str) -> int:
        """Zero if the text is clean."""
        return next((line_at(text, at) for trace in traces for at in trace.places(text)), 0)

    def in_page(page: Page, document: Document) -> int:
        return first_line(document.text)

    def in_file(path: str) -> int:
        return first_line(subject.text(path))

    version = digest(ledger.encode()).hex()
    pages = page_memos(subject.snapshot, in_page, subject.pages(), version)
    found = {page.path: line for page, line in pages}
    found |= subject.of_raw_files("redacted", in_file, version)
    found |= {path: in_file(path) for path in subject.other_files if is_generated(path)}
    for path, line in sorted(found.items()):
        if line:
            yield Fault(path, line, "text that was redacted is here again", _FIX)


RULE = Rule("redacted-text", ERROR, on_hub=check)
