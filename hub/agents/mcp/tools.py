"""Lists and runs the MCP tools: the queries, and the triggers, defined from their event classes.

Every request to a model carries the definitions, so they must fit in `BUDGET_BYTES`. Triggers get
their own tools while there is room. The description of the `dispatch` tool lists the others.
"""

import inspect
import json
from collections.abc import Mapping, Sequence
from typing import Any

from hub.agents.mcp.queries import QUERIES
from hub.changeset.event import Event, PageEvent, Parameter, parameters
from hub.dispatch.dispatcher import Line, dispatch
from hub.dispatch.registry import custom_triggers, event_class, trigger_names
from hub.errors import InputError
from hub.schema.model import Schema
from hub.store.location import Location

BUDGET_BYTES = 11_800
DISPATCH = "dispatch"

Definition = dict[str, Any]

# Every trigger that makes a page takes these, so only `dispatch` lists them.
_COMMON_KEYS = ("name", "summary", "tags", "trust", "review_by", "date")
_TYPES: dict[str, Definition] = {
    "text": {"type": "string"},
    "flag": {"type": "boolean"},
    "list": {"type": "array", "items": {"type": "string"}},
    "mapping": {"type": "object"},
}
_READ_HINTS = {"readOnlyHint": True}
# `hub undo` can revert any trigger, and no trigger writes outside the project. A tool that does not
# say so counts as destructive, and `codex exec` cancels it.
_WRITE_HINTS = {"destructiveHint": False, "openWorldHint": False}
# How long a write waits for the lock. Clients give a call about a minute.
_LOCK_WAIT_SECONDS = 30


def call(hub: Location, tool: str, arguments: Mapping[str, Any]) -> dict[str, Any]:
    """Runs a tool. The result is the object that the same command prints with --json."""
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
    results = dispatch(hub, events, dry_run=dry_run, patience=_LOCK_WAIT_SECONDS)
    return [result.to_json() for result in results]


def definitions(schema: Schema | None) -> list[Definition]:
    """The tools' definitions. `schema` is None if the hub cannot be read: the defaults apply."""
    custom = custom_triggers(schema) if schema else []
    names = _triggers_by_priority(list(schema.triggers) if schema else [])
    queries = [_tool(name, query, _READ_HINTS) for name, query in QUERIES.items()]
    own = [name for name in names if event_class(name).group == "Triggers"]
    while True:
        others = [name for name in names if name not in own]
        triggers = [_tool(name, event_class(name), _WRITE_HINTS) for name in own]
        tools = [*queries, *triggers, _dispatch_tool(others, custom)]
        if not own or size_as_sent(tools) <= BUDGET_BYTES:
            return tools
        own.pop()


def size_as_sent(tools: list[Definition]) -> int:
    return len(json.dumps(tools, separators=(",", ":")))


def _triggers_by_priority(in_contract: list[str]) -> list[str]:
    """The triggers in the contract first, then the others, those with the fewest keys first."""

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
    return _definition(name, summary, schema, annotations)


def _definition(name: str, about: str, schema: Definition, hints: dict[str, bool]) -> Definition:
    return {"name": name, "description": about, "inputSchema": schema, "annotations": hints}


def _own_keys(event: type[Event]) -> list[Parameter]:
    left_out = _COMMON_KEYS if issubclass(event, PageEvent) else ()
    return [key for key in parameters(event) if key.name not in left_out]


def _property(parameter: Parameter) -> Definition:
    """A key's JSON Schema. To save space only mappings are described; an error shows the help."""
    choices = {"enum": list(parameter.key.choices)} if parameter.key.choices else {}
    help = {"description": parameter.key.help} if parameter.shape == "mapping" else {}
    return _TYPES[parameter.shape] | choices | help


def _dispatch_tool(others: Sequence[str], custom: Sequence[str]) -> Definition:
    signatures = [
        *(f"{name}({','.join(k.name for k in _own_keys(event_class(name)))})" for name in others),
        *(f"{name}(title,text)" for name in custom),
    ]
    description = (
        'Run events such as {"trigger":"bug","text":"..."} as one transaction. Triggers that make '
        f"a page also take {', '.join(_COMMON_KEYS)}. More triggers: {' '.join(signatures)}"
    )
    events = {"type": "array", "items": {"type": "object"}}
    schema = {
        "type": "object",
        "properties": {"events": events, "dry_run": _TYPES["flag"]},
        "required": ["events"],
    }
    return _definition(DISPATCH, description, schema, _WRITE_HINTS)
