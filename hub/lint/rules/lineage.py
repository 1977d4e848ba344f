"""Supersession is stated at one end only, or runs in a circle. --fix adds the missing end."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from hub.changeset.changeset import Changeset
from hub.changeset.field_values import with_items
from hub.findings import ERROR, WARNING, Fault
from hub.lint.rule import Rule
from hub.lint.subject import Subject
from hub.markdown.links import wikilink
from hub.schema.page import Page

# Until a decision is accepted it replaces nothing.
_NOT_IN_FORCE = ("proposed", "rejected")
_BY_FIX = "Run `hub lint --fix`."


class _Gap(NamedTuple):
    page: Page
    key: str  # what it lacks
    other: Page  # the other end
    is_sure: bool  # whether filling it takes no guess


class _Lineage:
    """Pairs of paths, the newer first, as each end states them."""

    def __init__(self, subject: Subject) -> None:
        self.pages = subject.web.pages
        self.forward: set[tuple[str, str]] = set()
        self.backward: set[tuple[str, str]] = set()
        for source, link, to in subject.web.keyed_references:
            if to.paths and to.paths[0] in self.pages:
                if link.key == "superseded_by":
                    self.backward.add((to.paths[0], source))
                elif link.key == "supersedes" and self.pages[source].status not in _NOT_IN_FORCE:
                    self.forward.add((source, to.paths[0]))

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
            newer, older = self.pages[new], self.pages[old]
            is_sure = successors[old] == 1 and newer.status not in _NOT_IN_FORCE
            if (new, old) not in self.backward:
                is_free = "superseded_by" not in older.meta
                yield _Gap(older, "superseded_by", newer, is_sure and is_free)
                continue
            if (new, old) not in self.forward:
                yield _Gap(newer, "supersedes", older, is_sure and "seal" not in newer.meta)
            if older.type == "decision" and older.status != "superseded":
                yield _Gap(older, "status", newer, is_sure)


def check(subject: Subject) -> Iterator[Fault]:
    lineage = _Lineage(subject)
    for circle in lineage.circles():
        names = ", ".join(wikilink(lineage.pages[path].name) for path in circle)
        fix = "Decide which is in force, and remove the link that says otherwise."
        first = lineage.pages[circle[0]]
        fault = subject.at_key(first, "supersedes", f"supersession runs in a circle: {names}", fix)
        yield fault._replace(level=ERROR, target=circle[-1])
    for page, key, other, is_sure in lineage.gaps():
        message = {
            "superseded_by": f"{other.path} supersedes it, but it does not say so",
            "supersedes": f"{other.path} says that this page superseded it, but this one does not",
            "status": f"it is superseded by {other.path}, but its status is {page.status}",
        }[key]
        by_hand = f"Correct `{key}` on whichever is wrong; then `hub reseal` it if it is sealed."
        yield subject.at_key(page, key, message, _BY_FIX if is_sure else by_hand, other.path)
    replaced = {old for _, old in lineage.forward}
    for page in subject.pages("decision"):
        has_a_successor = page.path in replaced or "superseded_by" in page.meta
        if page.status == "superseded" and not has_a_successor:
            fix = f"Run `hub set {page.name} superseded_by=DECISION`."
            yield subject.at_key(page, "status", "it is superseded, but does not say by what", fix)


def repair(subject: Subject, changes: Changeset) -> None:
    for page, key, other, is_sure in _Lineage(subject).gaps():
        if is_sure and key == "supersedes":
            # It was accepted by hand, so no seal holds this key yet.
            changes.unsealed.add(page.path)
            changes.save(with_items(changes.document(page.path), key, [wikilink(other.name)]))
        elif is_sure:
            changes.set(page.path, {"superseded_by": wikilink(other.name)})
            if page.type == "decision":
                changes.set(page.path, {"status": "superseded"})


RULE = Rule("lineage", WARNING, on_hub=check, repair=repair)
