"""A decision's text, `alternatives` or `supersedes` changed after it was accepted."""

from collections.abc import Iterator

from hub.findings import ERROR, Fault
from hub.lint.rule import Rule
from hub.lint.subject import PageText
from hub.schema.page import list_of, text_of
from hub.schema.seals import decision_seal


def check(source: PageText) -> Iterator[Fault]:
    page, seal = source.page, text_of(source.page, "seal")
    if page.type != "decision" or not seal:
        return
    document = source.document
    if seal != decision_seal(document, list_of(page, "alternatives"), list_of(page, "supersedes")):
        fix = (
            "Restore it from git and record a decision that supersedes it. "
            f"For a typo, run `hub reseal {page.name} --why …`."
        )
        line = document.line_of_key("seal")
        yield Fault(page.path, line, "it was edited after it was accepted", fix)


RULE = Rule("decision-edited", ERROR, on_page=check)
