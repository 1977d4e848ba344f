"""What no writer may do, checked once, here."""

from hub.changeset.changeset import Changeset
from hub.changeset.decision_status import seal_of
from hub.errors import ConflictError, InputError, SealedError
from hub.markdown.document import Document
from hub.schema.page import SEALED, Page, is_sealed
from hub.schema.parse_page import Reading, interpret, read_page
from hub.store.draft import Draft
from hub.store.layout import RAW, is_page


def check(draft: Draft, changes: Changeset) -> None:
    for path, data in changes.files.items():
        origin = changes.moved.get(path, path)
        before = draft.read(origin)
        guarded = before not in (None, data) and path not in changes.unsealed
        if guarded and path.startswith(f"{RAW}/"):
            raise SealedError(f"{path} is a raw input, and those are never changed.")
        if path != origin and draft.read(path) is not None:
            raise ConflictError(f"{path} already exists. Choose another name.")
        if is_page(path) and data is not None and path not in changes.unchecked:
            document = Document.read(data, path)
            new = interpret(document, draft.schema)
            old = None if before is None else read_page(path, before, draft.schema)
            _check_no_new_problem(old, new)
            if guarded and old and is_sealed(old.page):
                _check_seal(draft.document(origin), old.page, document, new.page)


def _check_no_new_problem(old: Reading | None, new: Reading) -> None:
    """A page that was faulty can still be worked on, but never made worse."""
    known = {(problem.rule, problem.key) for problem in old.problems} if old else set()
    for problem in new.problems:
        if (problem.rule, problem.key) not in known:
            raise InputError(f"That would break {new.page.path}: {problem.message.rstrip('.')}.")


def _check_seal(was: Document, old: Page, now: Document, new: Page) -> None:
    reopened = new.status != old.status and new.status not in SEALED and old.status in SEALED
    if reopened or new.type != old.type or seal_of(was, old) != seal_of(now, new):
        raise SealedError(
            f"{old.name} is {old.status}, and so sealed. Record a new decision with "
            f"`--supersedes {old.name}`. For a typo, edit the file and run `hub reseal`."
        )
