"""An entry of `code` or `applies_to` names a file, a folder or a symbol that is not there."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from hub.codebase.repository import Repository
from hub.findings import WARNING, Fault
from hub.lint.rule import Rule
from hub.lint.subject import Subject
from hub.reconcile.missing_code import absence, missing_entries, pages_with_sources

if TYPE_CHECKING:
    from hub.changeset.changeset import Changeset


def check(subject: Subject) -> Iterator[Fault]:
    repository = Repository(subject.snapshot.location.project)
    for page in pages_with_sources(subject.snapshot):
        for key, entry in missing_entries(repository, page):
            fix = f"`hub audit {page.name}` follows renames. Otherwise correct the entry."
            yield subject.at_key(page, key, absence(repository, entry), fix, entry)


def repair(subject: Subject, changes: "Changeset") -> None:
    from hub.reconcile.source_files import correct_sources

    repository = Repository(subject.snapshot.location.project)
    for page in pages_with_sources(subject.snapshot):
        if any(missing_entries(repository, page)):
            correct_sources(changes, repository, page.path)


RULE = Rule("missing-source", WARNING, on_project=check, repair=repair)
