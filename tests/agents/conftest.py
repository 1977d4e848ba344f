import json

import pytest

from hub.agents.hooks.call import Call
from hub.agents.hooks.handle import answer
from tests.programs import install_program
from tests.projects import write


@pytest.fixture(autouse=True)
def _scratch_claude_home(tmp_path, monkeypatch):
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(tmp_path / "claude"))


@pytest.fixture
def on_path(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", install_program(tmp_path / "bin"))


@pytest.fixture
def shop(project, do):
    """A project with a feature that claims `src/export/`, and a critical risk."""
    write(project, {"src/export/main.py": "rows = []\n", "src/other.py": ""})
    do("feature", title="CSV export", code=["src/export"])
    do("risk", title="Backups were never restored", severity="critical")
    return project


@pytest.fixture
def hook(project):
    """`hook("stop", session_id="a")` gives the hook's parsed answer, or None if it is silent."""

    def hook(event, client="claude", **payload):
        data = json.dumps({"session_id": "one", "cwd": str(project), **payload}).encode()
        printed = answer(Call(["hook", event, "--client", client], data))
        return json.loads(printed) if printed else None

    return hook


@pytest.fixture
def edited(hook):
    """What Claude Code is told after it has edited a file."""

    def edited(file, **payload):
        reply = hook("after-edit", tool_input={"file_path": str(file)}, **payload)
        return reply["hookSpecificOutput"]["additionalContext"] if reply else ""

    return edited
