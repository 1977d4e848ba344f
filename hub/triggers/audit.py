from collections.abc import Iterator
from dataclasses import asdict, dataclass
from typing import Annotated

from hub.changeset.changeset import Changeset
from hub.changeset.event import Event, Key
from hub.codebase.repository import Repository
from hub.common.names import stem
from hub.common.phrases import counted
from hub.errors import HubError
from hub.findings import WARNING, Finding
from hub.markdown.escape import shorten
from hub.openspec.reader import OpenSpec
from hub.reconcile.decision_drafts import follow_moves
from hub.reconcile.feature_status import contradictions
from hub.reconcile.missing_code import SOURCE_KEYS, Drift, missing_paths
from hub.reconcile.older_than_code import Since, commits_since
from hub.reconcile.source_files import correct_sources
from hub.schema.page import Page, is_retired, list_of
from hub.store.project_folders import read_openspec
from hub.store.snapshot import Snapshot

# These record what was said or decided at the time, so an old path in one is no fault.
_RECORDS = ("feedback", "bug", "vision", "decision", "person")
_MOVED = "moved-source"
_FIXES = {
    _MOVED: "Nothing: the entry now has the new path.",
    "missing-source": "Correct the entry, or remove it.",
    "missing-path": "Correct the path, or the sentence that names it.",
    "older-than-code": "Edit the page. If it still holds, run `hub confirm {page}`.",
    "wrong-status": "Correct it with `hub set {page} status=…`.",
}


@dataclass(frozen=True, kw_only=True)
class Audit(Event):
    """Set a page, or all, against the code: correct what is mechanical, and list the rest."""

    example = "hub audit csv-export"

    page: Annotated[str, Key("The page's name, title or alias.", argument=True)] = ""


def write(snapshot: Snapshot, event: Audit) -> Changeset:
    repository, openspec = Repository(snapshot.location.project), read_openspec(snapshot)
    pages = [snapshot.find(event.page)] if event.page else _describing_today(snapshot)
    changes = Changeset(snapshot, pages[0].path if event.page else "")
    changes.log_title = "" if event.page else "Paths corrected"
    if not event.page:
        follow_moves(changes, openspec)
    ages = commits_since(snapshot, repository)
    findings: list[Finding] = []
    for page in pages:
        try:
            findings += _drift(changes, repository, openspec, page)
        except HubError as error:
            changes.notes.append(f"[[{page.name}]] was not checked: {error}")
        if since := ages.get(page.path):
            findings.append(_older(page, since, most=10 if event.page else 3))
    _report(changes, len(pages), findings)
    changes.notes += filter(None, [repository.caveat])
    return changes


def _describing_today(snapshot: Snapshot) -> list[Page]:
    pages = snapshot.select("WHERE open OR type = 'feature' ORDER BY path")
    return [
        page
        for page in pages
        if not is_retired(page)
        and (page.type not in _RECORDS or any(list_of(page, key) for key in SOURCE_KEYS))
    ]


def _drift(
    changes: Changeset, repository: Repository, openspec: OpenSpec, page: Page
) -> Iterator[Finding]:
    corrected, doubtful = correct_sources(changes, repository, page.path)
    document = changes.document(page.path)

    def found(rule: str, drift: Drift) -> Finding:
        line = drift.line or document.line_of_key(drift.key)
        return _finding(rule, page, line, drift.entry, drift.message)

    yield from (found(_MOVED, drift) for drift in corrected)
    # A deprecated feature is expected to lose its files.
    if page.status != "deprecated":
        yield from (found("missing-source", drift) for drift in doubtful)
        yield from (found("missing-path", d) for d in missing_paths(repository, page, document))
    if page.type == "feature":
        for evidence in contradictions(repository, openspec, changes.page(page.path)):
            message = f"It is {page.status}, but {evidence}."
            yield _finding("wrong-status", page, document.line_of_key("status"), "status", message)


def _older(page: Page, since: Since, most: int) -> Finding:
    lines = [f"{c['id'][:7]} {c['date']} {shorten(c['subject'], 80)}" for c in since.newest[:most]]
    lines += [f"… and {since.total - most:,} more"] if since.total > most else []
    lead = f"{counted(since.total, 'commit')} touched its sources since it was written or confirmed"
    message = "\n    ".join([f"{lead}:", *lines])
    return _finding("older-than-code", page, 1, since.newest[0]["id"][:12], message)


def _finding(rule: str, page: Page, line: int, target: str, message: str) -> Finding:
    fix = _FIXES[rule].format(page=page.name)
    return Finding(rule, WARNING, page.path, line, target, message, fix)


def _report(changes: Changeset, checked: int, findings: list[Finding]) -> None:
    listed = [asdict(finding) | {"corrected": finding.rule == _MOVED} for finding in findings]
    changes.details = {"checked": checked, "findings": listed}
    for finding in findings:
        place = f", line {finding.line}" if finding.rule == "missing-path" else ""
        outcome = " Corrected." if finding.rule == _MOVED else ""
        changes.notes.append(f"[[{stem(finding.path)}]]{place}: {finding.message}{outcome}")
    if doubtful := {finding.path for finding in findings if finding.rule != _MOVED}:
        changes.notes.append(
            f"Judgement is needed on {len(doubtful):,} of {counted(checked, 'page')}. "
            "Edit a page that is wrong; for one that still holds, run `hub confirm PAGE`."
        )
    else:
        changes.notes.append(f"Checked {counted(checked, 'page')}; nothing needs judgement.")
