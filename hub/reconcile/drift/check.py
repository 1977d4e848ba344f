"""The findings on some documents: stale names, and rules that the code has moved away from."""

from collections.abc import Collection, Mapping, Sequence

from hub.codebase.repository import Repository
from hub.findings import Finding
from hub.markdown.document import Document
from hub.reconcile.drift.claims import claims
from hub.reconcile.drift.displaced import displaced
from hub.reconcile.drift.documents import states_rules
from hub.reconcile.drift.stale import stale_names
from hub.reconcile.drift.written import Versions


def check_documents(
    repository: Repository,
    documents: Sequence[Document],
    scopes: Mapping[str, Mapping[str, int]] | None = None,
    left_out: Sequence[str] = (),
    confirmed: Mapping[str, Collection[str]] | None = None,
) -> list[Finding]:
    """`scopes` has, for each rule or decision of a hub, the paths it applies to and their lines."""
    if not repository.head:
        return []
    scopes = scopes or {}
    claimed = {
        document: claims(document, examples=bool(repository.since)) for document in documents
    }
    stale = stale_names(repository, claimed, left_out, confirmed)
    rules = [
        (document, scopes.get(document.path, {}), claimed[document])
        for document in documents
        if document.path in scopes or states_rules(document.path)
    ]
    versions = Versions(repository, [document for document, *_ in rules], confirmed or {})
    findings = [*(name.finding() for name in stale), *displaced(repository, versions, rules)]
    return sorted(findings, key=lambda finding: (finding.file, finding.line))
