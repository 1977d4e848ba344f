"""What has gathered around a vision since it was voiced."""

from datetime import date

from hub.changeset.changeset import Changeset
from hub.markdown.escape import shorten
from hub.schema.page import Page, day_of, is_retired, newest_first, text_of
from hub.views.relations import concerning

_MOST_FEEDBACK = 15


def list_vision_news(changes: Changeset, path: str) -> None:
    snapshot, vision = changes.snapshot, changes.page(path)
    voiced = day_of(vision, "date", "last_updated") or date.min
    named = (snapshot.linked(link.target) for link in changes.document(path).links)
    linked = {p.path: p for p in [*named, *snapshot.linking_to(vision)] if p and not is_retired(p)}
    features = [page for page in linked.values() if page.type == "feature"]
    heard = {page.path: page for page in concerning(snapshot, features, "feedback")[0]} | linked
    feedback = newest_first(
        page
        for page in heard.values()
        if page.type == "feedback" and (day_of(page, "date", "last_updated") or voiced) >= voiced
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
