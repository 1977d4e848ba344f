"""When a page was last checked, and whether it is stale."""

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
    """Why the page is overdue for a check. None if it is not."""
    is_verified = (page.type, page.status) == ("implementation", "verified")
    if is_retired(page) or not (is_verified or schema.is_open(page)):
        return None
    if (review := day_of(page, "review_by")) and review < today:
        return Staleness("review_by", f"its review was due on {review}")
    settings = schema.settings
    if page.type == "milestone":
        due = day_of(page, "target_date")
        if due and due < today:
            return Staleness("target_date", f"it was due on {due}, and is still open")
    elif page.type in _REVIEWED:
        if page.status == "stale":
            return Staleness("status", "it is marked stale")
        key = "last_refreshed" if "last_refreshed" in page.meta else "last_updated"
        return _overdue(page, key, settings.refresh_days, today, "it was last refreshed")
    elif page.status == "in-progress":
        what = "it is in progress, and was last touched"
        return _overdue(page, "last_updated", settings.work_days, today, what)
    elif (is_verified or page.type == "note") and "review_by" not in page.meta:
        return _overdue(page, "last_updated", settings.note_days, today, "it was last checked")
    return None


def _overdue(page: Page, key: str, most_days: int, today: date, what: str) -> Staleness | None:
    days = (today - (day_of(page, key) or today)).days
    return Staleness(key, f"{what} {days:,} days ago") if days > most_days else None
