import json
import os
import shutil
import tomllib

import pytest

from hub.agents.install.clients import CLIENTS
from hub.agents.install.pieces import ANY_SHELL_ENDING
from hub.markdown.document import Document
from tests.files import contents, replace_in
from tests.projects import commit, git, write

THEIRS = """\
{
    // Ours, and not to be touched.
    "hooks": {
        "SessionStart": [
            {"hooks": [{"type": "command", "command": "./greet.sh"}]} /* says hello */
        ],
        "Stop": []
    },
    "mcpServers": {"other": {"command": "other"}},
    "instructions": ["RULES.md"]
}"""
SETTINGS = {
    "claude": ".claude/settings.json",
    "codex": ".codex/hooks.json",
    "gemini": ".gemini/settings.json",
    "cursor": ".cursor/hooks.json",
    "copilot": ".github/hooks/hub.json",
    "opencode": "opencode.json",
}
every_client = pytest.mark.parametrize("client", CLIENTS)


@every_client
def test_install_is_idempotent_and_uninstall_leaves_no_trace(client, project, docs, run):
    before = contents(project), sorted(os.listdir(project))
    run("install", client)
    installed = contents(project)
    assert any(path.endswith("skills/knowledge-hub/SKILL.md") for path in installed)
    assert any("hub-reconciler" in path for path in installed)
    assert not any(str(project.parent).encode() in data for data in installed.values())
    assert run("install", client, "--json")["changed"] == []
    run("uninstall", client)
    assert (contents(project), sorted(os.listdir(project))) == before
    assert "No updates needed" in run("uninstall", client)


