"""The tools that only read. Their keys are declared as an event's are, and checked the same way.

The tools' definitions, made from the event classes. Every request to a model carries them.

So they keep to a budget. A trigger has a tool of its own while there is room, the most used
first; the others are listed, with their keys, under the tool `dispatch`.

Runs a tool. Each result is the object that the command of that name prints with --json.
"""

import inspect
import json
import os
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Annotated, Any

from hub.changeset.event import Event, Key, PageEvent, PageName, Parameter, parameters
from hub.dispatch.dispatcher import Line, dispatch
from hub.dispatch.registry import custom_triggers, event_class, trigger_names
from hub.errors import InputError
from hub.schema.model import Schema
from hub.store.access import reading
from hub.store.location import Location
from hub.store.snapshot import Snapshot
from hub.store.workspaces import follow, workspace_at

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
    """Find pages by their words, best first, each with the passage that matched."""

    text: Annotated[str, Key("The words to look for.")]
    type: Annotated[str, Key("Only pages of this type.")] = ""
    status: Annotated[str, Key("Only pages with this status.")] = ""

    def answer(self, hub: Location) -> dict[str, Any]:
        from hub.search.filters import Filters
        from hub.workspace.queries import search_across

        filters = Filters(type=self.type, status=self.status)
        found = search_across(hub, self.text, filters, limit=_MOST_MATCHES, raw=False)
        return found.to_json("pages")


@dataclass(frozen=True, kw_only=True)
class Recall(Query):
    """Before doing something, see if it is forbidden, was rejected, failed or is already done."""

    text: Annotated[str, Key("What you mean to do.")]

    def answer(self, hub: Location) -> dict[str, Any]:
        from hub.workspace.queries import recall_across

        return recall_across(hub, self.text).to_json("matches", _MOST_MATCHES)


@dataclass(frozen=True, kw_only=True)
class Show(Query):
    """A page's text, and the pages that link to it."""

    page: PageName

    def answer(self, hub: Location) -> dict[str, Any]:
        # From inside one project, another's pages are out of bounds.
        hub, reference = follow(hub, self.page) if workspace_at(hub) else (hub, self.page)

        def read(snapshot: Snapshot) -> dict[str, Any]:
            page = snapshot.find(reference)
            text = snapshot.text(page.path)
            if len(text) > _LONGEST_TEXT:
                text = f"{text[:_LONGEST_TEXT]}\n\n[Cut short. The page's file has the rest.]"
            names = [p.name for p in snapshot.linking_to(page) if p.path != page.path]
            return {"page": asdict(page), "text": text, "backlinks": names[:_MOST_BACKLINKS]}

        return reading(hub, read)


@dataclass(frozen=True, kw_only=True)
class Lint(Query):
    """Check the hub's health, or that of one file or folder in it."""

    path: Annotated[str, Key("A file or a folder, from the top of the hub.")] = ""

    def answer(self, hub: Location) -> dict[str, Any]:
        from hub.lint.engine import lint_hub
        from hub.workspace.lint import lint_workspace

        workspace = None if self.path else workspace_at(hub)
        report = lint_workspace(workspace) if workspace else lint_hub(hub, self._place(hub))
        shown = [asdict(finding) for finding in report.findings[:_MOST_FINDINGS]]
        left_out = len(report.findings) - len(shown)
        return {"checked": report.checked, "findings": shown, "left_out_count": left_out}

    def _place(self, hub: Location) -> str:
        for start in (hub.root, hub.project):
            place = Path(os.path.normpath(start / self.path))
            if place.is_relative_to(hub.root) and place.exists():
                return "/".join(place.relative_to(hub.root).parts)
        raise InputError(f"'{self.path}' is not in the hub. Give a path such as wiki/features.")


QUERIES: dict[str, type[Query]] = {
    query.__name__.lower(): query for query in (Context, Search, Recall, Show, Lint)
}


BUDGET_BYTES = 11_800
DISPATCH = "dispatch"

Definition = dict[str, Any]

