"""The reminders of `hub refresh`: risks and questions due for review, and news of a vision."""

from datetime import date
from typing import Any

from hub.changeset.changeset import Changeset
from hub.common.phrases import counted, days_from, some_of
from hub.markdown.escape import shorten
from hub.schema.page import Page, day_of, gravest_first, is_retired, newest_first, text_of
from hub.schema.staleness import last_checked, staleness
from hub.store.snapshot import FEATURE_KEYS, Snapshot
from hub.views.relations import pages_about

_MOST_NEWS = 6
_MOST_FEEDBACK = 15


def list_reviews(changes: Changeset, type: str) -> None:
    """Adds a note for each open page of the type that is stale, or whose features have news."""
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
    """Returns the page's features, and the pages about them, that changed after that day."""
    features = snapshot.targets(page, *FEATURE_KEYS)
    about, _ = pages_about(snapshot, features)
    others = (other for other in [*features, *newest_first(about)] if other.type != page.type)
    return [other for other in others if (day_of(other, "last_updated") or date.min) > since]


def _sentence(snapshot: Snapshot, page: Page, news: list[Page]) -> str:
    checked = last_checked(page)
    when = f"last reviewed {days_from(snapshot.today, checked)}" if checked else "never reviewed"
    shown = [f"{other.type} [[{other.name}]] ({other.status})" for other in news]
    since = f" Changed since: {some_of(shown, _MOST_NEWS)}." if news else ""
    return f"[[{page.name}]] was {when}.{since}"


def list_vision_news(changes: Changeset, path: str) -> None:
    """Adds notes on a vision's features, and on the feedback received since it was written."""
    snapshot, vision = changes.snapshot, changes.page(path)
    written = day_of(vision, "date", "last_updated") or date.min
    named = (snapshot.linked(link.target) for link in changes.document(path).links)
    linked = {p.path: p for p in [*named, *snapshot.linking_to(vision)] if p and not is_retired(p)}
    features = [page for page in linked.values() if page.type == "feature"]
    related = {page.path: page for page in pages_about(snapshot, features, "feedback")[0]} | linked
    feedback = newest_first(
        page
        for page in related.values()
        if page.type == "feedback" and (day_of(page, "date", "last_updated") or written) >= written
    )
    changes.details["features"] = [page.name for page in features]
    changes.details["feedback"] = [page.name for page in feedback]
    changes.notes += map(_line, [*features, *feedback[:_MOST_FEEDBACK]])
    if feedback[_MOST_FEEDBACK:]:
        changes.notes.append(f"… and {len(feedback) - _MOST_FEEDBACK:,} more: --json names them.")
    if not features and not feedback:
        changes.notes.append(
            f"Nothing is linked to it yet: `hub set {vision.name} features+=NAME`."
        )
    elif features and snapshot.is_open(vision) and all(f.status == "shipped" for f in features):
        changes.notes.append(
            f"All its features have shipped: `hub set {vision.name} status=realized`?"
        )


def _line(page: Page) -> str:
    state = ", ".join(filter(None, (text_of(page, "sentiment"), page.status)))
    return f"{page.type} [[{page.name}]] ({state}): {shorten(page.title, 80)}"
