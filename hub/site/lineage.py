"""Which page replaced which. A proposal replaces nothing, unless it is accepted."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

import networkx as nx

from hub.schema.page import Page, date_of

_MOST_STEPS = 12
_NEVER_IN_FORCE = ("proposed", "rejected")


class Step(NamedTuple):
    page: Page
    replaced_by: list[Page]


class Lineage(NamedTuple):
    steps: list[Step]  # oldest first; none for a page outside any succession
    earlier: int  # how many more steps there are, before these and after them
    later: int
    would_replace: list[Page]  # if the page is a proposal, or a rejected one
    proposals: list[Page]  # those that would replace the page, or would have


def lineages(pages: Mapping[str, Page], targets: Callable[..., list[Page]]) -> dict[str, Lineage]:
    """Each page's lineage by path, if it has one. Either page of a pair may record the link."""
    pairs = [
        *((old.path, path) for path, new in pages.items() for old in targets(new, "supersedes")),
        *((path, new.path) for path, old in pages.items() for new in targets(old, "superseded_by")),
    ]
    succession: nx.DiGraph[str] = nx.DiGraph()
    would_replace, proposals = defaultdict(list), defaultdict(list)
    for old, new in dict.fromkeys(pairs):
        if pages[new].status in _NEVER_IN_FORCE:
            would_replace[new].append(pages[old])
            proposals[old].append(pages[new])
        else:
            succession.add_edge(old, new)
    found = {
        path: Lineage([], 0, 0, would_replace[path], proposals[path])
        for path in {*would_replace, *proposals}
    }
    for family in nx.weakly_connected_components(succession):
        paths = list(_oldest_first(pages, nx.DiGraph(succession.subgraph(family))))
        steps = [Step(pages[path], [pages[new] for new in succession[path]]) for path in paths]
        for position, path in enumerate(paths):
            start = max(0, min(position - _MOST_STEPS // 2, len(steps) - _MOST_STEPS))
            shown = steps[start : start + _MOST_STEPS]
            later = len(steps) - start - len(shown)
            found[path] = Lineage(shown, start, later, would_replace[path], proposals[path])
    return found


def _oldest_first(pages: Mapping[str, Page], family: "nx.DiGraph[str]") -> Iterable[str]:
    def age(path: str) -> tuple[str, str]:
        return date_of(pages[path]), path

    if nx.is_directed_acyclic_graph(family):
        return nx.lexicographical_topological_sort(family, key=age)
    return sorted(family, key=age)