# Every trigger that makes a page takes these, so they are spelled out once.
_COMMON = ("name", "summary", "tags", "trust", "review_by", "date")
_TYPES: dict[str, Definition] = {
    "text": {"type": "string"},
    "flag": {"type": "boolean"},
    "list": {"type": "array", "items": {"type": "string"}},
    "mapping": {"type": "object"},
}
_READS = {"readOnlyHint": True}
# `undo` takes a trigger back, and no trigger reaches beyond the project.
_WRITES = {"destructiveHint": False, "openWorldHint": False}


def definitions(schema: Schema | None) -> list[Definition]:
    """`schema` is None for a hub that cannot be read: it still gets the usual tools."""
    custom = custom_triggers(schema) if schema else []
    names = _by_use(list(schema.triggers) if schema else [])
    queries = [_tool(name, query, _READS) for name, query in QUERIES.items()]
    own = [name for name in names if event_class(name).group == "Triggers"]
    while True:
        others = [name for name in names if name not in own]
        triggers = [_tool(name, event_class(name), _WRITES) for name in own]
        tools = [*queries, *triggers, _dispatch(others, custom)]
        if not own or len(json.dumps(tools)) <= BUDGET_BYTES:
            return tools
        own.pop()


def _by_use(in_contract: list[str]) -> list[str]:
    """Those that the contract teaches come first, then the ones that cost least."""

    def rank(name: str) -> tuple[int, int]:
        place = in_contract.index(name) if name in in_contract else len(in_contract)
        return place, len(_own_keys(event_class(name)))

    return sorted(trigger_names(), key=rank)


def _tool(name: str, event: type[Event], annotations: dict[str, bool]) -> Definition:
    keys = _own_keys(event)
    schema = {"type": "object", "properties": {key.name: _property(key) for key in keys}}
    if required := [key.name for key in keys if key.required]:
        schema["required"] = required
    summary = (inspect.getdoc(event) or "").partition("\n")[0]
    return {"name": name, "description": summary, "inputSchema": schema, "annotations": annotations}


def _own_keys(event: type[Event]) -> list[Parameter]:
    left_out = _COMMON if issubclass(event, PageEvent) else ()
    return [key for key in parameters(event) if key.name not in left_out]


def _property(parameter: Parameter) -> Definition:
    """A key's name says most of it. If a model gets one wrong, the error has its help."""
    choices = {"enum": list(parameter.key.choices)} if parameter.key.choices else {}
    help = {"description": parameter.key.help} if parameter.shape == "mapping" else {}
    return _TYPES[parameter.shape] | choices | help


def _dispatch(others: Sequence[str], custom: Sequence[str]) -> Definition:
    signatures = [
        *(f"{name}({','.join(k.name for k in _own_keys(event_class(name)))})" for name in others),
        *(f"{name}(title,text)" for name in custom),
    ]
    description = (
        'Run events such as {"trigger":"bug","text":"..."} as one transaction. Triggers that make '
        f"a page also take {', '.join(_COMMON)}. More triggers: {' '.join(signatures)}"
    )
    events = {"type": "array", "items": {"type": "object"}}
    schema = {
        "type": "object",
        "properties": {"events": events, "dry_run": _TYPES["flag"]},
        "required": ["events"],
    }
    return {"name": DISPATCH, "description": description, "inputSchema": schema}


# Clients give a call about a minute.
_PATIENCE_SECONDS = 30


def call(hub: Location, tool: str, arguments: Mapping[str, Any]) -> dict[str, Any]:
    if tool in QUERIES:
        return QUERIES[tool].from_keys(arguments).checked().answer(hub)
    keys = dict(arguments)
    dry_run = keys.pop("dry_run", None) or False
    if not isinstance(dry_run, bool):
        raise InputError("`dry_run` must be true or false.")
    if tool != DISPATCH:
        return _run(hub, [Line({**keys, "trigger": tool})], dry_run)[0]
    events = keys.pop("events", None)
    if keys or not isinstance(events, list):
        raise InputError('Give only `events`, a list such as [{"trigger": "bug", "text": "…"}].')
    lines = [Line(event, f"event {number}") for number, event in enumerate(events, 1)]
    return {"results": _run(hub, lines, dry_run)}


def _run(hub: Location, events: list[Line], dry_run: bool) -> list[dict[str, Any]]:
    results = dispatch(hub, events, dry_run=dry_run, patience=_PATIENCE_SECONDS)
    return [result.to_json() for result in results]
