"""Rules about what a page says, and how much."""

import re
from collections.abc import Iterator

from hub.common.decode import fold_line_ends, line_at
from hub.findings import WARNING, Fault
from hub.lint.record import PageFile
from hub.lint.rule import hub_rule, page_rule
from hub.lint.subject import Subject
from hub.markdown.escape import one_line
from hub.schema import contract
from hub.schema.page import Page, is_retired, is_sealed, text_of
from hub.store.location import SCHEMA

_SPAN = "(?:day|week|month|year|sprint|quarter)s?"
_RELATIVE_DATE = (
    r"(?i)(?<![\w/-])(?:yesterday|tomorrow|tonight|the other day|earlier today"
    r"|(?<!the )(?<!its )(?<!very )(?<!each )(?:last|next|this(?: past| coming)?)\s+"
    r"(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day|week(?:end)?|month|year|quarter|sprint"
    r"|night|morning|afternoon|evening)"
    rf"|(?:\d+|an?|one|two|three|four|five|six|(?:a )?few|several)\s+{_SPAN}\s+(?:ago|from now)"
    r")(?![\w/-])"
)
# The full pattern is slow, and most pages have none of its words.
_HINTS = (
    *("last ", "next ", "this ", "yesterday", "tomorrow", "tonight", "other day", "today"),
    *(" ago", " from now"),
)


@hub_rule("relative-date", WARNING)
def relative_date(hub: Subject) -> Iterator[Fault]:
    """Prose says "last Tuesday" or the like, outside a quotation. It is wrong within days."""
    for path, phrases in hub.facts(_dated_phrases):
        # What a page repeats from its paste is a quotation, with or without the marks.
        pasted = _paste_of(hub, hub.page(path))
        for line, phrase in phrases:
            if pasted is not None and phrase.lower() not in pasted:
                message = f"'{phrase}' means another day each time it is read"
                yield Fault(path, line, message, "Write the date, as YYYY-MM-DD.", phrase)


@relative_date.fact
def _dated_phrases(file: PageFile) -> list[tuple[int, str]]:
    if is_sealed(file.page) or not relative_dates(file.text):
        return []
    found = relative_dates(file.document.assertions)
    return [(file.document.line_of(phrase.start()), one_line(phrase[0])) for phrase in found]


def _paste_of(hub: Subject, page: Page) -> str | None:
    """Returns None if the paste was edited or is gone: nobody can tell then what is quoted."""
    from hub.schema.seals import raw_seal

    raw, seal = text_of(page, "raw"), text_of(page, "raw_seal")
    # A handoff's raw record is not a paste: it has the same author.
    if not raw or page.type == "handoff":
        return ""
    data = hub.data(raw)
    is_intact = not seal or raw_seal(data) == seal
    return one_line(data.decode(errors="ignore")).lower() if is_intact else None


def relative_dates(text: str) -> list[re.Match[str]]:
    lowered = text.lower().replace("\n", " ").replace("\r", " ")
    return list(re.finditer(_RELATIVE_DATE, text)) if any(map(lowered.__contains__, _HINTS)) else []


@page_rule("too-long", WARNING)
def too_long(file: PageFile) -> Iterator[Fault]:
    """A page's own text has more than `page_words` words, or more than a fifth as many lines.

    Or the contract in SCHEMA.md has more than 3,000 bytes.
    """
    most_words = file.schema.settings.page_words
    most_lines = most_words // 5
    is_plainly_short = len(file.text) < 2 * most_words and file.text.count("\n") < most_lines
    if is_plainly_short or is_sealed(file.page):
        return
    own = file.document.own_text
    words, lines = len(own.split()), sum(bool(line.strip()) for line in own.split("\n"))
    if words > most_words or lines > most_lines:
        message = f"it has {words:,} words on {lines:,} lines, more than anyone will read"
        yield Fault(file.path, 1, message, "Split it by subject, and link the parts.")


@too_long.also_on_hub
def _long_contract(hub: Subject) -> Iterator[Fault]:
    text = fold_line_ends(hub.text(SCHEMA))
    if (size := len(contract.contract_in(text).encode())) > contract.ADVISED_BYTES:
        line = line_at(text, text.index(contract.BEGIN))
        message = f"the contract is {size:,} bytes, and every agent pays for it at every start"
        yield Fault(SCHEMA, line, message, "Move detail below its end marker.")


@page_rule("incomplete-correction", WARNING)
def incomplete_correction(file: PageFile) -> Iterator[Fault]:
    """A note of kind correction does not say why, or how to apply it."""
    page = file.page
    if page.type != "note" or text_of(page, "kind") != "correction":
        return
    from hub.markdown.outline import part

    for heading in ("Why", "How to apply"):
        if page.status != "outdated" and not is_retired(page) and not part(file.document, heading):
            message = f"the correction has no '{heading}'"
            fix = f'Add it with `hub edit {page.name} --section "{heading}"`.'
            yield Fault(page.path, file.document.line_of_key("kind"), message, fix, heading)
