"""Checks a hub's pages for stale names and displaced rules, and caches what it finds."""

import hashlib
import posixpath
from collections.abc import Collection, Sequence
from dataclasses import asdict, replace
from typing import TYPE_CHECKING

from hub.codebase.repository import Repository
from hub.findings import Finding
from hub.reconcile.drift.confirmations import confirmation_lines, confirmed_commits
from hub.reconcile.missing_code import SOURCE_KEYS
from hub.schema.page import Page, is_retired, list_of
from hub.store.project_folders import non_code_folders
from hub.store.snapshot import Snapshot

if TYPE_CHECKING:
    from hub.markdown.document import Document

# These record what was said or decided at the time, so they may name what is gone.
RECORDS = ("feedback", "bug", "vision", "decision", "person")
# These name what is still to come, or what a change takes away.
_PLANS = ("implementation", "handoff", "milestone")
_IN_FORCE = {"decision": "accepted", "rule": "active"}


def is_binding(page: Page) -> bool:
    """Whether the page is an accepted decision or an active rule."""
    return _IN_FORCE.get(page.type) == page.status and not is_retired(page)


def checked_paths(snapshot: Snapshot) -> set[str]:
    """The pages whose prose describes the product as it is today."""
    paths = snapshot.paths(only_open=True, not_type=(*RECORDS, *_PLANS, "feature"))
    paths |= snapshot.paths("feature", retired=False, not_status=("deprecated", "planned"))
    return paths | snapshot.paths("decision", retired=False, status="accepted")


def checked_pages(snapshot: Snapshot) -> list[Page]:
    return snapshot.pages(path=checked_paths(snapshot), order="path")


def drift_of(
    snapshot: Snapshot,
    repository: Repository,
    pages: Sequence[Page],
    files: Sequence[str] = (),
    named: Collection[str] = (),
) -> list[Finding]:
    """The findings on these pages, and on other files of the project. Paths start at the hub."""
    from hub.markdown.document import Document
    from hub.reconcile.drift.check import check_documents
    from hub.reconcile.drift.documents import read_documents

    hub = snapshot.location.folder
    by_file = {f"{hub}/{page.path}": page for page in pages}
    texts = {file: _text(snapshot, page) for file, page in by_file.items()}
    documents = [Document(text, file) for file, text in texts.items() if text]
    scopes = {d.path: _scope(by_file[d.path], d) for d in documents if is_binding(by_file[d.path])}
    documents += read_documents(repository, files, named)
    if not documents:
        return []
    commits = confirmed_commits(snapshot, repository)
    confirmed = commits | {
        file: [commit for name in snapshot.link_keys(page) for commit in commits.get(name, ())]
        for file, page in by_file.items()
        if commits and texts[file]
    }
    found = check_documents(repository, documents, scopes, non_code_folders(snapshot), confirmed)
    return [
        _for_hub(
            finding, posixpath.relpath(f"/{finding.file}", f"/{hub}"), by_file.get(finding.file)
        )
        for finding in found
    ]


def cached_drift(
    snapshot: Snapshot, repository: Repository, paths: Collection[str], memo: str, code: str
) -> list[Finding]:
    """`drift_of` some pages. Each is checked again when it changes, or the state of the `code`."""
    version = hashlib.sha256(ascii([code, confirmation_lines(snapshot)]).encode()).hexdigest()
    kept = snapshot.cache.recall(memo, version) or {"digests": {}, "findings": []}
    digests = {
        path: digest.hex()[:16] for path, digest in snapshot.digests().items() if path in paths
    }
    if changed := {path: now for path, now in digests.items() if kept["digests"].get(path) != now}:
        fresh = drift_of(snapshot, repository, snapshot.pages(path=changed, order="path"))
        same = [finding for finding in kept["findings"] if finding["path"] not in changed]
        kept = {"digests": kept["digests"] | changed, "findings": [*same, *map(asdict, fresh)]}
        snapshot.cache.keep(memo, kept, version)
    findings = (Finding(**finding) for finding in kept["findings"] if finding["path"] in paths)
    return sorted(findings, key=lambda finding: (finding.path, finding.line))


def _text(snapshot: Snapshot, page: Page) -> str:
    """The page's text, or nothing if it can name no code. That spares most pages a parse."""
    from hub.markdown.view_markers import without_views
    from hub.reconcile.drift.documents import readable

    text = readable(snapshot.peek(page.path) or b"")
    own = without_views(text)
    has_scope = is_binding(page) and any(key in page.meta for key in SOURCE_KEYS)
    return text if has_scope or any(mark in own for mark in ("`", "~~~", "](", "]: ")) else ""


def _scope(page: Page, document: "Document") -> dict[str, int]:
    return {entry: document.line_of_key(key) for key in SOURCE_KEYS for entry in list_of(page, key)}


def _for_hub(finding: Finding, path: str, page: Page | None) -> Finding:
    fix = finding.fix
    if page and is_binding(page):
        scope = [key for key in SOURCE_KEYS if finding.target in list_of(page, key)]
        fix = "Supersede the decision." if page.type == "decision" else "Edit or retire the rule."
        fix = f"Correct it with `hub set {page.name} {scope[0]}=…`." if scope else fix
    confirm = f"If it still holds, run `hub confirm {page.name if page else finding.file}`."
    return replace(finding, path=path, fix=f"{fix} {confirm}")
