"""Each client's files: where its hooks, instructions, skills, subagents and MCP servers go."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from hub.agents.hooks import EVENT_NAMES, PROGRAM
from hub.agents.hooks.handle import OWN_HOOKS
from hub.agents.install import skills
from hub.agents.install.pieces import (
    ANY_SHELL_ENDING,
    SH_ENDING,
    FormerItem,
    Hook,
    JsonPreamble,
    JsonServer,
    Piece,
    Pointer,
    TomlServer,
    WholeFile,
)
from hub.store.location import SCHEMA, Location

MCP = "MCP server"
INSTRUCTIONS = "instructions"
PLUGIN = "hooks plugin"

_TIMEOUT_SECONDS = 10
_MCP_SERVER = {"command": PROGRAM, "args": ["mcp"]}


@dataclass(frozen=True)
class Client:
    title: str
    signs: tuple[str, ...]  # files and folders that show that a project uses this client
    pieces: Callable[[Location], Iterator[Piece]]
    first_step: str = ""  # what the user must do after the install


def hook_call(event: str, client: str) -> str:
    """How a hook starts hub. It has no path, so it can be committed."""
    return f"{PROGRAM} hook {event} --client {client}"


def claude_hooks(path: str) -> Iterator[Piece]:
    for event, name in EVENT_NAMES["claude"].items():
        handler = _handler(event, "claude", timeout=_TIMEOUT_SECONDS)
        yield _nested_hook(path, event, name, "Edit|Write|MultiEdit|NotebookEdit", handler)


def claude_server() -> Piece:
    return JsonServer(MCP, ".mcp.json", ("mcpServers", "hub"), _MCP_SERVER)


def skill(folder: str = ".agents/skills") -> Piece:
    return WholeFile("skill", f"{folder}/{skills.SKILL}/SKILL.md", skills.skill())


def reconciler(folder: str, suffix: str = ".md", **settings: str) -> Piece:
    text = skills.reconciler_toml() if suffix == ".toml" else skills.reconciler(**settings)
    return WholeFile("reconciler", f"{folder}/{skills.RECONCILER}{suffix}", text)


def _claude(hub: Location) -> Iterator[Piece]:
    yield from claude_hooks(".claude/settings.json")
    # Claude Code reads AGENTS.md only while there is no CLAUDE.md.
    yield _pointer(hub, "CLAUDE.md", "@AGENTS.md" if _has(hub, "AGENTS.md") else "")
    yield skill(".claude/skills")
    yield reconciler(".claude/agents")
    yield claude_server()


def _codex(hub: Location) -> Iterator[Piece]:
    for event, name in EVENT_NAMES["codex"].items():
        windows = _powershell_command(event, "codex")
        handler = _handler(
            event, "codex", SH_ENDING, commandWindows=windows, timeout=_TIMEOUT_SECONDS
        )
        yield _nested_hook(".codex/hooks.json", event, name, "apply_patch|Edit|Write", handler)
    yield _pointer(hub, _existing_or(hub, "AGENTS.override.md", "AGENTS.md"))
    yield skill()
    yield reconciler(".codex/agents", ".toml")
    yield TomlServer(MCP, ".codex/config.toml")


def _gemini(hub: Location) -> Iterator[Piece]:
    path = ".gemini/settings.json"
    for event, name in EVENT_NAMES["gemini"].items():
        handler = _handler(event, "gemini", name=f"hub-{event}", timeout=_TIMEOUT_SECONDS * 1000)
        yield _nested_hook(path, event, name, "write_file|replace", handler)
    yield _pointer(hub, "GEMINI.md")
    yield skill()
    yield reconciler(".gemini/agents")
    yield JsonServer(MCP, path, ("mcpServers", "hub"), _MCP_SERVER)


def _cursor(hub: Location) -> Iterator[Piece]:
    path = OWN_HOOKS["cursor"]
    yield JsonPreamble("version", path, ("version",), 1)
    for event, name in EVENT_NAMES["cursor"].items():
        command = hook_call(event, "cursor") + ANY_SHELL_ENDING
        yield _hook(path, event, name, "Write", {"command": command, "timeout": _TIMEOUT_SECONDS})
    yield _pointer(hub, "AGENTS.md")
    yield skill()
    yield reconciler(".cursor/agents")
    # Cursor does not start a server in the project's folder.
    server = {"command": PROGRAM, "args": ["-C", "${workspaceFolder}", "mcp"]}
    yield JsonServer(MCP, ".cursor/mcp.json", ("mcpServers", "hub"), server)


def _copilot(hub: Location) -> Iterator[Piece]:
    path = OWN_HOOKS["copilot"]
    yield JsonPreamble("version", path, ("version",), 1)
    for event, name in EVENT_NAMES["copilot"].items():
        handler = {
            "type": "command",
            "bash": hook_call(event, "copilot") + SH_ENDING,
            "powershell": _powershell_command(event, "copilot"),
            "timeoutSec": _TIMEOUT_SECONDS,
        }
        yield _hook(path, event, name, "edit|create|apply_patch", handler)
    yield _pointer(hub, ".github/copilot-instructions.md")
    yield skill()
    yield reconciler(".github/agents", ".agent.md")
    yield claude_server()


def _opencode(hub: Location) -> Iterator[Piece]:
    path = _existing_or(hub, "opencode.jsonc", "opencode.json")
    yield WholeFile(PLUGIN, ".opencode/plugins/hub.js", skills.opencode_plugin())
    yield JsonPreamble(MCP, path, ("$schema",), "https://opencode.ai/config.json")
    # With the plugin, this would give the contract a second time.
    yield FormerItem(INSTRUCTIONS, path, ("instructions",), f"{hub.folder}/{SCHEMA}")
    yield _pointer(hub, "AGENTS.md")
    yield skill()
    yield reconciler(".opencode/agents", mode="subagent")
    yield JsonServer(MCP, path, ("mcp", "hub"), {"type": "local", "command": [PROGRAM, "mcp"]})


CLIENTS = {
    "claude": Client("Claude Code", (".claude", "CLAUDE.md"), _claude),
    "codex": Client(
        "Codex",
        (".codex", "AGENTS.override.md"),
        _codex,
        "Codex skips new hooks until you trust the project and approve them under /hooks.",
    ),
    "gemini": Client("Gemini CLI", (".gemini", "GEMINI.md"), _gemini),
    "cursor": Client("Cursor", (".cursor", ".cursorrules"), _cursor),
    "copilot": Client(
        "GitHub Copilot",
        tuple(f".github/{name}" for name in ("copilot-instructions.md", "instructions", "hooks")),
        _copilot,
    ),
    "opencode": Client("OpenCode", (".opencode", "opencode.json", "opencode.jsonc"), _opencode),
}


def _handler(
    event: str, client: str, ending: str = ANY_SHELL_ENDING, **settings: Any
) -> dict[str, Any]:
    return {"type": "command", "command": hook_call(event, client) + ending, **settings}


def _nested_hook(
    path: str, event: str, name: str, edit_tools: str, handler: dict[str, Any]
) -> Hook:
    return _hook(path, event, name, edit_tools, {"hooks": [handler]})


def _hook(path: str, event: str, name: str, edit_tools: str, entry: dict[str, Any]) -> Hook:
    """`edit_tools` names the client's tools that write files."""
    matcher = {"matcher": edit_tools} if event == "after-edit" else {}
    return Hook(f"{event} hook", path, ("hooks", name), matcher | entry, event)


def _powershell_command(event: str, client: str) -> str:
    return f"try {{ {hook_call(event, client)} }} catch {{}}; exit 0"


def _pointer(hub: Location, path: str, opening: str = "") -> Pointer:
    return Pointer("pointer", path, hub.folder, opening)


def _has(hub: Location, path: str) -> bool:
    return (hub.project / path).exists()


def _existing_or(hub: Location, preferred: str, default: str) -> str:
    return preferred if _has(hub, preferred) else default
