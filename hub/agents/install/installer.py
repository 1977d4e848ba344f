"""Installing for a client, and taking it out again."""

import json
import os
import shutil
from importlib.util import find_spec
from pathlib import Path, PurePosixPath

from hub.agents.hooks import PROGRAM
from hub.agents.install import clients, files
from hub.agents.install.clients import CLIENTS, INSTRUCTIONS, MCP
from hub.agents.install.pieces import Hook, Piece, UnfitError
from hub.changeset.result import Result, result_of
from hub.errors import HubError
from hub.store.edits import Edit
from hub.store.location import PRIVATE, Location
from hub.version import __version__

OFF_PATH = (
    f"`{PROGRAM}` is not on your PATH, so the hooks stay silent. Install hub with pipx or "
    "`uv tool install`, or start the agent with its virtualenv active."
)
NO_MCP = (
    "The MCP server needs hub's `mcp` extra. In a clone of hub, run "
    '`pipx install --force ".[mcp]"`, or `pip install ".[mcp]"` in its virtualenv. '
    "Then run this again."
)


def install(client: str, hub: Location, *, dry_run: bool = False) -> Result:
    edits = files.adding(hub.project, _usable(list(CLIENTS[client].pieces(hub))))
    notes = [CLIENTS[client].first_step] if edits else []
    notes += ["" if shutil.which(PROGRAM) else OFF_PATH, "" if has_mcp() else NO_MCP]
    return apply("install", hub, edits, [note for note in notes if note], dry_run)


def uninstall(client: str, hub: Location, *, dry_run: bool = False) -> Result:
    """What another installed client uses too stays for it."""
    others = [other for other in installed(hub) if other != client]
    shared = {
        (piece.name, os.path.realpath(hub.project / piece.path))
        for other in others
        for piece in CLIENTS[other].pieces(hub)
    }
    pieces = [
        piece
        for piece in CLIENTS[client].pieces(hub)
        if (piece.name, os.path.realpath(hub.project / piece.path)) not in shared
    ]
    return apply("uninstall", hub, files.removing(hub, pieces), [], dry_run)


def write_plugin(folder: Path, *, dry_run: bool = False) -> Result:
    """Claude Code's pieces as a plugin. It serves every project that has a hub."""
    top, path = folder.resolve(), ".claude-plugin/plugin.json"
    pieces = [
        *clients.claude_hooks("hooks/hooks.json"),
        clients.skill("skills"),
        clients.reconciler("agents"),
        clients.claude_server(),
    ]
    edits = files.adding(top, _usable(pieces))
    if not files.text_of(top, path):
        about = "Hands the project's knowledge hub to the agent, and helps to keep it true."
        manifest = {"name": "hub", "version": __version__, "description": about}
        edits.append(Edit(path, None, f"{json.dumps(manifest, indent=2)}\n".encode()))
    if not dry_run:
        files.write(top, edits)
    note = f"Try it with `claude --plugin-dir {folder}`."
    return result_of("install", edits, [note], dry_run=dry_run)


def installed(hub: Location) -> list[str]:
    """The clients whose own settings name hub."""
    return [
        name
        for name, client in CLIENTS.items()
        if any(
            _is_there(hub, piece)
            for piece in client.pieces(hub)
            if isinstance(piece, Hook) or piece.name in (INSTRUCTIONS, "reconciler")
        )
    ]


def worth_offering(hub: Location) -> list[str]:
    """The clients that the project shows signs of, and that hub is not installed for."""
    present = installed(hub)
    return [
        name
        for name, client in CLIENTS.items()
        if name not in present and any((hub.project / sign).exists() for sign in client.signs)
    ]


def has_mcp() -> bool:
    return find_spec("mcp") is not None


def _is_there(hub: Location, piece: Piece) -> bool:
    try:
        text = files.text_of(hub.project, piece.path)
        return piece.removed(text) != text
    except (HubError, UnfitError):
        return False


def _usable(pieces: list[Piece]) -> list[Piece]:
    return [piece for piece in pieces if piece.name != MCP or has_mcp()]


def apply(name: str, hub: Location, edits: list[Edit], notes: list[str], dry_run: bool) -> Result:
    if not dry_run:
        files.back_up(hub, edits)
        files.write(hub.project, edits)
        if any(edit.action == "updated" for edit in edits):
            folder = PurePosixPath(hub.folder, PRIVATE, files.BACKUPS)
            notes = [*notes, f"The files as they were are in {folder}/."]
    return result_of(name, edits, notes, dry_run=dry_run)
