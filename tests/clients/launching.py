"""Starts a real client: no network but loopback, no environment, a scratch home, dummy keys."""

import json
import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest

from tests.clients import mock_model
from tests.clients.mock_model import URL
from tests.programs import install_program
from tests.projects import write

PROGRAMS = Path(__file__).parent / "node_modules" / ".bin"
PROMPT = "Make the change."


def claude(home, project):
    environment = {
        "ANTHROPIC_BASE_URL": URL,
        "ANTHROPIC_AUTH_TOKEN": "dummy",
        "CLAUDE_CONFIG_DIR": str(home / ".claude"),
        "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
        "CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL": "1",
    }
    output = ["--output-format", "stream-json", "--verbose"]
    return environment, ["--permission-mode", "acceptEdits", *output, "-p"]


def codex(home, project):
    settings = f"""
        model = "gpt-5.5"
        model_provider = "mock"
        check_for_update_on_startup = false
        analytics.enabled = false
        feedback.enabled = false
        otel.metrics_exporter = "none"
        model_providers.mock = {{ name = "mock", base_url = "{URL}/v1", wire_api = "responses" }}
        projects."{project}".trust_level = "trusted"
    """
    write(home, {".codex/config.toml": settings})
    # The flag stands for the person's approval of the hooks that the test has just installed.
    arguments = ["exec", "--dangerously-bypass-hook-trust", "--sandbox", "workspace-write"]
    return {"CODEX_HOME": str(home / ".codex")}, arguments


def gemini(home, project):
    settings = {
        "security": {"auth": {"selectedType": "gemini-api-key"}},
        "privacy": {"usageStatisticsEnabled": False},
        "telemetry": {"enabled": False},
        "general": {"enableAutoUpdate": False, "enableAutoUpdateNotification": False},
    }
    write(home, {".gemini/settings.json": json.dumps(settings)})
    environment = {
        "GOOGLE_GEMINI_BASE_URL": URL,
        "GEMINI_API_KEY": "dummy",
        "GEMINI_CLI_HOME": str(home),
        "GEMINI_CLI_TRUST_WORKSPACE": "true",
    }
    return environment, ["--model", "gemini-2.5-pro", "--approval-mode", "auto_edit", "-p"]


def copilot(home, project):
    write(home, {".copilot/config.json": json.dumps({"trustedFolders": [str(project)]})})
    environment = {
        "COPILOT_PROVIDER_BASE_URL": f"{URL}/v1",
        "COPILOT_PROVIDER_API_KEY": "dummy",
        "COPILOT_MODEL": "mock",
        "COPILOT_OFFLINE": "true",
        "COPILOT_AUTO_UPDATE": "false",
    }
    return environment, ["--allow-tool", "write", "-p"]


def opencode(home, project):
    options = {"baseURL": f"{URL}/v1", "apiKey": "dummy"}
    provider = {"npm": "@ai-sdk/openai-compatible", "options": options, "models": {"mock": {}}}
    settings = {"provider": {"mock": provider}, "model": "mock/mock", "autoupdate": False}
    write(home, {".config/opencode/opencode.json": json.dumps(settings | {"share": "disabled"})})
    switches = ("MODELS_FETCH", "DEFAULT_PLUGINS", "LSP_DOWNLOAD")
    environment = {f"OPENCODE_DISABLE_{switch}": "1" for switch in switches}
    # Before it loads a plugin, OpenCode tries for a minute to fetch its own package for plugins.
    return environment | {"npm_config_offline": "true"}, ["run"]


RECIPES = {recipe.__name__: recipe for recipe in (claude, codex, gemini, copilot, opencode)}


@dataclass
class Session:
    requests: list[str]  # each as the text in it
    shown: str  # what the client printed for the person


def converse(client, project, *, calls=(), folder=".", options=(), prompt=PROMPT, has_hub=True):
    if not (PROGRAMS / client).exists():
        pytest.skip(f"{client} is not installed: run `make test-clients`")
    scratch = project.parent
    home, script, log = scratch / "home", scratch / "script.json", scratch / "requests.json"
    home.mkdir(exist_ok=True)
    script.write_text(json.dumps(calls))
    environment, arguments = RECIPES[client](home, project)
    path = install_program(scratch / "bin") if has_hub else os.defpath
    environment |= {"HOME": str(home), "PATH": f"{path}:{_node_alone(scratch)}", "LANG": "C.UTF-8"}
    environment["HUB_TODAY"] = os.environ["HUB_TODAY"]
    mock = [sys.executable, mock_model.__file__, script, log]
    command = [*_isolated(), *mock, PROGRAMS / client, *options, *arguments, prompt]
    done = subprocess.run(command, cwd=project / folder, env=environment, capture_output=True)
    shown = (done.stdout + done.stderr).decode(errors="replace")
    assert done.returncode == 0, shown
    return Session(["\n".join(_strings(r)) for r in json.loads(log.read_text())], shown)


def _isolated():
    unshare, ip = (shutil.which(name, path=f"{os.defpath}:/sbin") for name in ("unshare", "ip"))
    prefix = [unshare, "--net", "--map-root-user", "sh", "-c", f'{ip} link set lo up && "$@"', "-"]
    if not (unshare and ip) or subprocess.run([*prefix, "true"]).returncode:
        pytest.skip("no network namespace can be made here, and no client runs without one")
    return prefix


def _node_alone(scratch):
    """Node's own folder may hold an installed hub too."""
    link = scratch / "node" / "node"
    if not link.exists():
        link.parent.mkdir()
        link.symlink_to(shutil.which("node"))
    return link.parent


def _strings(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _strings(item)
