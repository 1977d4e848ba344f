"""The Python API. The names in `__all__` are importable from `hub`, and only they are promised."""

import os
from collections.abc import Mapping, Sequence
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, overload

from hub.changeset.event import Event
from hub.changeset.result import Change, Citation, Match, Result
from hub.errors import (
    ConflictError,
    HubError,
    InputError,
    NotFoundError,
    SchemaError,
    SealedError,
    StorageError,
)
from hub.findings import Finding, Report
from hub.schema.page import Page
from hub.search.filters import Filters, Names, list_pages
from hub.search.rank import Hit, search
from hub.store.access import reading
from hub.store.location import Location, locate
from hub.triggers.accept import Accept
from hub.triggers.archive import Archive
from hub.triggers.ask import Ask
from hub.triggers.audit import Audit
from hub.triggers.bug import Bug
from hub.triggers.confirm import Confirm
from hub.triggers.decision import Decision
from hub.triggers.edit import Edit
from hub.triggers.feature import Feature
from hub.triggers.feedback import Feedback
from hub.triggers.handoff import Handoff
from hub.triggers.implement import Implement
from hub.triggers.ingest import Ingest
from hub.triggers.merge import Merge
from hub.triggers.milestone import Milestone
from hub.triggers.new import New
from hub.triggers.note import Note
from hub.triggers.person import Person
from hub.triggers.question import Question
from hub.triggers.refresh import Refresh
from hub.triggers.reject import Reject
from hub.triggers.rename import Rename
from hub.triggers.reseal import Reseal
from hub.triggers.retire import Retire
from hub.triggers.risk import Risk
from hub.triggers.rule import Rule
from hub.triggers.save import Save
from hub.triggers.set import Set
from hub.triggers.stack import Stack
from hub.triggers.triage import Triage
from hub.triggers.vision import Vision

if TYPE_CHECKING:
    import networkx as nx

__all__ = [
    "Accept",
    "Archive",
    "Ask",
    "Audit",
    "Bug",
    "Change",
    "Citation",
    "Confirm",
    "ConflictError",
    "Decision",
    "Edit",
    "Event",
    "Feature",
    "Feedback",
    "Finding",
    "Handoff",
    "Hit",
    "Hub",
    "HubError",
    "Implement",
    "Ingest",
    "InputError",
    "Match",
    "Merge",
    "Milestone",
    "New",
    "NotFoundError",
    "Note",
    "Page",
    "Person",
    "Question",
    "Refresh",
    "Reject",
    "Rename",
    "Report",
    "Reseal",
    "Result",
    "Retire",
    "Risk",
    "Rule",
    "Save",
    "SchemaError",
    "SealedError",
    "Set",
    "Stack",
    "StorageError",
    "Triage",
    "Vision",
]

AnyEvent = Event | Mapping[str, Any]


class Hub:
    """A hub on disk. It keeps no file open, and every call sees the current files."""

    def __init__(self, location: Location) -> None:
        self._location = location

    @classmethod
    def open(cls, path: str | os.PathLike[str] | None = None) -> Self:
        """Opens the hub of the project that contains `path`. The default is the current folder."""
        return cls(locate(path))

    @property
    def path(self) -> Path:
        """The hub's folder. Every page's path is relative to it."""
        return self._location.root

    @overload
    def dispatch(self, event: AnyEvent, *, dry_run: bool = False) -> Result: ...

    @overload
    def dispatch(self, event: Sequence[AnyEvent], *, dry_run: bool = False) -> list[Result]: ...

    def dispatch(
        self, event: AnyEvent | Sequence[AnyEvent], *, dry_run: bool = False
    ) -> Result | list[Result]:
        """Runs an event, given as an object or a dictionary. A list runs as one transaction."""
        from hub.dispatch.dispatcher import Line, dispatch

        if isinstance(event, Event | Mapping):
            request = event if isinstance(event, Event) else Line(event)
            return dispatch(self._location, [request], dry_run=dry_run)[0]
        batch = [
            e if isinstance(e, Event) else Line(e, f"event {n}") for n, e in enumerate(event, 1)
        ]
        return dispatch(self._location, batch, dry_run=dry_run)

    def pages(
        self,
        *,
        type: Names = (),
        status: Names = (),
        tag: Names = (),
        feature: Names = (),
        severity: Names = (),
        since: str | date = "",
        until: str | date = "",
        limit: int | None = None,
    ) -> list[Page]:
        """Lists pages by type, newest first. The first five filters take a name or a list."""
        filters = Filters(type, status, tag, feature, severity, since, until)
        return reading(self._location, lambda snapshot: list_pages(snapshot, filters, limit))

    def lint(self) -> Report:
        """Runs the lint rules on the whole hub."""
        from hub.lint.engine import lint_hub

        return lint_hub(self._location)

    def search(
        self,
        text: str,
        *,
        type: Names = (),
        status: Names = (),
        tag: Names = (),
        feature: Names = (),
        severity: Names = (),
        since: str | date = "",
        until: str | date = "",
        raw: bool = False,
        limit: int = 10,
    ) -> list[Hit]:
        """Finds the pages that match, best first. The filters are the same as in `pages`."""
        filters = Filters(type, status, tag, feature, severity, since, until)
        return reading(self._location, lambda hub: search(hub, text, filters, limit=limit, raw=raw))

    def documents(self, text: str, *, limit: int = 10) -> list[dict[str, Any]]:
        """Finds passages in the project's documents and commits, as `search --json` lists them."""
        from hub.search.together import rank_together

        found = reading(self._location, lambda s: rank_together(s, text, Filters(), limit=limit))
        return [hit.to_json() for hit in found.documents]

    def recall(self, text: str) -> dict[str, Any]:
        """What the pages, documents and commits hold against a plan, as `hub recall --json`."""
        from hub.workspace.recall import recall_across

        return recall_across(self._location, text).to_json()

    def why(self, *paths: str | os.PathLike[str]) -> dict[str, Any]:
        """What is known about files or folders, as `hub why --json`. Paths start at the project."""
        from hub.workspace.why import explain, explanations_json

        whole = [str(self._location.project / path) for path in paths]
        return explanations_json(explain(self._location, whole))

    def review(self, base: str = "") -> dict[str, Any]:
        """What the work since `base`, or since the trunk, makes wrong, as `hub review --json`."""
        from hub.reconcile.review.report import review_hub

        return review_hub(self._location, base).to_json()

    def graph(self) -> "nx.DiGraph[str]":
        """The links as a networkx graph. A node is a page's path, with its main fields.

        Those are `name`, `title`, `type` and `status`.
        """
        from hub.graph.export import with_page_details
        from hub.graph.link_graph import hub_graph

        return reading(self._location, lambda snapshot: with_page_details(hub_graph(snapshot)))

    def context(self) -> str:
        """The text that an agent gets when it starts, as `hub context` prints it."""
        from hub.context.compose import briefing

        return briefing(self._location).text
