"""Rules about decisions: their seals, and which one supersedes which."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from hub.common.names import page_name_of
from hub.findings import ERROR, WARNING, Fault
from hub.lint.record import PageFile
from hub.lint.rule import hub_rule, page_rule
from hub.lint.subject import Subject
from hub.markdown.links import wikilink
from hub.schema.page import Page, list_of, text_of

if TYPE_CHECKING:
    from hub.changeset.changeset import Changeset

# Until a decision is accepted it replaces nothing.
_NOT_IN_FORCE = ("proposed", "rejected")
_BY_FIX = "Run `hub lint --fix`."


@page_rule("decision-edited", ERROR)
def decision_edited(file: PageFile) -> Iterator[Fault]:
    """A decision's text, `alternatives` or `supersedes` changed after it was accepted."""
    page, seal = file.page, text_of(file.page, "seal")
    if page.type != "decision" or not seal:
        return
    from hub.schema.seals import decision_seal

    document = file.document
    if seal != decision_seal(document, list_of(page, "alternatives"), list_of(page, "supersedes")):
        fix = (
            "Restore it from git and record a decision that supersedes it. "
            f"For a typo, run `hub reseal {page.name} --why …`."
        )
        line = document.line_of_key("seal")
        yield Fault(page.path, line, "it was edited after it was accepted", fix)


@hub_rule("lineage", WARNING)
def lineage(hub: Subject) -> Iterator[Fault]:
    """Supersession is stated at one end only, or runs in a circle. --fix adds the missing end."""
    stated = _Lineage(hub)
    for circle in stated.circles():
        names = ", ".join(wikilink(page_name_of(path)) for path in circle)
        fix = "Decide which is in force, and remove the link that says otherwise."
        first = hub.page(circle[0])
        fault = hub.at_key(first, "supersedes", f"supersession runs in a circle: {names}", fix)
        yield fault._replace(level=ERROR, target=circle[-1])
    for page, key, other, is_sure in stated.gaps():
        if key == "supersedes" and page.status in _NOT_IN_FORCE:
            message = f"{other.path} says that this page superseded it, but it is {page.status}"
            fix = f"Run `hub accept {page.name}`, or take `superseded_by` out of [[{other.name}]]."
            yield hub.at_key(page, "status", message, fix, other.path)
            continue
        message = {
            "superseded_by": f"{other.path} supersedes it, but it does not say so",
            "supersedes": f"{other.path} says that this page superseded it, but this one does not",
            "status": f"it is superseded by {other.path}, but its status is {page.status}",
        }[key]
        by_hand = f"Correct `{key}` on whichever is wrong; then `hub reseal` it if it is sealed."
        yield hub.at_key(page, key, message, _BY_FIX if is_sure else by_hand, other.path)
    replaced = {old for _, old in stated.forward}
    for page in hub.pages("decision"):
        has_a_successor = page.path in replaced or "superseded_by" in page.meta
        if page.status == "superseded" and not has_a_successor:
            fix = f"Run `hub set {page.name} superseded_by=DECISION`."
            yield hub.at_key(page, "status", "it is superseded, but does not say by what", fix)


@lineage.repaired_by
def _add_missing_ends(hub: Subject, changes: "Changeset") -> None:
    from hub.changeset.field_values import with_items

    for page, key, other, is_sure in _Lineage(hub).gaps():
        if is_sure and key == "supersedes":
            # It was accepted by hand, so no seal holds this key yet.
            changes.unsealed.add(page.path)
            changes.save(with_items(changes.document(page.path), key, [wikilink(other.name)]))
        elif is_sure:
            changes.set(page.path, {"superseded_by": wikilink(other.name)})
            if page.type == "decision":
                changes.set(page.path, {"status": "superseded"})


class _Gap(NamedTuple):
    page: Page
    key: str  # what it lacks
    other: Page  # the other end
    is_sure: bool  # whether filling it takes no guess


class _Lineage:
    """Pairs of paths, the newer first. The newer page states `forward`, the older `backward`."""

    def __init__(self, hub: Subject) -> None:
        self._hub = hub
        self.forward: set[tuple[str, str]] = set()
        self.backward: set[tuple[str, str]] = set()
        for source, key, target in hub.cached("supersession", partial(_supersession_links, hub)):
            if key == "superseded_by":
                self.backward.add((target, source))
            elif hub.page(source).status not in _NOT_IN_FORCE:
                self.forward.add((source, target))

    def circles(self) -> list[list[str]]:
        pairs = self.forward | self.backward
        if {newer for newer, _ in pairs}.isdisjoint(older for _, older in pairs):
            return []
        import networkx as nx

        graph = nx.DiGraph(pairs)
        groups = (sorted(group) for group in nx.strongly_connected_components(graph))
        return sorted(g for g in groups if len(g) > 1 or graph.has_edge(g[0], g[0]))

    def gaps(self) -> Iterator[_Gap]:
        circular = {path for circle in self.circles() for path in circle}
        pairs = sorted(self.forward | self.backward)
        successors = Counter(old for _, old in pairs)
        for new, old in filter(circular.isdisjoint, pairs):
            newer, older = self._hub.page(new), self._hub.page(old)
            is_sure = successors[old] == 1 and newer.status not in _NOT_IN_FORCE
            if (new, old) not in self.backward:
                is_free = "superseded_by" not in older.meta
                yield _Gap(older, "superseded_by", newer, is_sure and is_free)
                continue
            if (new, old) not in self.forward:
                yield _Gap(newer, "supersedes", older, is_sure and "seal" not in newer.meta)
            if older.type == "decision" and older.status != "superseded":
                yield _Gap(older, "status", newer, is_sure)


def _supersession_links(hub: Subject) -> list[tuple[str, str, str]]:
    pages = hub.graph.titles
    return [
        (source, link.key, to.paths[0])
        for source, link, to in hub.graph.references
        if link.key in ("supersedes", "superseded_by") and to.paths and to.paths[0] in pages
    ]
