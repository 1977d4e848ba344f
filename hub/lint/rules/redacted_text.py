"""Text that `hub redact` removed is back, as a merge from an older branch can bring it."""

from collections.abc import Iterator

from hub.findings import ERROR, Fault
from hub.lint.rule import Rule
from hub.lint.subject import Subject
from hub.store.catalog import digest
from hub.store.layout import INDEX, LISTS, REDACTIONS, REGISTER, is_log
from hub.store.memos import page_memos
from hub.text.redaction import Trace


def check(subject: Subject) -> Iterator[Fault]:
    ledger = subject.text(REDACTIONS)
    traces = list(filter(None, map(Trace.parse, ledger.splitlines())))
    if not traces:
        return

    def lines(text: str) -> list[int]:
        return [text.count("\n", 0, at) + 1 for trace in traces for at in trace.places(text)][:1]

    version = digest(ledger.encode()).hex()
    pages = page_memos(subject.snapshot, lambda _, page: lines(page.text), subject.pages(), version)
    found = {page.path: numbers for page, numbers in pages}
    found |= subject.of_raw_files("redacted", lambda path: lines(subject.text(path)), version)
    for path in subject.other_files:
        if is_log(path) or path in (INDEX, REGISTER) or path.startswith(f"{LISTS}/"):
            found[path] = lines(subject.text(path))
    for path, numbers in sorted(found.items()):
        for line in numbers:
            yield Fault(
                path, line, "text that was redacted is here again", "Run `hub redact` again."
            )


RULE = Rule("redacted-text", ERROR, on_hub=check)
