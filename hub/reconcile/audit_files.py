"""`hub audit` on markdown that is no page of a hub. It writes nothing, not even a cache."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path

from hub.changeset.result import Result
from hub.codebase.file_kinds import is_markdown
from hub.codebase.repository import Repository
from hub.common.phrases import counted
from hub.errors import InputError, NotFoundError
from hub.findings import Finding
from hub.reconcile.drift.check import check_documents
from hub.reconcile.drift.documents import describes_today, guides, read_documents

_LEFT_OUT = (
    "audit leaves out changelogs, plans, examples, records that are not in force, "
    "and files that are empty or not text."
)


def audit_files(project: Path, targets: Sequence[Path]) -> Result:
    """Check these files and folders against the project or, with none, the project's guides."""
    repository = Repository(project)
    named = [path for target in targets for path in markdown_in(repository, target)]
    paths = dict.fromkeys(named) if targets else guides(repository.files)
    documents = read_documents(repository, paths, [_name_of(repository, t) for t in targets])
    findings = check_documents(repository, documents)
    notes = [*map(note_on, findings)]
    checked = counted(len(documents), "document")
    if findings:
        wrong = len({finding.file for finding in findings})
        notes.append(f"{counted(len(findings), 'finding')} in {wrong:,} of {checked}.")
    elif documents and repository.caveat:
        notes.append(f"Checked {checked} as far as this clone allows, and found nothing.")
    elif documents:
        notes.append(f"Checked {checked}: history shows no name in them that the code has lost.")
    elif targets:
        notes.append(f"Checked {checked}: {_LEFT_OUT}")
    else:
        notes.append(
            "Checked 0 documents: there is no agent file, memory folder, decision record or "
            "architecture page here. Name any markdown, as in `hub audit README.md`."
        )
    notes += filter(None, [repository.caveat])
    listed = [asdict(finding) | {"corrected": False} for finding in findings]
    return Result(
        trigger="audit", notes=notes, details={"checked": len(documents), "findings": listed}
    )


def note_on(finding: Finding) -> str:
    return f"{finding.file}:{finding.line}: {finding.message}"


def markdown_in(repository: Repository, target: Path) -> Iterator[str]:
    """Yield the documents that a file or a folder stands for, from the top of the project.

    One that lies outside the project, as an agent's memory folder may, has its absolute path.
    """
    if not target.exists():
        raise NotFoundError(f"{target} does not exist. Name a markdown file, or a folder.")
    name = _name_of(repository, target)
    if target.is_dir():
        prefix = "" if name == "." else f"{name}/"
        tracked = [path.removeprefix(prefix) for path in repository.under(prefix)]
        # git lists nothing of a folder that it ignores.
        inside = tracked or sorted(_walk(target))
        yield from (prefix + path for path in inside if describes_today(path))
    elif describes_today(target.name):
        yield name
    elif not is_markdown(target.name):
        raise InputError(f"{name} is not markdown. Name a markdown file, or a folder.")


def _name_of(repository: Repository, target: Path) -> str:
    is_inside = target.is_relative_to(repository.project)
    return (target.relative_to(repository.project) if is_inside else target).as_posix()


def _walk(top: Path) -> Iterator[str]:
    for folder, _, names in os.walk(top):
        yield from (Path(folder, name).relative_to(top).as_posix() for name in names)
