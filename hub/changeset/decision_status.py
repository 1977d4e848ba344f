"""Accepting and rejecting decisions, and the effects of that on other pages."""

from hub.changeset.changeset import Changeset
from hub.errors import InputError, SealedError
from hub.markdown.document import Document
from hub.markdown.escape import prose
from hub.markdown.links import wikilink
from hub.schema.page import Page, list_of
from hub.schema.seals import decision_seal
from hub.store.snapshot import Snapshot


def seal_of(document: Document, page: Page) -> str:
    return decision_seal(document, list_of(page, "alternatives"), list_of(page, "supersedes"))


def decide(snapshot: Snapshot, reference: str, status: str, why: str) -> Changeset:
    """Set a decision's status and apply the effects, for `hub accept` and `hub reject`."""
    page = snapshot.find(reference, "decision")
    changes = Changeset(snapshot, page.path)
    if page.status != status:
        if page.status == "superseded":
            raise SealedError(f"{page.name} is superseded. Record a new decision instead.")
        document = changes.document(page.path).with_values({"status": status})
        changes.save(document.with_section(f"Why it was {status}", prose(why)) if why else document)
    apply_decision_status(changes, page.path)
    return changes


def apply_decision_status(changes: Changeset, path: str) -> None:
    """Apply the effects of a decision's status. Do nothing for a page of another type.

    Accepting seals the decision, supersedes what it replaces, and answers its questions. Rejecting
    unlinks those questions.
    """
    snapshot, page = changes.snapshot, changes.page(path)
    if page.type != "decision":
        return
    waiting = snapshot.linking_to(page, "answered_by", only_open=True)
    if page.status == "rejected":
        for question in waiting:
            changes.set(question.path, {"answered_by": None})
    if page.status != "accepted":
        return
    if "seal" not in page.meta:
        changes.set(path, {"seal": seal_of(changes.document(path), page)})
    for older in snapshot.targets(page, "supersedes"):
        check_can_supersede(snapshot, older, page.path)
        if older.status != "superseded" or not snapshot.targets(older, "superseded_by"):
            changes.set(older.path, {"status": "superseded", "superseded_by": wikilink(page.name)})
            changes.notes.append(f"[[{older.name}]] is now superseded.")
    for question in waiting:
        mark_answered(changes, question, page.name)


def mark_answered(changes: Changeset, question: Page, decision: str) -> None:
    if changes.page(question.path).status != "answered":
        changes.notes.append(f"[[{question.name}]] is now answered.")
    changes.set(question.path, {"status": "answered", "answered_by": wikilink(decision)})


def check_can_supersede(snapshot: Snapshot, older: Page, newer_path: str) -> None:
    if older.path == newer_path:
        raise InputError("A decision cannot supersede itself. Give the new one its own title.")
    successors = [p for p in snapshot.targets(older, "superseded_by") if p.path != newer_path]
    if successors:
        raise InputError(
            f"{older.name} is already superseded by {successors[0].name}. Supersede that one."
        )
