"""`hub audit`: check pages against the code, fix renamed paths, and list the other problems."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import asdict

from hub.changeset.changeset import Changeset
from hub.codebase.repository import Repository
from hub.common.names import page_name_of
from hub.common.phrases import counted, joined
from hub.errors import HubError, InputError
from hub.findings import WARNING, Finding
from hub.markdown.escape import shorten
from hub.openspec.reader import OpenSpec
from hub.reconcile.audit_files import markdown_in, note_on
from hub.reconcile.decision_drafts import follow_moves
from hub.reconcile.drift.documents import guides
from hub.reconcile.drift.pages import RECORDS, checked_paths, drift_of, is_binding
from hub.reconcile.missing_code import (
    SOURCE_KEYS,
    Drift,
    is_displaced,
    missing_sources,
)
from hub.reconcile.older_than_code import Outdated, outdated_pages
from hub.reconcile.source_files import correct_sources
from hub.reconcile.wrong_status import status_contradictions
from hub.schema.page import Page
from hub.store.layout import is_hub_file
from hub.store.project_folders import read_openspec
from hub.store.snapshot import Snapshot

_MOVED = "moved-source"
_ORDER = (
    *(_MOVED, "missing-source", "displaced-rule", "missing-path", "missing-symbol"),
    *("wrong-status", "older-than-code"),
)
# `hub confirm` does not settle these.
_ONLY_CORRECTED = {"missing-source", "wrong-status"}
_FIXES = {
    _MOVED: "Nothing: the entry now has the new path.",
    "missing-source": "Correct the entry, or remove it.",
    "older-than-code": "Edit the page. If it still holds, run `hub confirm {page}`.",
    "wrong-status": "Correct it with `hub set {page} status=…`.",
}


def audit(snapshot: Snapshot, names: Sequence[str]) -> Changeset:
    """Check the named pages, files and folders or, with no name, the hub and the guides."""
    repository, openspec = Repository(snapshot.location.project), read_openspec(snapshot)
    pages, files = _named(snapshot, repository, names) if names else _all(snapshot, repository)
    is_one = bool(names) and len(pages) == 1 and not files
    changes = Changeset(snapshot, pages[0].path if is_one else "")
    changes.log_title = "" if is_one else "Paths corrected"
    if not names:
        follow_moves(changes, openspec)
    outdated, of_today = outdated_pages(snapshot, repository), checked_paths(snapshot)
    current = [page for page in pages if page.path in of_today]
    findings = drift_of(snapshot, repository, current, files, names)
    for page in pages:
        try:
            findings += _check_page(changes, repository, openspec, page)
        except HubError as error:
            changes.notes.append(f"[[{page.name}]] was not checked: {error}")
        if since := outdated.get(page.path):
            findings.append(_older_than_code(snapshot, page, since, most=10 if is_one else 3))
    _report(changes, pages, files, findings)
    changes.notes += filter(None, [repository.caveat])
    return changes


def _all(snapshot: Snapshot, repository: Repository) -> tuple[list[Page], list[str]]:
    paths = snapshot.paths(only_open=True) | snapshot.paths("feature")
    pages = [
        page
        for page in snapshot.pages(path=paths, retired=False, order="path")
        if page.type not in RECORDS or is_binding(page) or any(k in page.meta for k in SOURCE_KEYS)
    ]
    # A decision record that was imported is checked as its page, which may be superseded since.
    imported = set(map(str, snapshot.values("imported_from", "decision").values()))
    outside = (path for path in repository.files if not is_hub_file(snapshot.location, path))
    return pages, [path for path in guides(outside) if path not in imported]


def _named(
    snapshot: Snapshot, repository: Repository, names: Sequence[str]
) -> tuple[list[Page], list[str]]:
    """The pages, and the other documents, that the names stand for."""
    location, project = snapshot.location, snapshot.location.project
    pages: dict[str, Page] = {}
    files: dict[str, None] = {}
    for name in names:
        target = project / name
        is_folder = os.path.isdir(target) and not snapshot.called(name)
        if not is_folder and not os.path.isfile(target):
            page = snapshot.find(name)
            pages[page.path] = page
            continue
        if not (target := target.resolve()).is_relative_to(project):
            raise InputError(f"{name} is outside the project. Run `hub audit` on it alone.")
        if not is_folder and is_hub_file(location, target.relative_to(project).as_posix()):
            page = snapshot.find(target.relative_to(location.root).as_posix())
            pages[page.path] = page
            continue
        found = markdown_in(repository, target)
        files |= {path: None for path in found if not is_hub_file(location, path)}
        inside = _all(snapshot, repository)[0] if is_folder else []
        pages |= {p.path: p for p in inside if (location.root / p.path).is_relative_to(target)}
    return list(pages.values()), list(files)


def _check_page(
    changes: Changeset, repository: Repository, openspec: OpenSpec, page: Page
) -> Iterator[Finding]:
    if is_binding(page):
        # An entry that history knows is reported as `displaced-rule`, and only a person edits it.
        missing = missing_sources(repository, page)
        corrected: list[Drift] = []
        doubtful = [drift for drift in missing if not is_displaced(repository, drift.entry)]
    else:
        corrected, doubtful = correct_sources(changes, repository, page.path)
    document = changes.document(page.path)

    def found(rule: str, key: str, target: str, message: str) -> Finding:
        return _finding(changes.snapshot, rule, page, document.line_of_key(key), target, message)

    yield from (found(_MOVED, drift.key, drift.entry, drift.message) for drift in corrected)
    # A deprecated feature is expected to lose its files.
    if page.status != "deprecated":
        yield from (found("missing-source", d.key, d.entry, d.message) for d in doubtful)
    if page.type == "feature":
        for evidence in status_contradictions(repository, openspec, changes.page(page.path)):
            yield found("wrong-status", "status", "status", f"It is {page.status}, but {evidence}.")


def _older_than_code(snapshot: Snapshot, page: Page, since: Outdated, most: int) -> Finding:
    lines = [f"{c['id'][:7]} {c['date']} {shorten(c['subject'], 80)}" for c in since.newest[:most]]
    lines += [f"… and {since.total - most:,} more"] if since.total > most else []
    message = "\n    ".join([f"Since it was written or confirmed, {since.reason}:", *lines])
    return _finding(snapshot, "older-than-code", page, 1, since.newest[0]["id"][:12], message)


def _finding(
    snapshot: Snapshot, rule: str, page: Page, line: int, target: str, message: str
) -> Finding:
    fix, file = _FIXES[rule].format(page=page.name), f"{snapshot.location.folder}/{page.path}"
    return Finding(rule, WARNING, page.path, line, target, message, fix, file=file)


def _report(
    changes: Changeset, pages: Sequence[Page], files: Sequence[str], findings: list[Finding]
) -> None:
    findings.sort(key=lambda found: (found.file in files, found.path, _ORDER.index(found.rule)))
    listed = [asdict(finding) | {"corrected": finding.rule == _MOVED} for finding in findings]
    changes.details = {"checked": len(pages) + len(files), "findings": listed}
    for finding in findings:
        place = "" if finding.rule in _FIXES else f", line {finding.line}"
        outcome = " Corrected." if finding.rule == _MOVED else ""
        on_page = f"[[{page_name_of(finding.path)}]]{place}: {finding.message}{outcome}"
        changes.notes.append(note_on(finding) if finding.file in files else on_page)
    counts = ((len(pages), "page"), (len(files), "document"))
    checked = joined([counted(number, noun) for number, noun in counts if number]) or "0 pages"
    if doubtful := {finding.path for finding in findings if finding.rule != _MOVED}:
        advice = " ".join(_advice({finding.rule for finding in findings} - {_MOVED}))
        changes.notes.append(f"Judgement is needed on {len(doubtful):,} of {checked}. {advice}")
    else:
        changes.notes.append(f"Checked {checked}; nothing needs judgement.")


def _advice(rules: set[str]) -> Iterator[str]:
    if rules - _ONLY_CORRECTED:
        yield "Edit a page that is wrong; for one that still holds, run `hub confirm PAGE`."
    if rules & _ONLY_CORRECTED:
        yield "A wrong status or source entry stays listed until you correct it with `hub set`."
