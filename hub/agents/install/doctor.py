"""`hub doctor`: checks each installed piece, and runs the hooks and the MCP server."""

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
from hub.agents.hooks.handle import disabled_events
from hub.agents.install import files, github, installer, openspec
from hub.agents.install.clients import CLIENTS, MCP, PLUGIN, hook_call
from hub.agents.install.pieces import (
    SIGNATURE,
    CannotMergeError,
    FormerItem,
    Hook,
    JsonPreamble,
    Piece,
)
from hub.codebase.repository import Repository
from hub.common.phrases import counted
from hub.errors import HubError
from hub.gitmerge.install import is_missing
from hub.markdown.escape import shorten
from hub.schema.contract import contract_in
from hub.schema.model import ON_TRUNK
from hub.store.access import reading, schema_text, settings_of
from hub.store.location import SCHEMA, Location
from hub.version import __version__

OK, NOTE, PROBLEM = "ok", "note", "problem"
_TIMEOUT_SECONDS = 20

Verdict = tuple[str, str]  # a status, and its message


@dataclass(frozen=True)
class Check:
    client: str
    piece: str
    status: str
    message: str


def run_checks(hub: Location) -> Iterator[Check]:
    yield _run_check("hub", "pages", partial(_check_pages, hub))
    if reason := Repository(hub.project).refusal:
        yield Check("git", "history", PROBLEM, f"git refuses to work here. It says: {reason}")
    clients = installer.installed(hub)
    yield _run_check("hub", "program", partial(_check_program, hub, is_needed=bool(clients)))
    server = cache(partial(_check_server, hub))
    for client in clients:
        for piece in CLIENTS[client].pieces(hub):
            if not isinstance(piece, JsonPreamble | FormerItem):
                yield _run_check(
                    client, piece.name, partial(_check_piece, hub, client, piece, server)
                )
    for client in installer.used_but_not_installed(hub):
        yield Check(client, "install", NOTE, f"Not connected. Run `hub install {client}`.")
    if is_missing(hub):
        yield Check("git", "merge driver", NOTE, "If you merge branches, run `hub install git`.")
    if advice := github.suggestion(hub):
        yield Check("github", "workflow", NOTE, f"Not installed. {advice}")
    # A project outside git has no workflow.
    with suppress(HubError):
        if PROGRAM in (workflow := github.Workflow.of(hub)).read():
            yield _run_check("github", "workflow", partial(_check_workflow, workflow))
    # A project without OpenSpec has nothing to check.
    with suppress(HubError):
        yield _run_check(
            "openspec", "reminders", partial(_check_reminders, hub, openspec.reminders(hub))
        )


def _run_check(client: str, piece: str, check: Callable[[], Verdict]) -> Check:
    try:
        return Check(client, piece, *check())
    except (HubError, OSError, subprocess.SubprocessError) as error:
        return Check(client, piece, PROBLEM, shorten(str(error), 400))


def _check_pages(hub: Location) -> Verdict:
    pages = counted(reading(hub, lambda snapshot: snapshot.count()), "page")
    return OK, f"{SCHEMA} is valid, and the hub has {pages}."


def _check_program(hub: Location, *, is_needed: bool) -> Verdict:
    if not (program := shutil.which(PROGRAM)):
        return PROBLEM if is_needed else NOTE, installer.OFF_PATH
    version = _run(hub, [program, "--version"]).stdout.strip()
    if version != f"hub {__version__}":
        return PROBLEM, f"{program} answers '{shorten(version, 60)}', not 'hub {__version__}'."
    if os.path.dirname(shutil.which("hub") or "") != os.path.dirname(program):
        return NOTE, f"The first `hub` on your PATH is another program. Use `{PROGRAM}` instead."
    return OK, f"{program} runs."


def _check_piece(
    hub: Location, client: str, piece: Piece, server: Callable[[], Verdict]
) -> Verdict:
    text = files.read_text(hub.project, piece.path)
    try:
        is_current = piece.add_to(text) == text
    except CannotMergeError as error:
        return PROBLEM, f"{piece.path}: {error}. Fix the file."
    if piece.name == MCP and not installer.has_mcp():
        return PROBLEM if is_current else NOTE, installer.NO_MCP
    if not is_current:
        state = "missing from" if piece.remove_from(text) == text else "out of date in"
        return PROBLEM, f"It is {state} {piece.path}. Run `hub install {client}`."
    if isinstance(piece, Hook):
        # Anyone who can commit can change the command, so run it only if it is hub's own.
        if not piece.is_unchanged_in(text):
            return NOTE, f"Its command in {piece.path} was changed, so it was not run."
        return _check_hook(hub, client, piece.event)
    if piece.name == PLUGIN:
        return _check_hook(hub, client, "session-start")
    return server() if piece.name == MCP else (OK, f"It is in {piece.path}.")


def _check_hook(hub: Location, client: str, event: str) -> Verdict:
    if event in disabled_events(hub):
        return NOTE, f"It is switched off in {SCHEMA}."
    if not shutil.which(PROGRAM):
        return PROBLEM, f"It cannot run, because `{PROGRAM}` is not on your PATH."
    name = f"doctor-{uuid.uuid4()}"
    # Call it as if from a subfolder, and without hiding its errors.
    payload = {"session_id": name, "cwd": str(hub.root), "tool_input": {"file_path": "../README"}}
    payload["prompt"] = "Check the hooks."
    done = _run(hub, hook_call(event, client).split(), json.dumps(payload))
    Conversation(hub, name).forget()
    if done.returncode or done.stderr:
        cause = done.stderr.strip().rpartition("\n")[2] or f"exit code {done.returncode}"
        return PROBLEM, f"It failed: {shorten(cause, 300)}"
    if event != "session-start":
        return OK, "It runs."
    if json.dumps(contract_in(schema_text(hub)))[1:-1] not in done.stdout:
        return PROBLEM, "It runs, but the contract is not in its answer. Try `hub context`."
    return OK, "It delivers the contract."


def _check_server(hub: Location) -> Verdict:
    from hub.agents.mcp.probe import count_tools

    if not (program := shutil.which(PROGRAM)):
        return PROBLEM, f"It cannot start, because `{PROGRAM}` is not on your PATH."
    tools = count_tools(program, hub.project, _TIMEOUT_SECONDS)
    if tools is None:
        return PROBLEM, f"It does not answer. Run `{PROGRAM} mcp` to see why."
    return OK, f"It offers {counted(tools, 'tool')}."


def _check_workflow(workflow: github.Workflow) -> Verdict:
    text, source = workflow.read(), workflow.source()
    if SIGNATURE not in text:
        return NOTE, f"{workflow.path} is your own now, so it was not checked."
    if settings_of(workflow.hub).views != ON_TRUNK:
        return PROBLEM, f"{SCHEMA} lacks `views: trunk`. Run `hub install github`."
    if workflow.piece(source).add_to(text) != text:
        return PROBLEM, f"It is out of date in {workflow.path}. Run `hub install github`."
    return OK, f"It is in {workflow.path}, and installs hub from {source}."


def _check_reminders(hub: Location, reminders: Piece) -> Verdict:
    text = files.read_text(hub.project, reminders.path)
    if reminders.add_to(text) != text:
        return NOTE, "Not installed. Run `hub install openspec`."
    return OK, f"They are in {reminders.path}."


def _run(hub: Location, command: list[str], stdin: str = "") -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        command,
        input=stdin,
        cwd=hub.project,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=_TIMEOUT_SECONDS,
        check=False,
    )
