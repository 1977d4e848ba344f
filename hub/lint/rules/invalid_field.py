"""A key holds what it cannot: an unknown type or severity, a doubtful date, two values."""

from collections.abc import Iterator

from hub.common.names import did_you_mean
from hub.findings import ERROR, WARNING, Fault
from hub.lint.rule import Rule, all_rules
from hub.lint.subject import Subject
from hub.schema.page import list_of
from hub.store.location import SCHEMA


def check(subject: Subject) -> Iterator[Fault]:
    yield from subject.problems("invalid-field")
    known = [rule.id for rule in all_rules()]
    named = [(SCHEMA, "lint_ignore", name) for name in subject.settings.lint_ignore]
    named += ((SCHEMA, "lint_enable", name) for name in subject.settings.lint_enable)
    for page in subject.pages():
        named += ((page.path, "lint_ignore", name) for name in list_of(page, "lint_ignore"))
    for path, key, name in named:
        if name not in known:
            line = subject.document(path).line_of_key(key)
            fix = did_you_mean(name, known).strip() or f"Remove it from `{key}`."
            yield Fault(path, line, f"there is no rule '{name}'", fix, key, WARNING)


RULE = Rule("invalid-field", ERROR, on_hub=check)
