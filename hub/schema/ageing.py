"""When a page was last looked at, and when it should be again."""

from datetime import date, timedelta

from hub.schema.model import Settings
from hub.schema.page import Page, day_of


def last_checked(page: Page) -> date | None:
    return day_of(page, "last_refreshed", "last_updated", "created")


def review_due(page: Page, settings: Settings) -> date:
    """The day on which a risk, a question or the architecture needs a fresh look."""
    checked = last_checked(page)
    if checked is None:
        return date.min
    horizon = checked + timedelta(days=min(settings.refresh_days, (date.max - checked).days))
    return min(horizon, day_of(page, "review_by") or date.max)
