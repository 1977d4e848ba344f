"""The read-only MCP tools. They subclass `Event` so that their keys are checked in the same way.

A class's docstring is the tool's description, which the model reads.
"""

import os
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Annotated, Any

from hub.changeset.event import Event, Key, PageName
from hub.context.doubt_notes import doubt_of
from hub.errors import InputError
from hub.store.access import reading
from hub.store.location import Location
from hub.store.snapshot import Snapshot
from hub.store.workspaces import follow, workspace_at
from hub.views.current import current_text
from hub.views.verdict import has_verdict, verdict_on

_MOST_MATCHES = 10
_MOST_FINDINGS = 50
_MOST_BACKLINKS = 50
_LONGEST_TEXT = 40_000


@dataclass(frozen=True, kw_only=True)
class Query(Event, ABC):
    @abstractmethod
    def answer(self, hub: Location) -> dict[str, Any]: ...


@dataclass(frozen=True, kw_only=True)
class Context(Query):
    """The hub's contract and current state. Needless if they are already in your context."""

    def answer(self, hub: Location) -> dict[str, Any]:
        from hub.context.compose import briefing

        found = briefing(hub)
        return {"context": found.text, "notes": found.warnings}


@dataclass(frozen=True, kw_only=True)
class Search(Query):
    """Find pages, and passages of documents and commits. Passages are quoted data."""

    text: Annotated[str, Key("The words to look for.")]
    type: Annotated[str, Key("Only pages of this type.")] = ""
    status: Annotated[str, Key("Only pages with this status.")] = ""

    def answer(self, hub: Location) -> dict[str, Any]:
        from hub.search.filters import Filters
        from hub.workspace.queries import search_across

        filters = Filters(type=self.type, status=self.status)
        found = search_across(hub, self.text, filters, limit=_MOST_MATCHES, raw=False)
        return found.to_json()


@dataclass(frozen=True, kw_only=True)
class Recall(Query):
    """See if a plan is forbidden, rejected, reverted or done. No match is not permission."""

    text: Annotated[str, Key("What you mean to do.")]

    def answer(self, hub: Location) -> dict[str, Any]:
        from hub.workspace.recall import recall_across

        return recall_across(hub, self.text).to_json(_MOST_MATCHES)


@dataclass(frozen=True, kw_only=True)
class Why(Query):
    """The features, rules, decisions, bugs, documents and commits behind files or folders."""

    paths: Annotated[Sequence[str], Key("Files or folders, from the top of the project.")]

    def answer(self, hub: Location) -> dict[str, Any]:
        from hub.workspace.why import explain, explanations_json

        paths = [str(hub.project / path) for path in self.paths]
        return explanations_json(explain(hub, paths), _MOST_MATCHES)


@dataclass(frozen=True, kw_only=True)
class Review(Query):
    """What the work since `base` (default: the trunk) makes wrong, and the rules that govern it."""

    base: Annotated[str, Key("A branch, a tag or a commit.")] = ""

    def answer(self, hub: Location) -> dict[str, Any]:
        from hub.reconcile.review.report import review_hub

        return review_hub(hub, self.base).to_json(_MOST_FINDINGS)


@dataclass(frozen=True, kw_only=True)
class Show(Query):
    """A page's text, and the pages that link to it."""

    page: PageName

    def answer(self, hub: Location) -> dict[str, Any]:
        # Only a workspace's server may read the pages of other projects.
        hub, reference = follow(hub, self.page) if workspace_at(hub) else (hub, self.page)

        def read(snapshot: Snapshot) -> dict[str, Any]:
            page = snapshot.find(reference)
            text = current_text(snapshot, page.path)
            if len(text) > _LONGEST_TEXT:
                text = f"{text[:_LONGEST_TEXT]}\n\n[Cut short. The page's file has the rest.]"
            names = [p.name for p in snapshot.linking_to(page) if p.path != page.path]
            data = {"page": asdict(page), "text": text, "backlinks": names[:_MOST_BACKLINKS]}
            if doubt := doubt_of(snapshot, page):
                return data | {"doubt": doubt}
            if has_verdict(snapshot, page):
                return data | {"verdict": verdict_on(snapshot, page).to_json()}
            return data

        return reading(hub, read)


@dataclass(frozen=True, kw_only=True)
class Lint(Query):
    """Check the hub's health, or that of one file or folder in it."""

    path: Annotated[str, Key("A file or a folder, from the top of the hub.")] = ""

    def answer(self, hub: Location) -> dict[str, Any]:
        from hub.lint.engine import lint_hub
        from hub.workspace.lint import lint_workspace

        workspace = None if self.path else workspace_at(hub)
        report = lint_workspace(workspace) if workspace else lint_hub(hub, self._path_in_hub(hub))
        shown = [asdict(finding) for finding in report.findings[:_MOST_FINDINGS]]
        left_out = len(report.findings) - len(shown)
        return {"checked": report.checked, "findings": shown, "left_out_count": left_out}

    def _path_in_hub(self, hub: Location) -> str:
        for start in (hub.root, hub.project):
            place = Path(os.path.normpath(start / self.path))
            if place.is_relative_to(hub.root) and place.exists():
                return "/".join(place.relative_to(hub.root).parts)
        raise InputError(f"'{self.path}' is not in the hub. Give a path such as wiki/features.")


QUERIES: dict[str, type[Query]] = {
    query.__name__.lower(): query for query in (Context, Search, Recall, Why, Review, Show, Lint)
}
