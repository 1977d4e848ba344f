"""The first page: are we on track, and what is waiting for someone?"""

from collections import Counter
from collections.abc import Iterator

from hub.schema.page import gravest_first
from hub.site.html.renderer import Route, Viewpoint
from hub.site.model.contents import Contents

_MOST_MILESTONES = 3


def routes(contents: Contents) -> Iterator[Route]:
    yield "index.html", _home


def _home(at: Viewpoint) -> bytes:
    hub = at.contents
    active = [milestone for milestone in hub.milestones if milestone.page.status == "active"]
    return at.render(
        "home.html",
        milestones=active[:_MOST_MILESTONES] or hub.milestones[:1],
        risks=gravest_first(hub.open_pages("risk")),
        proposals=hub.of_type("decision", "proposed"),
        untriaged=hub.of_type("feedback", "new"),
        rules=Counter(finding.rule for finding in hub.findings).most_common(4),
    )
