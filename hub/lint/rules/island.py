"""A group of pages link to each other, and nothing joins them to the rest."""

from collections.abc import Iterator

from hub.graph.web import Web
from hub.lint.finding import WARNING, Fault
from hub.lint.reachable import folder_doors, hub_doors
from hub.lint.rule import Rule


def _islands(web: Web, doors: set[str], *, largest_is_mainland: bool) -> Iterator[Fault]:
    import networkx as nx

    groups = [
        sorted(group) for group in nx.weakly_connected_components(web.graph) if len(group) > 1
    ]
    groups.sort(key=lambda group: (-len(group), doors.isdisjoint(group), group))
    # Where most pages are, that is the rest, and not an island.
    if groups and (largest_is_mainland or 2 * len(groups[0]) > len(web.pages)):
        del groups[0]
    for group in groups:
        if doors.isdisjoint(group):
            names = ", ".join(f"[[{web.pages[path].name}]]" for path in group[:6])
            message = (
                f"{len(group)} pages link only to each other: {names}{' …' * (len(group) > 6)}"
            )
            yield Fault(group[0], 1, message, "Link one of them to a page outside the group.")


RULE = Rule(
    "island",
    WARNING,
    on_hub=lambda subject: _islands(subject.web, hub_doors(subject), largest_is_mainland=False),
    on_folder=lambda web: _islands(web, folder_doors(web), largest_is_mainland=True),
)
