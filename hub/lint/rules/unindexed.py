"""A page is neither in `index.md` nor on the full lists that it links to. --fix adds it."""

import re
from collections.abc import Iterator

from hub.changeset.changeset import Changeset
from hub.common.names import fold, stem
from hub.findings import WARNING, Fault
from hub.lint.rule import Rule
from hub.lint.subject import Subject
from hub.schema.page import is_retired
from hub.store.layout import INDEX, LISTS
from hub.views.derive import Reach, derive

_TARGET = re.compile(r"\[\[([^\[\]|#\n]+)|\]\(([^()\n]+\.md)")


def check(subject: Subject) -> Iterator[Fault]:
    files = [INDEX, *(path for path in subject.other_files if path.startswith(f"{LISTS}/index."))]
    listed = {fold(stem(a or b)) for path in files for a, b in _TARGET.findall(subject.text(path))}
    types = subject.snapshot.schema.types
    for page in subject.pages():
        if fold(page.name) not in listed and page.type in types and not is_retired(page):
            yield Fault(page.path, 1, "it is not in the index", "Run `hub refresh`.", INDEX)


def repair(subject: Subject, changes: Changeset) -> None:
    reach = Reach({INDEX}, set(subject.snapshot.schema.types))
    changes.files = derive(subject.snapshot, reach).files


RULE = Rule("unindexed", WARNING, on_hub=check, repair=repair)
