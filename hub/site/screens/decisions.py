"""Why did we decide that? Decisions on a timeline, newest first, each with its lineage.

Which pages replaced which.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial

import networkx as nx

from hub.schema.page import Page, date_of, state_of, text_of
from hub.site.html.renderer import Route, paged
from hub.site.model.contents import Contents
from hub.site.model.excerpts import excerpt, own_words

LINEAGE_KEYS = ("supersedes", "superseded_by")

_LONGEST = 12


def lineages(hub: Contents) -> dict[str, list[Page]]:
    """Each page's line of succession, if it has one, oldest first. Either end may record it."""
    succession: nx.DiGraph[str] = nx.DiGraph()
    for path, page in hub.pages.items():
        succession.add_edges_from((old.path, path) for old in hub.targets(page, "supersedes"))
        succession.add_edges_from((path, new.path) for new in hub.targets(page, "superseded_by"))
    found = {}
    for family in nx.weakly_connected_components(succession):
        line = [hub.pages[path] for path in _in_order(hub, nx.DiGraph(succession.subgraph(family)))]
        for place, page in enumerate(line):
            start = max(0, min(place - _LONGEST // 2, len(line) - _LONGEST))
            found[page.path] = line[start : start + _LONGEST]
    return found


def _in_order(hub: Contents, family: "nx.DiGraph[str]") -> Iterable[str]:
    def age(path: str) -> tuple[str, str]:
        return date_of(hub.pages[path]), path

    if nx.is_directed_acyclic_graph(family):
        return nx.lexicographical_topological_sort(family, key=age)
    return sorted(family, key=age)


def routes(contents: Contents) -> Iterator[Route]:
    decisions = contents.of_type("decision")
    return paged(
        "decisions.html",
        "decisions.html",
        decisions,
        statuses=Counter(map(state_of, decisions)),
        lineages=lineages(contents),
        reasons=partial(_reasons, contents),
    )


def _reasons(hub: Contents, decision: Page) -> tuple[str, str]:
    """What was chosen, and why."""
    document = hub.document(decision.path)
    # The second heading is MADR's, which an imported decision keeps.
    choice = document.section("Decision") or document.section("Decision Outcome")
    choice = choice or text_of(decision, "summary")
    why = document.section("Why")
    return excerpt(choice or ("" if why else own_words(document)), 260), excerpt(why, 260)
