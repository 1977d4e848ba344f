"""Finds the hub for a hook call, and runs the handler of the call's event."""

import os
import re
import sys

from hub.agents.hooks import EVENTS, claims
from hub.agents.hooks.call import Call

TYPE_CHECKING = False

if TYPE_CHECKING:
    from hub.store.location import Location

# These clients also run Claude Code's hooks. Their own hooks are in these files.
OWN_HOOKS = {"cursor": ".cursor/hooks.json", "copilot": ".github/hooks/hub.json"}


def answer(call: Call) -> str:
    """Runs the hook and returns what it should print. Never raises."""
    try:
        return call.reply(_run_event(call))
    except Exception as error:
        return failure_reply(call, str(error) or type(error).__name__)


def failure_reply(call: Call, problem: str) -> str:
    """What a failed hook prints. session-start sends the contract; the others log to stderr."""
    if call.event != "session-start":
        print(f"hub hook {call.event}: {problem}", file=sys.stderr)
        return ""
    from hub.agents.hooks.session_start import fallback_context

    return call.reply(fallback_context(call.folder, problem))


def disabled_events(location: "Location") -> list[str]:
    """The events in the setting `hooks_off`.

    No YAML parser is used, because the setting must also work while SCHEMA.md is broken.
    """
    from hub.errors import HubError
    from hub.store.access import schema_text

    try:
        frontmatter = schema_text(location).lstrip().partition("\n---")[0]
    except HubError:
        return []
    uncommented = re.sub("#.*", "", frontmatter).lower().replace("_", "-")
    found = re.search(r"^hooks-off *:.*(?:\n(?!\w).*)*", uncommented, re.MULTILINE)
    return [event for event in EVENTS if found and event in found[0]]


def _run_event(call: Call) -> str:
    if call.event == "after-edit":
        return _after_edit(call)
    if call.event not in EVENTS:
        raise ValueError(f"the event must be one of {', '.join(EVENTS)}")
    location = _hub_to_answer_for(call, call.folder)
    if location is None:
        return ""
    if call.event == "stop":
        from hub.agents.hooks.stop import stop

        return stop(call, location)
    if call.event == "prompt":
        from hub.agents.hooks.prompt import prompt

        return prompt(call, location)
    from hub.agents.hooks.session_start import session_start

    return session_start(call, location)


def _after_edit(call: Call) -> str:
    by_hub: dict[Location, list[str]] = {}
    for file in call.edited_files():
        folder = call.folder_for(file)
        if not claims.is_unclaimed(file, folder) and (location := _hub_to_answer_for(call, folder)):
            by_hub.setdefault(location, []).append(file)
    if not by_hub:
        return ""
    from hub.agents.hooks.after_edit import after_edit

    return "\n".join(filter(None, (after_edit(call, *edit) for edit in by_hub.items())))


def _hub_to_answer_for(call: Call, folder: str) -> "Location | None":
    """The hub above the folder, or None if there is none or the hook should stay silent."""
    from pathlib import Path

    from hub.store.location import find_hub

    location = find_hub(Path(os.path.realpath(folder)))
    if location is None or call.event in disabled_events(location) or _is_duplicate(call, location):
        return None
    return location


def _is_duplicate(call: Call, location: "Location") -> bool:
    """Whether the client is running Claude Code's hook, and has its own for the same event."""
    if call.client == call.configured_client:
        return False
    own = location.project / OWN_HOOKS[call.client]
    return own.is_file() and f"hub hook {call.event} ".encode() in own.read_bytes()
