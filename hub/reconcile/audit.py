"""`hub audit`: check pages against the code, fix renamed paths, and list the other problems."""

from collections.abc import Iterator
from dataclasses import asdict

from hub.changeset.changeset import Changeset
from hub.codebase import locate
from hub.codebase.repository import Repository
from hub.common.names import page_name_of
from hub.common.phrases import counted, joined
from hub.errors import HubError
from hub.findings import WARNING, Finding
from hub.markdown.escape import shorten
from hub.openspec.reader import Change, OpenSpec
from hub.reconcile import requirements
from hub.reconcile.decision_drafts import follow_moves
from hub.reconcile.missing_code import SOURCE_KEYS, Drift, code_anchors, missing_paths
from hub.reconcile.older_than_code import LaterCommits, commits_since
from hub.reconcile.source_files import correct_sources
from hub.schema.page import Page, list_of
from hub.store.project_folders import read_openspec
from hub.store.snapshot import Snapshot

# Pages of these types record what was said or decided at the time, so they may name old paths.
_RECORDS = ("feedback", "bug", "vision", "decision", "person")
_MOVED = "moved-source"
_FIXES = {
    _MOVED: "Nothing: the entry now has the new path.",
    "missing-source": "Correct the entry, or remove it.",
    "missing-path": "Correct the path, or the sentence that names it.",
    "older-than-code": "Edit the page. If it still holds, run `hub confirm {page}`.",
    "wrong-status": "Correct it with `hub set {page} status=…`.",
}


def audit(snapshot: Snapshot, page_name: str) -> Changeset:
    """Check the named page or, with no name, every page that describes the product today."""
    repository, openspec = Repository(snapshot.location.project), read_openspec(snapshot)
    pages = [snapshot.find(page_name)] if page_name else _pages_to_check(snapshot)
    changes = Changeset(snapshot, pages[0].path if page_name else "")
    changes.log_title = "" if page_name else "Paths corrected"
    if not page_name:
        follow_moves(changes, openspec)
    later_commits = commits_since(snapshot, repository)
    findings: list[Finding] = []
    for page in pages:
        try:
            findings += _check_page(changes, repository, openspec, page)
        except HubError as error:
            changes.notes.append(f"[[{page.name}]] was not checked: {error}")
        if since := later_commits.get(page.path):
            findings.append(_older_than_code(page, since, most=10 if page_name else 3))
    _report(changes, len(pages), findings)
    changes.notes += filter(None, [repository.caveat])
    return changes


def _pages_to_check(snapshot: Snapshot) -> list[Page]:
    paths = snapshot.paths(only_open=True) | snapshot.paths("feature")
    return [
        page
        for page in snapshot.pages(path=paths, retired=False, order="path")
        if page.type not in _RECORDS or any(list_of(page, key) for key in SOURCE_KEYS)
    ]


def _check_page(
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
        for evidence in _status_contradictions(repository, openspec, changes.page(page.path)):
            message = f"It is {page.status}, but {evidence}."
            yield _finding("wrong-status", page, document.line_of_key("status"), "status", message)


def _status_contradictions(
    repository: Repository, openspec: OpenSpec, feature: Page
) -> Iterator[str]:
    """Yield each fact that contradicts the status, worded to follow "It is planned, but"."""
    anchors = code_anchors(feature)
    present = [anchor for anchor in anchors if locate.exists(repository, anchor)]
    capabilities, recorded = list_of(feature, "capabilities"), list_of(feature, "changes")
    has_specs = bool(capabilities and openspec.capabilities)
    specified = any(requirements.current(openspec, name) for name in capabilities)
    active = [c for c in openspec.active() if c.id in recorded or set(capabilities) & {*c.deltas}]
    adding = [change for change in active if _adds_requirements(change, capabilities)]
    archived = [openspec.change(f) for f in openspec.folders if f.archived and f.id in recorded]

    if feature.status == "planned":
        if begun := archived or [change for change in active if change.tasks.done]:
            yield f"work has been done in {_ids(begun)}"
        elif present and present == anchors:
            yield "its source files exist"
    elif feature.status == "in-progress":
        if archived and not active and not any(change.tasks.open for change in archived):
            yield "all its changes are archived, with no task open"
    elif feature.status == "shipped":
        if anchors and not present:
            yield "none of its source files exists"
        if active and not archived and not specified and all(c.tasks.open for c in active):
            yield f"{_ids(active)} has open tasks, and nothing of it is archived"
        elif has_specs and not specified and not active:
            yield "today's specs have no requirement for it"
    elif feature.status == "deprecated" and adding:
        yield f"{_ids(adding)} adds requirements to it"


def _adds_requirements(change: Change, capabilities: list[str]) -> bool:
    return any(change.deltas[name].added for name in capabilities if name in change.deltas)


def _ids(changes: list[Change]) -> str:
    return joined([change.id for change in changes[-3:]])


def _older_than_code(page: Page, since: LaterCommits, most: int) -> Finding:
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
        changes.notes.append(f"[[{page_name_of(finding.path)}]]{place}: {finding.message}{outcome}")
    if doubtful := {finding.path for finding in findings if finding.rule != _MOVED}:
        changes.notes.append(
            f"Judgement is needed on {len(doubtful):,} of {counted(checked, 'page')}. "
            "Edit a page that is wrong; for one that still holds, run `hub confirm PAGE`."
        )
    else:
        changes.notes.append(f"Checked {counted(checked, 'page')}; nothing needs judgement.")
