"""`hub why`, as the command line, MCP and Python all give it."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from hub.errors import InputError
from hub.memory.quote import Quote
from hub.reconcile.drift.doubts import doubts
from hub.reconcile.file_history import commits_shaping, documents_naming
from hub.reconcile.why import Why, project_path, why
from hub.schema.page import Page
from hub.search.documents import open_documents
from hub.store.access import reading
from hub.store.location import Location
from hub.store.snapshot import Snapshot

KINDS = ("features", "rules", "decisions", "bugs", "risks")


@dataclass(frozen=True)
class Explanation:
    known: Why
    doubts: dict[str, str]  # by the page's path
    documents: list[Quote]
    commits: list[Quote]

    def to_json(self, limit: int | None) -> dict[str, Any]:
        pages = {kind: [*map(self._page, getattr(self.known, kind)[:limit])] for kind in KINDS}
        passages = [one.to_json() for one in (*self.documents[:limit], *self.commits[:limit])]
        return {"path": self.known.path, **pages, "documents": passages}

    def _page(self, page: Page) -> dict[str, Any]:
        doubt = self.doubts.get(page.path)
        return asdict(page) | ({"doubt": doubt} if doubt else {})


def explain(location: Location, paths: Sequence[str]) -> list[Explanation]:
    """Explains each path, which may be absolute, or from the current folder or the project."""
    if not paths:
        raise InputError("Name a file or a folder, as in `hub why src/export.py`.")
    project = location.project

    def read(snapshot: Snapshot) -> list[Explanation]:
        found = [why(snapshot, project_path(project, path)) for path in paths]
        doubted = doubts(snapshot, [p for known in found for p in (*known.rules, *known.decisions)])
        with open_documents(snapshot) as documents:
            reads_commits = bool(documents.counts()[1])
            return [
                Explanation(
                    known,
                    doubted,
                    documents_naming(documents, project, known.path),
                    commits_shaping(snapshot, known.path) if reads_commits else [],
                )
                for known in found
            ]

    return reading(location, read)


def explanations_json(found: Sequence[Explanation], limit: int | None = None) -> dict[str, Any]:
    """One path gives its object. Several give `paths`, a list of such objects."""
    objects = [one.to_json(limit) for one in found]
    return objects[0] if len(objects) == 1 else {"paths": objects}
