"""A note of kind correction does not say why, or how to apply it."""

from collections.abc import Iterator

from hub.findings import WARNING, Fault
from hub.lint.rule import Rule
from hub.lint.subject import PageText
from hub.markdown.labels import part
from hub.schema.page import is_retired, text_of


def check(source: PageText) -> Iterator[Fault]:
    page = source.page
    is_live = page.status != "outdated" and not is_retired(page)
    if page.type == "note" and text_of(page, "kind") == "correction" and is_live:
        for heading in ("Why", "How to apply"):
            if not part(source.document, heading):
                message = f"the correction has no '{heading}'"
                fix = f'Add it with `hub edit {page.name} --section "{heading}"`.'
                yield Fault(page.path, source.document.line_of_key("kind"), message, fix, heading)


RULE = Rule("incomplete-correction", WARNING, on_page=check)
