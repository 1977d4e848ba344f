"""The events that the site sends about a page: accept, reject, set, confirm and triage.

Each comes with the version of the page that the person saw, and runs only on that version.
"""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from hub.changeset.changeset import Written
from hub.changeset.result import Result
from hub.common.names import page_name_of
from hub.common.phrases import counted
from hub.dispatch.dispatcher import Task
from hub.dispatch.registry import writer_for
from hub.errors import ConflictError, InputError
from hub.markdown.escape import shorten
from hub.site.edit.posted import Posted
from hub.store.catalog import digest
from hub.store.snapshot import Snapshot
from hub.triggers.accept import Accept
from hub.triggers.confirm import Confirm
from hub.triggers.reject import Reject
from hub.triggers.set import Set
from hub.triggers.triage import Triage

_SETTABLE = ("status", "severity", "readiness")
_VERBS = {"accept": "Accepted", "reject": "Rejected", "confirm": "Confirmed", "triage": "Triaged"}


class PageChange(NamedTuple):
    event: Accept | Reject | Set | Confirm | Triage
    version: str  # the digest of the page's file, in hex


def read_changes(posted: Posted) -> list[PageChange]:
    changes = [PageChange(_event(one), one.text("version")) for one in posted.objects("changes")]
    if not changes:
        raise InputError("Nothing differs from what is saved. Choose another value first.")
    return changes


def tasks(changes: Sequence[PageChange]) -> list[Task]:
    """One transaction. A page is checked before its first event, which the later ones build on."""
    first = {change.event.page: change for change in reversed(changes)}
    return [
        Task(change.event.trigger, partial(_write, change, change is first[change.event.page]))
        for change in changes
    ]


def summary(changes: Sequence[PageChange], results: Sequence[Result]) -> str:
    """A sentence that says what was done."""
    event, page = changes[0].event, results[0].page
    if (pages := len({change.event.page for change in changes})) > 1:
        return f"Changed {counted(pages, 'page')}."
    title = f"“{shorten(page.title if page else event.page, 50)}”"
    if not isinstance(event, Set):
        return f"{_VERBS[event.trigger]} {title}."
    values = (
        f"{key.replace('.', ' for ', 1)} {value.replace('-', ' ') or 'removed'}"
        for key, value in event.values.items()
    )
    return f"Changed {title}: {', '.join(values)}."


def _event(posted: Posted) -> Accept | Reject | Set | Confirm | Triage:
    page, why = posted.text("page"), posted.text("why").strip()
    match trigger := posted.text("trigger"):
        case "accept":
            return Accept(page=page, why=why)
        case "reject" if not why:
            raise InputError("Give a reason. It is what the next person to propose this will read.")
        case "reject":
            return Reject(page=page, why=why)
        case "confirm":
            return Confirm(page=page)
        case "triage":
            features = posted.texts("features")
            return Triage(page=page, features=features, none=not features)
        case "set":
            values = posted.mapping("values")
            if any(key.partition(".")[0] not in _SETTABLE for key in values):
                raise InputError("The site sets only a status, a severity or a readiness.")
            return Set(page=page, values=values)
    raise InputError(f"The site does not send the event '{trigger}'.")


def _write(change: PageChange, is_checked: bool, snapshot: Snapshot) -> Written:
    path = change.event.page
    if is_checked:
        page = snapshot.at(path)
        if page is None:
            raise ConflictError(f"{page_name_of(path)} was moved or removed, so nothing was saved.")
        # The commit fails if a file that was read has changed, so no edit can slip in after this.
        if digest(snapshot.read(path) or b"").hex() != change.version:
            raise ConflictError(
                f"“{shorten(page.title, 50)}” changed after you opened it, so nothing was saved. "
                "Read it as it is now, then try again."
            )
    return writer_for(change.event)(snapshot, change.event.checked())
