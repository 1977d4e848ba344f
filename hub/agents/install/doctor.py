"""`hub doctor`: each installed piece is run, as its client would run it."""

import json
import os
import shutil
import subprocess
import uuid
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial

from hub.agents.hooks import PROGRAM
from hub.agents.hooks.conversation import Conversation
from hub.agents.hooks.handle import switched_off
from hub.agents.install import files, installer, openspec
from hub.agents.install.clients import CLIENTS, MCP, QUIETLY, hook_command
from hub.agents.install.pieces import Hook, JsonPreamble, Piece, UnfitError
from hub.common.phrases import counted
from hub.errors import HubError
from hub.gitmerge import install
from hub.markdown.escape import shorten
from hub.schema.contract import contract_in
from hub.store.access import reading, schema_text
from hub.store.location import SCHEMA, Location
from hub.version import __version__

OK, NOTE, PROBLEM = "ok", "note", "problem"
_PATIENCE_SECONDS = 20

Verdict = tuple[str, str]  # a status, and its message


@dataclass(frozen=True)
class Check:
    client: str
    piece: str
    status: str
    message: str


def examine(hub: Location) -> Iterator[Check]:
    yield _checked("hub", "pages", partial(_pages, hub))
    clients = installer.installed(hub)
    yield _checked("hub", "program", partial(_program, hub, is_needed=bool(clients)))
    server = cache(partial(_server, hub))
    for client in clients:
        for piece in CLIENTS[client].pieces(hub):
            if not isinstance(piece, JsonPreamble):
                yield _checked(client, piece.name, partial(_piece, hub, client, piece, server))
    for client in installer.worth_offering(hub):
        yield Check(client, "install", NOTE, f"This project uses it. Run `hub install {client}`.")
    if install.is_missing(hub):
        yield Check("git", "merge driver", NOTE, "For branches that merge, run `hub install git`.")
    # A project without OpenSpec has nothing to check.
    with suppress(HubError):
        yield _checked("openspec", "reminders", partial(_reminders, hub, openspec.reminders(hub)))


def _checked(client: str, piece: str, check: Callable[[], Verdict]) -> Check:
    try:
        return Check(client, piece, *check())
    except (HubError, OSError, subprocess.SubprocessError) as error:
        return Check(client, piece, PROBLEM, shorten(str(error), 400))


def _pages(hub: Location) -> Verdict:
    pages = counted(reading(hub, lambda snapshot: snapshot.count()), "page")
    return OK, f"{SCHEMA} reads well, and the hub has {pages}."


def _program(hub: Location, *, is_needed: bool) -> Verdict:
    if not (program := shutil.which(PROGRAM)):
        return PROBLEM if is_needed else NOTE, installer.OFF_PATH
    version = _run(hub, [program, "--version"]).stdout.strip()
    if version != f"hub {__version__}":
        return PROBLEM, f"{program} answers '{shorten(version, 60)}', not 'hub {__version__}'."
    if os.path.dirname(shutil.which("hub") or "") != os.path.dirname(program):
        return NOTE, f"The first `hub` on your PATH is another program. Use `{PROGRAM}` for it."
    return OK, f"{program} runs."


def _piece(hub: Location, client: str, piece: Piece, server: Callable[[], Verdict]) -> Verdict:
    text = files.text_of(hub.project, piece.path)
    try:
        is_current = piece.added(text) == text
    except UnfitError as error:
        return PROBLEM, f"{piece.path}: {error}. Mend it."
    if piece.name == MCP and not installer.has_mcp():
        return PROBLEM if is_current else NOTE, installer.NO_MCP
    if not is_current:
        state = "missing from" if piece.removed(text) == text else "out of date in"
        return PROBLEM, f"It is {state} {piece.path}. Run `hub install {client}`."
    if isinstance(piece, Hook):
        return _hook(hub, client, piece, piece.command_in(text))
    return server() if piece.name == MCP else (OK, f"It is in {piece.path}.")


def _hook(hub: Location, client: str, hook: Hook, command: str) -> Verdict:
    if hook.event in switched_off(hub):
        return NOTE, f"It is switched off in {SCHEMA}."
    # Whoever can commit can write that command, so only hub's own is run.
    if command != hook_command(hook.event, client):
        return NOTE, f"Its command in {hook.path} was changed, so it was not run."
    if not shutil.which(PROGRAM):
        return PROBLEM, f"It says nothing, because `{PROGRAM}` is not on your PATH."
    name = f"doctor-{uuid.uuid4()}"
    # From a subfolder, and with no redirection, so that a failure shows.
    payload = {"session_id": name, "cwd": str(hub.root), "tool_input": {"file_path": "../README"}}
    done = _run(hub, command.removesuffix(QUIETLY).split(), json.dumps(payload))
    Conversation(hub, name).forget()
    if done.returncode or done.stderr:
        cause = done.stderr.strip().rpartition("\n")[2] or f"exit code {done.returncode}"
        return PROBLEM, f"It failed: {shorten(cause, 300)}"
    if hook.event != "session-start":
        return OK, "It runs."
    if json.dumps(contract_in(schema_text(hub)))[1:-1] not in done.stdout:
        return PROBLEM, "It runs, but the contract is not in its answer. Try `hub context`."
    return OK, "It delivers the contract."


def _server(hub: Location) -> Verdict:
    from hub.agents.mcp.probe import count_tools

    if not (program := shutil.which(PROGRAM)):
        return PROBLEM, f"It cannot start, because `{PROGRAM}` is not on your PATH."
    tools = count_tools(program, hub.project, _PATIENCE_SECONDS)
    if tools is None:
        return PROBLEM, f"It does not answer. Run `{PROGRAM} mcp` to see why."
    return OK, f"It offers {counted(tools, 'tool')}."


def _reminders(hub: Location, reminders: Piece) -> Verdict:
    text = files.text_of(hub.project, reminders.path)
    if reminders.added(text) != text:
        return NOTE, "This project uses it. Run `hub install openspec`."
    return OK, f"They are in {reminders.path}."


def _run(hub: Location, command: list[str], given: str = "") -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        command,
        input=given,
        cwd=hub.project,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=_PATIENCE_SECONDS,
        check=False,
    )
