"""`hub recall`, in one hub or across a workspace: its pages, documents and commits."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import Any

from hub.common.phrases import counted, joined
from hub.memory.precedents import pages_with_precedents
from hub.memory.quote import Quote
from hub.memory.recall import Recollection, gravity, recall
from hub.memory.verdicts import passages_on
from hub.reconcile.drift.doubts import doubts
from hub.search.documents import open_documents
from hub.store.location import Location
from hub.store.snapshot import Snapshot
from hub.store.workspaces import shared_hub
from hub.workspace.hubs import Found, across, hubs_at


@dataclass(frozen=True)
class Recalled:
    pages: Found[Recollection]  # the gravest first
    passages: list[tuple[str, Quote]]  # with their projects; those with a verdict first
    searched: Counter[str]

    @property
    def no_match(self) -> str:
        """Says what was searched, if no page and no passage has a verdict."""
        if self.pages.items or any(passage.verdict for _, passage in self.passages):
            return ""
        searched = joined([counted(number, noun) for noun, number in self.searched.items()])
        return (
            f"No verdict: searched {searched} for these words. That is not permission: a rule "
            "may use other words, or be written nowhere. Try the name of the library or the file."
        )

    def to_json(self, limit: int | None = None) -> dict[str, Any]:
        documents = [
            passage.to_json() | ({"project": project} if project else {})
            for project, passage in self.passages[:limit]
        ]
        notes = [*self.pages.notes, *filter(None, [self.no_match])]
        return self.pages.to_json("matches", limit) | {"documents": documents, "notes": notes}


def recall_across(location: Location, text: str) -> Recalled:
    """Inside a project, the pages of the workspace's shared hub are read too."""
    own, shared = hubs_at(location), shared_hub(location)
    searched: Counter[str] = Counter()

    def read_pages(snapshot: Snapshot) -> list[Recollection]:
        searched["hub page"] += len(pages_with_precedents(snapshot))
        found = recall(snapshot, text)
        doubted = doubts(snapshot, snapshot.pages(path=[match.path for match in found]))
        return [replace(match, doubt=doubted.get(match.path, "")) for match in found]

    def read_documents(snapshot: Snapshot) -> list[Quote]:
        with open_documents(snapshot) as documents:
            searched.update(dict(zip(("document", "commit"), documents.counts(), strict=True)))
            return passages_on(snapshot, documents, text)

    pages = across([*own, *filter(None, [shared])], read_pages)
    pages.items.sort(key=lambda named: gravity(named[1]))
    passages = across(own, read_documents).items
    passages.sort(key=lambda named: -named[1].score if named[1].verdict else 0)
    return Recalled(pages, passages, searched)
