"""Runs a tool. Each result is the object that the command of that name prints with --json."""

from collections.abc import Mapping
from typing import Any

from hub.agents.mcp.definitions import DISPATCH
from hub.agents.mcp.tools import QUERIES
from hub.dispatch.dispatcher import Line, dispatch
from hub.errors import InputError
from hub.store.location import Location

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
