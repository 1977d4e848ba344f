"""The tools' definitions, made from the event classes. Every request to a model carries them.

So they keep to a budget. A trigger has a tool of its own while there is room, the most used
first; the others are listed, with their keys, under the tool `dispatch`.
"""

import inspect
import json
from collections.abc import Sequence
from typing import Any

from hub.agents.mcp.tools import QUERIES
from hub.changeset.event import Event, PageEvent, Parameter, parameters
from hub.dispatch.registry import custom_triggers, event_class, trigger_names
from hub.schema.model import Schema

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
