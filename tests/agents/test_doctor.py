import pytest

from tests.files import contents, replace_in
from tests.projects import git, write
from tests.systems import needs_sh


@pytest.fixture
def no_mcp(monkeypatch):
    monkeypatch.setattr("hub.agents.install.installer.find_spec", lambda name: None)


def verdicts(run, code=0):
    checks = run("doctor", "--json", code=code)["checks"]
    return {check["piece"]: f"{check['status']}: {check['message']}" for check in checks}


def test_a_sound_install_passes_and_is_left_alone(shop, run, on_path):
    run("install", "claude")
    before = contents(shop)
    found = verdicts(run)
    assert all(verdict.startswith("ok") for verdict in found.values())
    assert found["session-start hook"] == "ok: It delivers the contract."
    assert found["MCP server"].startswith("ok: It offers")
    assert contents(shop) == before


@pytest.mark.parametrize("client", ["codex", "cursor", "copilot", "opencode"])
def test_each_clients_start_hook_is_run(client, docs, run, on_path, no_mcp):
    run("install", client)
    assert "ok: It delivers the contract." in verdicts(run).values()


def test_a_program_off_the_path_is_explained(docs, run, monkeypatch):
    monkeypatch.setenv("PATH", str(docs))
    assert "not on your PATH" in run("install", "claude")
    assert "virtualenv" in verdicts(run, code=1)["program"]


@needs_sh
def test_a_program_that_crashes_is_caught_by_running_it(docs, run, on_path, tmp_path):
    run("install", "gemini")
    (tmp_path / "bin/project-brain-hub").write_text("#!/bin/sh\necho ImportError >&2; exit 1\n")
    found = verdicts(run, code=1)
    assert found["stop hook"] == "problem: It failed: ImportError"
    assert found["MCP server"].startswith("problem: It does not answer")


def test_missing_changed_and_switched_off_pieces(project, docs, run, on_path, no_mcp):
    run("install", "claude")
    write(project, {".claude/skills/knowledge-hub/SKILL.md": None, "GEMINI.md": ""})
    ours = "project-brain-hub hook stop"
    replace_in(project / ".claude/settings.json", ours, f"touch ran; {ours}")
    replace_in(docs / "SCHEMA.md", "format: 1", "format: 1\nhooks_off: [after-edit]")
    found = verdicts(run, code=1)
    assert found["skill"].startswith("problem: It is missing")
    assert "was not run" in found["stop hook"]
    assert not (project / "ran").exists()
    assert "switched off" in found["after-edit hook"]
    assert "hub install gemini" in found["install"]


def test_settings_that_no_longer_parse_are_a_problem(project, docs, run, on_path, no_mcp):
    run("install", "claude")
    replace_in(project / ".claude/settings.json", '"hooks": {', '"hooks" {')
    assert "line 2 is not JSON" in verdicts(run, code=1)["stop hook"]


def test_a_clone_is_told_of_the_merge_driver_until_it_has_it(project, docs, run):
    assert "install git" not in run("doctor")
    git(project, "init")
    assert "install git" in run("doctor")
    run("install", "git")
    assert "install git" not in run("doctor")
