from typing import Any

from hub.cli.command import hub_command, location
from hub.cli.output import paint, print_json, say, warn
from hub.markdown.escape import one_line, shorten
from hub.reconcile.changes import list_changes
from hub.store.access import reading


@hub_command("changes", group="Read", example="hub changes --json")
def command(as_json: bool) -> None:
    """List the OpenSpec changes: archived ones first, oldest first, then active ones."""
    changes = reading(location(), list_changes)
    if as_json:
        print_json({"changes": changes})
        return
    width = min(48, max((len(change["id"]) for change in changes), default=0))
    for change in changes:
        _print(change, width)
    if not changes:
        say("There is no change yet. `openspec new change NAME` starts one.")
    elif any(change["waiting"] for change in changes):
        say("Run `hub archive` to reconcile those that are waiting.")


def _print(change: dict[str, Any], width: int) -> None:
    tasks = change["tasks"]
    state = "waiting" if change["waiting"] else "archived" if change["archived"] else "active"
    say(
        paint(state.ljust(9), {"waiting": "yellow", "active": "green"}.get(state)),
        paint((change["date"] or "").ljust(11), dim=True),
        paint(one_line(change["id"]).ljust(width + 1), bold=True),
        (f"{tasks['done']}/{tasks['total']} tasks" if tasks["total"] else "no tasks").rjust(13),
        paint(" " + shorten(", ".join(change["capabilities"]), 60)),
    )
    if change["problem"]:
        warn(change["problem"])
