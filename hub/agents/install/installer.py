"""Installs and uninstalls a client's pieces, and writes the Claude Code plugin."""

import json
import os
import shutil
from importlib.util import find_spec
from pathlib import Path, PurePosixPath

from hub.agents.hooks import PROGRAM
from hub.agents.install import clients, files
from hub.agents.install.clients import CLIENTS, INSTRUCTIONS, MCP, PLUGIN
from hub.agents.install.pieces import CannotMergeError, Hook, Piece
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
    edits = files.plan_install(hub.project, _usable(list(CLIENTS[client].pieces(hub))))
    notes = [CLIENTS[client].first_step] if edits else []
    notes += ["" if shutil.which(PROGRAM) else OFF_PATH, "" if has_mcp() else NO_MCP]
    return apply("install", hub, edits, [note for note in notes if note], dry_run)


def uninstall(client: str, hub: Location, *, dry_run: bool = False) -> Result:
    """Removes the client's pieces, except those that another installed client also uses."""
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
    return apply("uninstall", hub, files.plan_uninstall(hub, pieces), [], dry_run)


def write_plugin(folder: Path, *, dry_run: bool = False) -> Result:
    """Writes Claude Code's pieces as a plugin, which works in every project that has a hub."""
    top, path = folder.resolve(), ".claude-plugin/plugin.json"
    pieces = [
        *clients.claude_hooks("hooks/hooks.json"),
        clients.skill("skills"),
        clients.reconciler("agents"),
        clients.claude_server(),
    ]
    edits = files.plan_install(top, _usable(pieces))
    if not files.read_text(top, path):
        about = "Hands the project's knowledge hub to the agent, and helps to keep it true."
        manifest = {"name": "hub", "version": __version__, "description": about}
        edits.append(Edit(path, None, f"{json.dumps(manifest, indent=2)}\n".encode()))
    if not dry_run:
        files.write(top, edits)
    note = f"Try it with `claude --plugin-dir {folder}`."
    return result_of("install", edits, [note], dry_run=dry_run)


def installed(hub: Location) -> list[str]:
    """The clients that hub is installed for, going by the pieces that no other client shares."""
    return [
        name
        for name, client in CLIENTS.items()
        if any(
            _is_installed(hub, piece)
            for piece in client.pieces(hub)
            if isinstance(piece, Hook) or piece.name in (INSTRUCTIONS, PLUGIN, "reconciler")
        )
    ]


def used_but_not_installed(hub: Location) -> list[str]:
    """The clients that the project seems to use, and that hub is not installed for."""
    present = installed(hub)
    return [
        name
        for name, client in CLIENTS.items()
        if name not in present and any((hub.project / sign).exists() for sign in client.signs)
    ]


def has_mcp() -> bool:
    return find_spec("mcp") is not None


def apply(
    name: str,
    hub: Location,
    edits: list[Edit],
    notes: list[str],
    dry_run: bool,
    top: Path | None = None,
) -> Result:
    """Backs up and writes, unless this is a dry run. Paths start at `top`, or at the project."""
    if not dry_run:
        files.back_up(hub, edits)
        files.write(top or hub.project, edits)
        if any(edit.action == "updated" for edit in edits):
            folder = PurePosixPath(hub.folder, PRIVATE, files.BACKUPS)
            notes = [*notes, f"Backups of the changed files are in {folder}/."]
    return result_of(name, edits, notes, dry_run=dry_run)


def _is_installed(hub: Location, piece: Piece) -> bool:
    try:
        text = files.read_text(hub.project, piece.path)
        return piece.remove_from(text) != text
    except (HubError, CannotMergeError):
        return False


def _usable(pieces: list[Piece]) -> list[Piece]:
    """The pieces, without the MCP server if the `mcp` extra is not installed."""
    return [piece for piece in pieces if piece.name != MCP or has_mcp()]
