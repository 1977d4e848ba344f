"""`hub init --scan`: writes a page for each of OpenSpec's specs, or else for each proposal."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import PurePosixPath

from hub.changeset.changeset import Changeset
from hub.changeset.event import PageEvent
from hub.changeset.new_page import Values, make_page, pages_titled
from hub.changeset.result import Result
from hub.codebase.documents import list_documents
from hub.codebase.repository import Repository
from hub.common.phrases import counted, joined
from hub.dispatch.dispatcher import Task, dispatch
from hub.markdown.escape import literal, shorten
from hub.openspec.reader import OpenSpec
from hub.openspec.root import find_root
from hub.openspec.titles import first_sentence
from hub.reconcile.architecture import refresh_architecture
from hub.reconcile.backfill import backfill
from hub.reconcile.changes import ProjectChanges
from hub.reconcile.features import Features
from hub.schema.page import Page
from hub.search.document_index import project_documents
from hub.setup.proposals import Proposal, proposals
from hub.store.ledger import Ledger
from hub.store.location import SCHEMA, Location
from hub.store.project_folders import non_code_folders, project_link, read_openspec
from hub.store.snapshot import Snapshot

_NONE_FOUND = "The README and the documents name no feature."


def scan(location: Location, *, dry_run: bool) -> Result:
    """Write the pages. Paths in the result start at the project's root, as in `init`."""
    if location.read(SCHEMA) is None:
        return _preview(location)
    result = dispatch(location, [Task("scan", _write)], dry_run=dry_run)[0]
    folder = PurePosixPath(location.folder)
    return replace(result, changed=[replace(c, path=str(folder / c.path)) for c in result.changed])


def _preview(location: Location) -> Result:
    """The result of a dry run, where there is no hub yet to write to."""
    project = location.project
    openspec = OpenSpec(project, find_root(project) or "openspec")
    titles = [spec.title for spec in map(openspec.spec, openspec.capabilities) if spec] or [
        proposal.title for proposal in proposals(Repository(project), list_documents(project), [])
    ]
    note = f"It would propose {counted(len(titles), 'feature')}: {joined(titles)}."
    return Result(
        trigger="scan", notes=[note if titles else _NONE_FOUND], details={"proposed": titles}
    )


def _write(snapshot: Snapshot) -> Iterator[Changeset]:
    changes = Changeset(snapshot)
    before = snapshot.paths("feature")
    (_from_specs if read_openspec(snapshot).capabilities else _from_documents)(changes)
    made = [changes.page(path).title for path in changes.files if path not in before]
    changes.subject, changes.log_title, changes.details["proposed"] = "", "Proposed features", made
    yield changes
    for page in snapshot.pages("architecture") if made else ():
        changes = Changeset(snapshot, log_title="The features in each component")
        refresh_architecture(changes, page.path)
        changes.subject = ""
        yield changes


def _from_specs(changes: Changeset) -> None:
    """Make the features that specs lack. The ledger and the drafts are left to `hub archive`."""
    project, ledger = ProjectChanges(changes.snapshot), Ledger(changes.snapshot)
    openspec, features = project.openspec, Features(changes, project)
    missing = [name for name in openspec.capabilities if not features.existing(name)]
    earlier = [each for each in openspec.changes() if each.archived and ledger.predates_hub(each)]
    if missing:
        backfill(changes, project, earlier, lambda: None, missing)


def _from_documents(changes: Changeset) -> None:
    snapshot = changes.snapshot
    repository = Repository(snapshot.location.project)
    found = proposals(repository, project_documents(snapshot), non_code_folders(snapshot))
    # A page that was renamed or retired still names its document, and is not proposed again.
    known = list(snapshot.values("imported_from", "feature").values())
    made = [
        _make(changes, proposal)
        for proposal in found
        if not pages_titled(changes, "feature", PageEvent(title=proposal.title))
        and not (proposal.has_document and proposal.documents[0] in known)
    ]
    if made:
        changes.notes.append(
            f"Proposed {counted(len(made), 'feature')}, with `trust: inferred`: {joined(made)}. "
            "Correct them, and `hub retire` any that is not a feature."
        )
    elif not found:
        changes.notes.append(_NONE_FOUND)


def _make(changes: Changeset, proposal: Proposal) -> str:
    """Make the proposal's page, and return its title."""
    snapshot = changes.snapshot
    kind = snapshot.schema.type("feature")
    text = "" if proposal.text == proposal.title else proposal.text
    event = PageEvent(
        title=proposal.title,
        summary=shorten(first_sentence(text), 160),
        trust="inferred",
        status=proposal.status if proposal.status in kind.statuses else "",
    )
    values: Values = {
        "code": [*proposal.code],
        "inferred": ["status", "code"] if proposal.code else ["status"],
        "imported_from": proposal.documents[0],
    }
    # Only the folder of the page matters to a link.
    page = Page("", f"{kind.place}/new.md", "feature", "", "", {})
    links = [link for path in proposal.documents if (link := project_link(snapshot, page, path))]
    body = f"{literal(text)}\n\nDescribed in {joined(links)}." if links else literal(text)
    make_page(changes, "feature", event, values, {"text": body.strip()})
    return proposal.title
