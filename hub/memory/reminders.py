"""Which risks and questions are due for review, and what has happened around them since."""

from datetime import date
from typing import Any

from hub.changeset.changeset import Changeset
from hub.common.phrases import counted, days_from, some_of
from hub.schema.page import Page, day_of, gravest_first, newest_first
from hub.schema.staleness import last_checked, staleness
from hub.store.snapshot import FEATURE_KEYS, Snapshot
from hub.views.relations import concerning

_MOST_NEWS = 6


def list_reviews(changes: Changeset, type: str) -> None:
    snapshot = changes.snapshot
    noun = type.removeprefix("open-")
    pages = gravest_first(snapshot.pages(type, only_open=True))
    due: list[dict[str, Any]] = []
    for page in pages:
        checked = last_checked(page) or date.min
        news = _news(snapshot, page, checked)
        if news or staleness(page, snapshot.schema, snapshot.today):
            due.append({"name": page.name, "since": [other.name for other in news]})
            changes.notes.append(_sentence(snapshot, page, news))
    changes.details["due"] = due
    if due:
        changes.notes.append(f"Where a {noun} still holds as written, run `hub confirm PAGE`.")
    else:
        changes.notes.append(f"No review is due among {counted(len(pages), f'open {noun}')}.")


def _news(snapshot: Snapshot, page: Page, since: date) -> list[Page]:
    """Its features, and the pages about them, that changed after that day."""
    features = snapshot.targets(page, *FEATURE_KEYS)
    about, _ = concerning(snapshot, features)
    others = (other for other in [*features, *newest_first(about)] if other.type != page.type)
    return [other for other in others if (day_of(other, "last_updated") or date.min) > since]


def _sentence(snapshot: Snapshot, page: Page, news: list[Page]) -> str:
    checked = last_checked(page)
    when = f"last reviewed {days_from(snapshot.today, checked)}" if checked else "never reviewed"
    shown = [f"{other.type} [[{other.name}]] ({other.status})" for other in news]
    since = f" Changed since: {some_of(shown, _MOST_NEWS)}." if news else ""
    return f"[[{page.name}]] was {when}.{since}"
