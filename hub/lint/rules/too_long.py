"""A page's own text passes `page_words`, or a fifth as many lines; or the contract, 3,000 bytes."""

from collections.abc import Iterator

from hub.common.decode import fold_line_ends, line_at
from hub.findings import WARNING, Fault
from hub.lint.rule import Rule
from hub.lint.subject import PageText, Subject
from hub.schema import contract
from hub.schema.page import is_sealed
from hub.store.location import SCHEMA


def on_page(source: PageText) -> Iterator[Fault]:
    most_words = source.snapshot.schema.settings.page_words
    most_lines = most_words // 5
    is_plainly_short = len(source.text) < 2 * most_words and source.text.count("\n") < most_lines
    if is_plainly_short or is_sealed(source.page):
        return
    own = source.document.own_text
    words, lines = len(own.split()), sum(bool(line.strip()) for line in own.split("\n"))
    if words > most_words or lines > most_lines:
        message = f"it has {words:,} words on {lines:,} lines, more than anyone will read"
        yield Fault(source.page.path, 1, message, "Split it by subject, and link the parts.")


def in_guide(subject: Subject) -> Iterator[Fault]:
    text = fold_line_ends(subject.text(SCHEMA))
    if (size := len(contract.contract_in(text).encode())) > contract.ADVISED_BYTES:
        line = line_at(text, text.index(contract.BEGIN))
        message = f"the contract is {size:,} bytes, and every agent pays for it at every start"
        yield Fault(SCHEMA, line, message, "Move detail below its end marker.")


RULE = Rule("too-long", WARNING, on_page=on_page, on_hub=in_guide)