@every_client
@pytest.mark.parametrize("saved", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n")])
def test_other_tools_settings_keep_every_byte(client, saved, project, docs, run):
    notes = dict.fromkeys(["CLAUDE.md", "GEMINI.md", ".codex/config.toml"], saved("# Ours\n# too"))
    write(project, {SETTINGS[client]: saved(THEIRS), **notes})
    before = contents(project)
    run("install", client)
    merged = iter((project / SETTINGS[client]).read_bytes())
    assert all(byte in merged for byte in before[SETTINGS[client]])
    backup = docs / ".hub/backups" / f"{SETTINGS[client]}.bak"
    assert backup.read_bytes() == before[SETTINGS[client]]
    run("uninstall", client)
    assert contents(project) == before


def test_uninstall_in_another_clone_keeps_what_was_added_since(project, docs, run):
    write(project, {".codex/config.toml": 'model = "x"\n'})
    run("install", "codex")
    shutil.rmtree(docs / ".hub")
    file = project / ".codex/hooks.json"
    settings, mine = json.loads(file.read_text()), {"type": "command", "command": "./mine.sh"}
    settings["hooks"]["Stop"][0]["hooks"].append(mine)
    settings["hooks"]["SessionStart"][0]["hooks"][0]["timeout"] = 30
    file.write_text(json.dumps(settings))
    with (project / ".codex/config.toml").open("a") as config:
        config.write('enabled = true\n\n# Theirs.\n[mcp_servers.other]\ncommand = "other"\n')

    assert run("install", "codex", "--json")["changed"] == []
    run("uninstall", "codex")
    assert json.loads(file.read_text()) == {"hooks": {"Stop": [{"hooks": [mine]}]}}
    assert (project / ".codex/config.toml").read_text() == (
        'model = "x"\n\n# Theirs.\n[mcp_servers.other]\ncommand = "other"\n'
    )


@pytest.mark.parametrize(
    ("client", "path", "text", "cause"),
    [
        ("claude", ".claude/settings.json", '{\n"hooks": {', "line 2 is not JSON"),
        ("claude", ".claude/settings.json", "[]", "not an object"),
        ("claude", ".claude/settings.json", '{"hooks": null}', "`hooks` is not an object"),
        ("claude", ".claude/settings.json", '{"hooks": {"Stop": {}}}', "is not a list"),
        ("claude", ".mcp.json", "<<<<<<< HEAD", "line 1 is not JSON"),
        ("codex", ".codex/config.toml", "model = ", "TOML"),
        ("codex", ".codex/config.toml", "mcp_servers = {}", "TOML"),
    ],
)
def test_an_unfit_file_stops_the_whole_install(client, path, text, cause, project, docs, run):
    write(project, {path: text})
    before = contents(project)
    message = run("install", client, code=2)
    assert path in message
    assert cause in message
    assert contents(project) == before


def test_a_read_only_file_leaves_the_project_as_it_was(project, docs, run):
    write(project, {".mcp.json": "{}"})
    (project / ".mcp.json").chmod(0o444)
    before = contents(project)
    assert "read-only" in run("install", "claude", code=2)
    assert contents(project) == before


def test_nothing_is_written_through_a_link_out_of_the_project(project, docs, run, tmp_path):
    (tmp_path / "home").mkdir()
    (project / ".claude").symlink_to(tmp_path / "home")
    assert "outside the project" in run("install", "claude", code=2)
    assert contents(tmp_path / "home") == {}


def test_a_dry_run_writes_nothing(project, docs, run):
    before = contents(project)
    assert "+++ b/.claude/settings.json" in run("install", "claude", "--dry-run")
    assert contents(project) == before


def test_shared_pieces_stay_until_their_last_client_goes(project, docs, run):
    before = contents(project)
    for client in CLIENTS:
        run("install", client)
    for client in list(CLIENTS)[:-1]:
        run("uninstall", client)
    assert run("install", "opencode", "--json")["changed"] == []
    run("uninstall", "opencode")
    assert contents(project) == before


def test_a_new_claude_md_does_not_hide_agents_md(project, docs, run):
    run("install", "claude")
    assert "\n@AGENTS.md\n" in (project / "CLAUDE.md").read_text()
    assert "| trigger |" not in (project / "CLAUDE.md").read_text()


def test_words_added_to_a_new_instruction_file_outlive_the_uninstall(project, docs, run):
    run("install", "gemini")
    with (project / "GEMINI.md").open("a") as file:
        file.write("Use tabs.\n")
    run("uninstall", "gemini")
    assert (project / "GEMINI.md").read_text() == "Use tabs.\n"


def test_a_skill_is_updated_until_its_owner_takes_it_over(project, docs, run):
    run("install", "claude")
    skill = project / ".claude/skills/knowledge-hub/SKILL.md"
    replace_in(skill, "Look first", "Older words")
    run("install", "claude")
    assert "Older words" not in skill.read_text()
    skill.write_text("Ours now.")
    run("install", "claude")
    run("uninstall", "claude")
    assert skill.read_text() == "Ours now."


def test_the_skill_and_the_reconcilers_are_well_formed(project, docs, run):
    for client in CLIENTS:
        run("install", client)
    agent = tomllib.loads((project / ".codex/agents/hub-reconciler.toml").read_text())
    assert "hub archive --json" in agent["developer_instructions"]
    for file in [
        *project.glob(".*/agents/*.md"),
        *project.glob(".*/skills/knowledge-hub/SKILL.md"),
    ]:
        values = Document(file.read_text()).values
        assert values["name"] in ("knowledge-hub", "hub-reconciler")
        assert 100 < len(values["description"]) < 1024


def test_without_the_extra_there_is_no_mcp_entry(project, docs, run, monkeypatch):
    monkeypatch.setattr("hub.agents.install.installer.find_spec", lambda name: None)
    said = run("install", "claude")
    assert "`mcp` extra" in said
    assert 'pipx install --force ".[mcp]"' in said
    assert not (project / ".mcp.json").exists()


def test_opencode_loses_the_instructions_that_its_plugin_replaces(project, run):
    run("init", "--dir", "knowledge")
    listed = '{\n  "instructions": ["RULES.md", "knowledge/SCHEMA.md",],\n}'
    write(project, {"opencode.jsonc": listed})
    run("install", "opencode")
    assert '["RULES.md",]' in (project / "opencode.jsonc").read_text()


@pytest.mark.parametrize(
    ("theirs", "upgraded"),
    [
        ("uv run {} 2>/dev/null || true", "uv run {}" + ANY_SHELL_ENDING),
        ("{} 2>/dev/null || true; ./mine.sh", None),
        ("{} 2>>hub.log", None),
    ],
)
def test_an_upgrade_keeps_the_users_own_changes(theirs, upgraded, project, docs, run):
    call = "project-brain-hub hook stop --client claude"
    handlers = [
        {"command": "./other.sh 2>/dev/null || true"},
        {"command": theirs.replace("{}", call)},
    ]
    write(project, {SETTINGS["claude"]: json.dumps({"hooks": {"Stop": [{"hooks": handlers}]}})})
    run("install", "claude")
    handlers[1]["command"] = (upgraded or theirs).replace("{}", call)
    hooks = json.loads((project / SETTINGS["claude"]).read_text())["hooks"]
    assert hooks["Stop"] == [{"hooks": handlers}]


def test_a_plugin_needs_no_hub(project, run):
    run("install", "claude", "--plugin", "plugin")
    assert sorted(contents(project / "plugin")) == [
        ".claude-plugin/plugin.json",
        ".mcp.json",
        "agents/hub-reconciler.md",
        "hooks/hooks.json",
        "skills/knowledge-hub/SKILL.md",
    ]
    assert "only with `hub install claude`" in run("install", "codex", "--plugin", "plugin", code=2)


def test_openspec_gets_its_reminders_and_loses_them_again(project, docs, run):
    write(project, {"openspec/config.yaml": "schema: spec-driven # ours\n"})
    run("install", "openspec")
    assert "hub archive" in (project / "openspec/config.yaml").read_text()
    run("uninstall", "openspec")
    assert (project / "openspec/config.yaml").read_text() == "schema: spec-driven # ours\n"


def test_git_gets_its_merge_driver_and_loses_it_again(project, docs, run):
    commit(project, "Start")
    run("install", "git")
    assert "driver=" in git(project, "config", "--local", "--list")
    run("uninstall", "git")
    assert "driver=" not in git(project, "config", "--local", "--list")


def test_a_misspelt_client_gets_a_suggestion(docs, run):
    assert "Did you mean" in run("install", "cluade", code=2)


def test_init_offers_a_client_that_the_project_shows_signs_of(project, run):
    write(project, {"CLAUDE.md": "", ".cursor/rules/a.mdc": ""})
    said = run("init")
    assert [client for client in CLIENTS if f"hub install {client}" in said] == ["claude"]
    assert not (project / ".claude").exists()


def test_claudes_memory_is_redirected_on_request_alone(docs, run, tmp_path):
    run("install", "claude")
    assert not (tmp_path / "claude").exists()
    run("install", "claude", "--redirect-memory")
    (memory,) = (tmp_path / "claude").rglob("MEMORY.md")
    assert "hub context" in memory.read_text()
    run("uninstall", "claude")
    assert not memory.exists()
