"""A fact has two homes, one in each layer.

That is a passage in both, even if lightly reworded; a milestone's own list of feature states;
readiness in a brain page; a decision buried in a feature; or the architecture restating a
feature. Views, quotations and the wording of templates do not count.
"""

from collections.abc import Iterator

from hub.findings import WARNING, Fault
from hub.lint.boundary import BrainPages, buried_decisions
from hub.lint.passages import shared_passages
from hub.lint.rule import Rule
from hub.lint.subject import Subject


def check(subject: Subject) -> Iterator[Fault]:
    copied = set()
    for passage in shared_passages(subject):
        there = f"{passage.brain}:{subject.document(passage.brain).line_of(passage.brain_offset)}"
        line = subject.document(passage.wiki).line_of(passage.wiki_offset)
        message = f"about {passage.words} words here also stand in {there}"
        fix = "Keep them on the page that they belong to, and link to it from the other."
        copied.add((passage.brain, passage.wiki))
        yield Fault(passage.wiki, line, message, fix, passage.brain)
    yield from (f for f in BrainPages(subject).faults() if (f.path, f.target) not in copied)


RULE = Rule("duplicate-truth", WARNING, on_page=buried_decisions, on_hub=check)
