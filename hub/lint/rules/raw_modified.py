"""A page's raw file is gone, or no longer matches its seal."""

from collections.abc import Iterator

from hub.findings import ERROR, Fault
from hub.lint.rule import Rule
from hub.lint.subject import Subject
from hub.schema.page import text_of
from hub.schema.seals import raw_seal


def check(subject: Subject) -> Iterator[Fault]:
    seals = subject.of_raw_files("seal", lambda path: raw_seal(subject.data(path)))
    for page in subject.pages():
        raw, seal = text_of(page, "raw"), text_of(page, "raw_seal")
        if seal and raw not in seals:
            fix = "Restore it from git, or correct the path."
            yield subject.at_key(page, "raw", f"its raw file {raw} is gone", fix, raw)
        elif seal and seals[raw] != seal:
            fix = f"Restore it from git, or own up with `hub reseal {page.name} --why …`."
            yield subject.at_key(page, "raw", f"its raw file {raw} was edited", fix, raw)


RULE = Rule("raw-modified", ERROR, on_hub=check)
