"""Finds a call's hub, and hands the call to its event."""

import os
import re
import sys

from hub.agents.hooks import EVENTS, claims
from hub.agents.hooks.call import Call

TYPE_CHECKING = False

if TYPE_CHECKING:
    from hub.store.location import Location

# Where the clients that borrow Claude Code's hooks have their own.
OWN_HOOKS = {"cursor": ".cursor/hooks.json", "copilot": ".github/hooks/hub.json"}


def answer(call: Call) -> str:
    """What the hook prints. It never raises."""
    try:
        return call.reply(_text(call))
    except Exception as error:
        return excuse(call, str(error) or type(error).__name__)


def excuse(call: Call, problem: str) -> str:
    """What the hook prints when it could not do its work. Only the contract is worth the noise."""
    if call.event != "session-start":
        print(f"hub hook {call.event}: {problem}", file=sys.stderr)
        return ""
    from hub.agents.hooks.session_start import bare_contract

    return call.reply(bare_contract(call.folder, problem))


def switched_off(location: "Location") -> list[str]:
    """The setting `hooks_off`, read without YAML: it must hold while SCHEMA.md is broken too."""
    from hub.errors import HubError
    from hub.store.access import schema_text

    try:
        frontmatter = schema_text(location).lstrip().partition("\n---")[0]
    except HubError:
        return []
    uncommented = re.sub("#.*", "", frontmatter).lower().replace("_", "-")
    found = re.search(r"^hooks-off *:.*(?:\n(?!\w).*)*", uncommented, re.MULTILINE)
    return [event for event in EVENTS if found and event in found[0]]


def _text(call: Call) -> str:
    if call.event == "after-edit":
        return _after_edit(call)
    if call.event not in EVENTS:
        raise ValueError(f"the event must be one of {', '.join(EVENTS)}")
    location = _listening_hub(call, call.folder)
    if location is None:
        return ""
    if call.event == "stop":
        from hub.agents.hooks.stop import stop

        return stop(call, location)
    from hub.agents.hooks.session_start import session_start

    return session_start(call, location)


def _after_edit(call: Call) -> str:
    by_hub: dict[Location, list[str]] = {}
    for file in call.edited_files():
        folder = call.folder_for(file)
        if not claims.is_unclaimed(file, folder) and (location := _listening_hub(call, folder)):
            by_hub.setdefault(location, []).append(file)
    if not by_hub:
        return ""
    from hub.agents.hooks.after_edit import after_edit

    return "\n".join(filter(None, (after_edit(call, *edit) for edit in by_hub.items())))


def _listening_hub(call: Call, folder: str) -> "Location | None":
    from pathlib import Path

    from hub.store.location import find_hub

    location = find_hub(Path(os.path.realpath(folder)))
    if location is None or call.event in switched_off(location) or _is_echo(call, location):
        return None
    return location


def _is_echo(call: Call, location: "Location") -> bool:
    """Whether the client is borrowing this hook, and runs its own for the same event too."""
    if call.client == call.owner:
        return False
    own = location.project / OWN_HOOKS[call.client]
    return own.is_file() and f"hub hook {call.event} ".encode() in own.read_bytes()
