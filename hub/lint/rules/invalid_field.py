"""A key holds what it cannot: an unknown type or severity, a doubtful date, two values."""

from collections.abc import Iterator

from hub.lint.finding import ERROR, WARNING, Fault
from hub.lint.rule import Rule, all_rules
from hub.lint.subject import Subject
from hub.pages.names import did_you_mean
from hub.schema.model import plain_word
from hub.schema.page import list_of
from hub.store.location import SCHEMA


def check(subject: Subject) -> Iterator[Fault]:
    yield from subject.problems("invalid-field")
    known = [rule.id for rule in all_rules()]
    ignored = [(SCHEMA, name) for name in subject.settings.lint_ignore]
    ignored += ((p.path, name) for p in subject.pages() for name in list_of(p, "lint_ignore"))
    for path, name in ignored:
        if plain_word(name) not in known:
            line = subject.document(path).line_of_key("lint_ignore")
            fix = did_you_mean(name, known).strip() or "Remove it from `lint_ignore`."
            yield Fault(path, line, f"there is no rule '{name}'", fix, "lint_ignore", WARNING)


RULE = Rule("invalid-field", ERROR, on_hub=check)
