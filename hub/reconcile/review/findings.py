"""The lines that the work makes wrong. These are audit's checks, on the history since the base."""

import posixpath
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hub.codebase.anchors import Anchor
from hub.codebase.documents import documents_among
from hub.codebase.git import read_blobs
from hub.codebase.work import Work
from hub.findings import WARNING, Finding
from hub.reconcile.drift.check import check_documents
from hub.reconcile.drift.documents import describes_today, guides, read_documents, readable
from hub.reconcile.drift.pages import checked_pages, drift_of, is_binding
from hub.reconcile.missing_code import Drift, missing_sources, pages_with_sources
from hub.reconcile.review.forbidden import forbidden_text
from hub.reconcile.review.suspects import suspects
from hub.schema.page import Page, list_of
from hub.store.layout import is_hub_file
from hub.store.project_folders import non_code_folders
from hub.store.snapshot import Snapshot


class Checked(NamedTuple):
    pages: int
    documents: int
    findings: list[Finding]


def check_work(work: Work, snapshot: Snapshot | None, texts: dict[str, str]) -> Checked:
    """`texts` are those of `document_texts`. With no hub, nothing is forbidden."""
    if snapshot is None:
        documents = read_documents(work, suspects(work, texts, ()))
        return Checked(0, len(texts), check_documents(work, documents))
    pages = {f"{snapshot.location.folder}/{page.path}": page for page in checked_pages(snapshot)}
    page_texts = {file: readable(snapshot.peek(page.path) or b"") for file, page in pages.items()}
    named = set(suspects(work, texts | page_texts, non_code_folders(snapshot)))
    gone = [path for path in work.changed if not work.has_file(path)]
    at_risk = [page for file, page in pages.items() if file in named or _governs(page, gone)]
    stale = drift_of(snapshot, work, at_risk, sorted(named.intersection(texts)))
    stale += _lost_sources(snapshot, work)
    forbidden = forbidden_text(snapshot, work, list(filter(work.has_file, work.changed)))
    stale.sort(key=lambda finding: (finding.file, finding.line))
    return Checked(len(pages), len(texts), [*forbidden, *stale])


def document_texts(work: Work, snapshot: Snapshot | None) -> dict[str, str]:
    """The project's documents that describe today's code, by path."""
    globs = snapshot.schema.settings.documents if snapshot else None
    files = [f for f in work.files if not (snapshot and is_hub_file(snapshot.location, f))]
    listed = documents_among(work.project, list(filter(describes_today, files)), globs)
    paths = {document.path for document in listed if not document.is_archived}
    if globs is None:
        paths.update(guides(files))
    return {path: readable(data) for path, data in work.contents(sorted(paths))}


def _governs(page: Page, paths: Sequence[str]) -> bool:
    scope = map(Anchor.parse, list_of(page, "applies_to"))
    return any(anchor.covers(path) for anchor in scope for path in paths)


def _lost_sources(snapshot: Snapshot, work: Work) -> Iterator[Finding]:
    """The entries of `code` that the work broke. For a rule, that is `displaced-rule`."""
    for page in pages_with_sources(snapshot):
        for drift in missing_sources(work, page):
            is_displaced = is_binding(page) and not Anchor.parse(drift.entry).symbol
            if not is_displaced and _was_there(work, Anchor.parse(drift.entry)):
                yield _source_finding(snapshot, page, drift)


def _was_there(work: Work, anchor: Anchor) -> bool:
    names = [f"{work.since}:./{path}" for path in work.changed if anchor.covers(path)]
    symbol = anchor.symbol.partition("(")[0].rpartition(".")[2].encode()
    blobs = read_blobs(work.project, names if work.since else [])
    return any(symbol in data for data in blobs.values())


def _source_finding(snapshot: Snapshot, page: Page, drift: Drift) -> Finding:
    line = snapshot.document(page.path).line_of_key(drift.key)
    fix = (
        "Run `hub audit`, which corrects it." if drift.moved_to else "Correct or remove the entry."
    )
    file = posixpath.join(snapshot.location.folder, page.path)
    message = drift.message
    return Finding("missing-source", WARNING, page.path, line, drift.entry, message, fix, file=file)
