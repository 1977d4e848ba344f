"""When a page was last looked at, and when it should be again."""

from datetime import date
from typing import NamedTuple

from hub.schema.model import Schema
from hub.schema.page import Page, day_of, is_retired

_REVIEWED = ("risk", "open-question", "architecture")


def last_checked(page: Page) -> date | None:
    return day_of(page, "last_refreshed", "last_updated", "created")


class Staleness(NamedTuple):
    key: str  # the frontmatter key that shows it
    reason: str


def staleness(page: Page, schema: Schema, today: date) -> Staleness | None:
    """Why a page is overdue for a look, if it is."""
    is_verified = (page.type, page.status) == ("implementation", "verified")
    if is_retired(page) or not (is_verified or schema.is_open(page)):
        return None
    if "review_by" in page.meta and (due := day_of(page, "review_by")) and due < today:
        return Staleness("review_by", f"its review was due on {due}")
    settings, key = schema.settings, "last_updated"
    if page.type == "milestone":
        due = day_of(page, "target_date")
        late = due and due < today
        return Staleness("target_date", f"it was due on {due}, and is still open") if late else None
    if page.type in _REVIEWED:
        if page.status == "stale":
            return Staleness("status", "it is marked stale")
        horizon, verb = settings.refresh_days, "refreshed"
        key = "last_refreshed" if "last_refreshed" in page.meta else key
    elif page.status == "in-progress":
        horizon, verb = settings.work_days, "touched"
    elif (is_verified or page.type == "note") and "review_by" not in page.meta:
        horizon, verb = settings.note_days, "checked"
    else:
        return None
    days = (today - (day_of(page, key) or today)).days
    state = "it is in progress, and" if verb == "touched" else "it"
    return Staleness(key, f"{state} was last {verb} {days:,} days ago") if days > horizon else None
