"""One file as the rules see it, and the record of what they found in it."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from hub.common.decode import check_size, decode_page_exactly
from hub.errors import HubError
from hub.findings import Fault
from hub.lint.rule import Rule, crash_fault, run_check
from hub.lint.shingles import page_shingles
from hub.schema.model import Schema
from hub.schema.page import Page, list_of
from hub.store.layout import is_page

if TYPE_CHECKING:
    from array import array

    from hub.markdown.document import Document
    from hub.schema.parse_page import ParsedPage


class File:
    """A file's contents. `redactions` is the text of the hub's list of redacted passages."""

    def __init__(self, path: str, data: bytes, redactions: str = "") -> None:
        self.path = path
        self.data = data
        self.redactions = redactions
        self.text = text_in(path, data)


class PageFile(File):
    """A page. Look at `text` first where that settles it, because `document` costs a parse.

    `error` says why the file could not be opened, if it could not.
    """

    def __init__(
        self, path: str, data: bytes, schema: Schema, redactions: str = "", error: str = ""
    ) -> None:
        super().__init__(path, data, redactions)
        self.schema = schema
        self.parsed = self._parse(error)
        self.page = self.parsed.page

    @cached_property
    def document(self) -> "Document":
        from hub.markdown.document import Document

        return Document(self.text, self.path)

    @cached_property
    def shingles(self) -> "array[int]":
        return page_shingles(self.text)

    def fault(self, offset: int, message: str, fix: str, target: str = "") -> Fault:
        return Fault(self.path, self.document.line_of(offset), message, fix, target)

    def problems(self, rule: str) -> Iterator[Fault]:
        """Yields what the parser found wrong with the page, for one rule."""
        for problem in self.parsed.problems:
            if problem.rule == rule:
                yield Fault(self.path, problem.line, problem.message, problem.fix, problem.key)

    def _parse(self, error: str) -> "ParsedPage":
        from hub.schema import parse_page, skim_page

        if error:
            return parse_page.unreadable_page(self.path, error, self.schema)
        if not self.text:
            return parse_page.read_page(self.path, self.data, self.schema)
        skimmed = skim_page.skim(self.path, self.data, self.schema)
        return skimmed or parse_page.parse_document(self.document, self.schema)


class Record(NamedTuple):
    faults: list[tuple[str, Fault]]  # each with its rule's id
    facts: dict[str, Any]  # by name


def record_of(file: File, rules: Iterable[Rule]) -> Record:
    """Runs the page checks on a file, and takes the facts that the rules want from it."""
    record = Record([], {})
    page = file if isinstance(file, PageFile) else None
    ignored = list_of(page.page, "lint_ignore") if page else []
    for rule in rules:
        if page and rule.on_page and rule.id not in ignored:
            for fault in run_check(rule, rule.on_page, page, file.path):
                record.faults.append((rule.id, fault))
        # A page that ignores a rule still gives its facts, which bear on other pages.
        for name, read, of_raw_files in rule.facts:
            try:
                if of_raw_files == (page is None) and (value := read(file)):
                    record.facts[name] = value
            except Exception as error:
                if rule.id not in ignored:
                    record.faults.append((rule.id, crash_fault(rule, error, file.path)))
    return record


def is_ignored(rule: Rule, page: Page | None) -> bool:
    return page is not None and rule.id in list_of(page, "lint_ignore")


def text_in(path: str, data: bytes) -> str:
    """Returns "" for a file that is not text. The rule `unreadable` reports such a page."""
    try:
        if is_page(path):
            check_size(len(data), path)
        return decode_page_exactly(data, path)[0]
    except HubError:
        return ""
