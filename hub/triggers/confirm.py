from dataclasses import dataclass
from datetime import timedelta

from hub.changeset.changeset import Changeset
from hub.changeset.event import EachPage, Event
from hub.changeset.field_values import with_items
from hub.codebase.anchors import Anchor
from hub.markdown.values import Value
from hub.reconcile.drift.confirmations import confirmation_title
from hub.reconcile.drift.documents import describes_today
from hub.schema.fields import REFRESHED_TYPES
from hub.schema.page import Page, day_of, list_of
from hub.store.layout import is_hub_file
from hub.store.snapshot import Snapshot

_NEXT_REVIEW = timedelta(days=90)


@dataclass(frozen=True, kw_only=True)
class Confirm(Event):
    """Mark a page as checked: settle audit's findings, update its dates, accept hub's guesses."""

    example = "hub confirm large-exports-time-out"

    page: EachPage


def write(snapshot: Snapshot, event: Confirm) -> Changeset:
    if file := _document(snapshot, event.page):
        notes = [f"{file} is confirmed. The log records that, and the file is unchanged."]
        title = confirmation_title(snapshot, file)
        return Changeset(snapshot, log_title=title, is_logged=True, notes=notes)
    page = snapshot.find(event.page)
    # The log entry is the evidence of the check, even if the page's dates are already today's.
    changes = Changeset(snapshot, page.path, is_logged=True)
    changes.log_title = confirmation_title(snapshot, page.title)
    guesses: list[Value] = [*list_of(page, "inferred_features")]
    document = with_items(changes.document(page.path), "features", guesses)
    values: dict[str, Value | None] = {"last_updated": str(snapshot.today)}
    values |= {"inferred_features": None, "inferred": None}
    if page.type in REFRESHED_TYPES or "last_refreshed" in page.meta:
        values["last_refreshed"] = str(snapshot.today)
    if (review := day_of(page, "review_by")) and review <= snapshot.today:
        values["review_by"] = str(snapshot.today + _NEXT_REVIEW)
        changes.notes.append(f"Its next review is due on {values['review_by']}.")
    if (status := _next_status(page)) in snapshot.schema.type(page.type).statuses:
        values["status"] = status
    changes.save(document.with_values(values))
    return changes


def _document(snapshot: Snapshot, name: str) -> str:
    """The path, if it names a document of the project that is no page, such as an agent file."""
    path = Anchor.parse(name).path
    is_outside = not is_hub_file(snapshot.location, path)
    return path if is_outside and describes_today(path) and snapshot.project_has(path) else ""


def _next_status(page: Page) -> str:
    has_features = list_of(page, "features") or list_of(page, "inferred_features")
    if (page.type, page.status) == ("feedback", "new") and has_features:
        return "triaged"
    return "current" if page.status == "stale" else ""
