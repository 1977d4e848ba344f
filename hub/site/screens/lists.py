"""Plain lists: the pages of each type, what has happened, and what lint finds."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from hub.schema.page import state_of
from hub.site import addresses
from hub.site.html.renderer import Route, Viewpoint, paged, showing
from hub.site.model.contents import Contents


def routes(contents: Contents) -> Iterator[Route]:
    yield "pages.html", showing("pages.html")
    yield "health.html", _health
    yield from paged("activity.html", "activity.html", contents.activity)
    for type in contents.types:
        yield from _lists_of(contents, type)


def _lists_of(hub: Contents, type: str) -> Iterator[Route]:
    """All of a type's pages, and those with each status. A bookmark outlives a list's last page."""
    pages = hub.of_type(type)
    counts = {"": len(pages), **dict.fromkeys(hub.types[type].statuses, 0)}
    counts |= Counter(filter(None, map(state_of, pages)))
    for status in counts:
        values = {"type": type, "status": status, "counts": counts}
        yield from paged(
            addresses.of_type(type, status), "type.html", hub.of_type(type, status), **values
        )


def _health(at: Viewpoint) -> bytes:
    by_rule = defaultdict(list)
    for finding in sorted(at.contents.findings, key=lambda finding: finding.level != "error"):
        by_rule[finding.rule].append(finding)
    return at.render("health.html", by_rule=by_rule)
