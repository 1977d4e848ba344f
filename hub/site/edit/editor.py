"""Answers the requests that the site's own pages post. A write happens once, and can be undone."""

import json
import secrets
import threading
from collections.abc import Sequence
from hashlib import sha256
from http import HTTPStatus
from typing import Any, NamedTuple

from hub.changeset.result import Result
from hub.dispatch.dispatcher import dispatch
from hub.dispatch.undo import undo
from hub.errors import ConflictError, HubError, InputError, NotFoundError
from hub.site.edit import page_events, paste, triage_card, wording
from hub.site.edit.posted import Posted
from hub.store import journal
from hub.store.location import Location

Answer = dict[str, Any]

_REMEMBERED = 100


class Write(NamedTuple):
    """A write that was made through the site."""

    id: str  # of its record in the journal
    summary: str
    page: str  # the path of the first page that it changed


class Editor:
    def __init__(self, location: Location) -> None:
        self.token = secrets.token_urlsafe(32)
        self._location = location
        self._lock = threading.Lock()
        self._answers: dict[bytes, Answer] = {}
        self._writes: dict[str, Write] = {}

    def undoable(self) -> Write | None:
        """The hub's last write, if it was made here. The site never undoes an agent's work."""
        record = journal.last_record(self._location) if self._writes else None
        return self._writes.get(record.id) if record else None

    def answer(self, action: str, body: bytes) -> tuple[HTTPStatus, Answer]:
        try:
            return HTTPStatus.OK, self._answer(action, body)
        except HubError as error:
            is_conflict = isinstance(error, ConflictError)
            status = HTTPStatus.CONFLICT if is_conflict else HTTPStatus.BAD_REQUEST
            return status, {"error": wording.for_the_site(str(error)), "code": error.code}

    def _answer(self, action: str, body: bytes) -> Answer:
        try:
            posted = Posted(json.loads(body))
        except (ValueError, RecursionError):
            raise InputError("The request is not JSON. Reload the page.") from None
        if action == "preview":
            return paste.preview(self._location, posted)
        if action == "card":
            return triage_card.card(self._location, posted.text("page"), posted.texts("candidates"))
        if action == "rank":
            return triage_card.rank(self._location, posted.texts("pages"))
        # A page puts a new random `attempt` in each request, so the same bytes are a repeat.
        key = sha256(action.encode() + body).digest()
        with self._lock:
            if key not in self._answers:
                answer = self._write(action, posted)
                self._answers = dict([*self._answers.items(), (key, answer)][-_REMEMBERED:])
            return self._answers[key]

    def _write(self, action: str, posted: Posted) -> Answer:
        if action == "change":
            changes = page_events.read_changes(posted)
            results = dispatch(self._location, page_events.tasks(changes))
            answer = self._done(page_events.summary(changes, results), results)
            return answer | {"notes": wording.side_effects(self._location, results)}
        if action == "keep":
            results = paste.keep(self._location, posted)
            return self._done(paste.summary(results), results) | {"next": paste.next_step(results)}
        if action == "undo":
            return self._undo(posted.text("id"))
        raise NotFoundError(f"There is no action '{action}'. Reload the page.")

    def _done(self, summary: str, results: Sequence[Result]) -> Answer:
        changed = {change.path for result in results for change in result.changed}
        page = next((result.page.path for result in results if result.page), "")
        record = journal.last_record(self._location)
        # Another process may have written since the lock was released.
        if changed and record and changed <= {reversal.path for reversal in record.reversals}:
            self._writes[record.id] = Write(record.id, summary, page)
        return self._report(summary, page) | {"changed": bool(changed)}

    def _undo(self, id: str) -> Answer:
        if id not in self._writes:
            raise ConflictError("There is nothing here to undo. Older changes are in git.")
        undo(self._location, only=id)
        write = self._writes.pop(id)
        return self._report(f"Undone: {write.summary}", write.page)

    def _report(self, summary: str, page: str) -> Answer:
        last = self.undoable()
        return {"summary": summary, "page": page, "undo": last._asdict() if last else None}
