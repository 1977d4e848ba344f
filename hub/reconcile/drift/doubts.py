"""Which accepted decisions and active rules the code casts doubt on. Hooks call this."""

from collections.abc import Iterable

from hub.codebase.repository import Repository
from hub.reconcile.drift.pages import cached_drift, is_binding
from hub.reconcile.drift.removal import UNCOMMITTED
from hub.schema.page import Page
from hub.store.snapshot import Snapshot


def doubts(snapshot: Snapshot, pages: Iterable[Page]) -> dict[str, str]:
    """A sentence of evidence for each doubted page, by its path.

    Only commits count: work in progress is no reason for doubt, and would empty the cache at
    every edit.
    """
    paths = {page.path for page in pages if is_binding(page)}
    repository = Repository(snapshot.location.project)
    if not paths or not repository.head:
        return {}
    findings = cached_drift(snapshot, repository, paths, "doubts", repository.version)
    committed = (finding for finding in findings if UNCOMMITTED not in finding.message)
    return {finding.path: finding.message for finding in reversed(list(committed))}
