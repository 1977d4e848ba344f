"""The installed commands, run in each shell the way that the clients run them."""

import json
import shutil
import subprocess

import pytest

from hub.agents.hooks import EVENT_NAMES

SETTINGS = {
    "claude": ".claude/settings.json",
    "codex": ".codex/hooks.json",
    "gemini": ".gemini/settings.json",
    "cursor": ".cursor/hooks.json",
    "copilot": ".github/hooks/hub.json",
}
# What clients put around a command on Windows. Cursor pipes the input in from a file.
IN_POWERSHELL = {
    "gemini": "COMMAND; if ($LASTEXITCODE -ne 0) { exit $LASTEXITCODE }",
    "cursor": "Get-Content -LiteralPath 'input.json' -Raw | & { $input | COMMAND }",
}
CASES = [
    *((client, client, shell) for client in SETTINGS for shell in ("sh", "pwsh")),
    ("claude", "cursor", "pwsh"),
    ("claude", "claude", "bash"),
    ("claude", "claude", "zsh"),
]


@pytest.fixture(params=CASES, ids="-".join)
def fire(request, shop, run):
    """`fire("stop")` runs that installed hook in a subfolder, and returns the finished process."""
    client, caller, shell = request.param
    if not (program := shutil.which(shell)):
        pytest.skip(f"{shell} is not installed")
    run("install", client)
    hooks = json.loads((shop / SETTINGS[client]).read_text())["hooks"]

    def fire(event):
        (entry,) = hooks[EVENT_NAMES[client][event]]
        (handler,) = entry.get("hooks", [entry])
        keys = ("commandWindows", "powershell") if shell == "pwsh" else ("bash",)
        command = next(handler[key] for key in (*keys, "command") if key in handler)
        arguments = ["-c", command]
        if shell == "pwsh":
            # Windows PowerShell 5.1 cannot parse these, and pwsh can.
            assert "||" not in command
            assert "&&" not in command
            wrapped = IN_POWERSHELL.get(caller, "COMMAND").replace("COMMAND", command)
            arguments = ["-NoProfile", "-NonInteractive", "-Command", wrapped]
        data = json.dumps({"session_id": "a", "tool_input": {"file_path": "main.py"}}).encode()
        (shop / "src/export/input.json").write_bytes(data)
        given = {"input": b"" if caller == "cursor" and shell == "pwsh" else data}
        return subprocess.run(
            [program, *arguments], cwd=shop / "src/export", capture_output=True, **given
        )

    return fire


def test_a_hook_gets_its_input_and_answers(fire, shop, on_path):
    done = fire("after-edit")
    assert (done.returncode, done.stderr) == (0, b"")
    assert "[[csv-export]]" in str(json.loads(done.stdout))
    assert sorted(file.name for file in (shop / "src/export").iterdir()) == [
        "input.json",
        "main.py",
    ]


@pytest.mark.parametrize(
    "program", [None, "#!/bin/sh\necho ImportError >&2; exit 2\n"], ids=["absent", "broken"]
)
def test_a_hook_cannot_block_without_a_working_hub(program, fire, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    if program:
        (tmp_path / "project-brain-hub").write_text(program)
        (tmp_path / "project-brain-hub").chmod(0o755)
    done = fire("session-start")
    assert (done.returncode, done.stdout) == (0, b"")
    assert program or not done.stderr
