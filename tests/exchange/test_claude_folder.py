import json
import re

import pytest

from hub.exchange.claude_memory.redirect import memory_folder
from tests.exchange.samples import CLAUDE, write
from tests.files import contents

REDIRECT = ("install", "claude", "--redirect-memory")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(tmp_path / "claude"))
    return tmp_path / "claude"


def test_a_sound_folder_passes_without_any_hub(run, project):
    write(project / "m", CLAUDE)
    assert run("lint", "--memory", "m", "--json") == {"checked": 3, "findings": []}


def test_an_empty_folder_is_no_pass_and_a_missing_one_is_no_run(run, project):
    (project / "m").mkdir()
    run("lint", "--memory", "m", "--fix", code=3)
    assert contents(project) == {}
    run("lint", "--memory", "gone", code=2)


@pytest.mark.parametrize(
    ("path", "old", "new", "rule"),
    [
        ("staging.md", "---\nname", "name", "no-frontmatter"),
        ("staging.md", "name: staging", "name: [staging", "unreadable"),
        ("feedback_tests.md", "name: feedback_tests", "name: feedback-tests", "name-mismatch"),
        ("staging.md", "description: Staging resets", "description:", "no-description"),
        ("feedback_tests.md", "type: feedback", "type: gripe", "unknown-type"),
        ("feedback_tests.md", "**Why:**", "", "no-why"),
        ("staging.md", "each night", "since last Tuesday", "relative-date"),
        ("MEMORY.md", "[Staging](staging.md)", "", "unindexed"),
        ("MEMORY.md", "# Memory", "- [Lost](lost.md)", "missing-file"),
    ],
)
def test_each_problem_fails(path, old, new, rule, run, project):
    write(project / "m", CLAUDE | {path: CLAUDE[path].replace(old, new)})
    findings = run("lint", "--memory", "m", "--json", code=1)["findings"]
    assert [found["rule"] for found in findings] == [rule]


def test_fix_only_lists_unindexed_notes(run, project):
    index = b"# Memory\r\n\r\n## Unfiled\r\n\r\n- [Me](user_me.md)\r\n\r\n## Later\r\n"
    before = contents(write(project / "m", CLAUDE | {"MEMORY.md": index}))
    run("lint", "--memory", "m", "--fix", "--dry-run", code=1)
    assert contents(project / "m") == before
    run("lint", "--memory", "m", "--fix")
    added = (
        "- [Feedback tests](feedback_tests.md) — No mocks of the database\r\n"
        "- [Staging](staging.md) — Staging resets\r\n"
    )
    filed = index.replace(b"me.md)\r\n", b"me.md)\r\n" + added.encode())
    assert contents(project / "m") == before | {"MEMORY.md": filed}


def test_the_pointer_goes_on_top_once_and_comes_off_cleanly(docs, project, home, run):
    folder = home / "projects" / re.sub(r"[^A-Za-z0-9]", "-", str(project)) / "memory"
    notes = contents(write(folder, CLAUDE))
    run(*REDIRECT, "--dry-run")
    assert contents(folder) == notes

    run(*REDIRECT)
    text = (folder / "MEMORY.md").read_text("utf-8")
    assert text.startswith("<!-- hub:redirect -->")
    assert text.endswith(CLAUDE["MEMORY.md"])
    assert str(project) not in text
    [backup] = folder.glob("MEMORY.md.bak-*")
    assert backup.read_bytes() == notes["MEMORY.md"]
    assert run(*REDIRECT, "--json")["changed"] == []
    run("lint", "--memory")
    run("import", str(folder))
    assert "hub context" not in (docs / "wiki/notes/claude-memory.md").read_text("utf-8")

    run("uninstall", "claude")
    assert (folder / "MEMORY.md").read_bytes() == notes["MEMORY.md"]


def test_without_notes_there_is_no_backup(docs, project, run):
    run(*REDIRECT)
    assert list(contents(memory_folder(project))) == ["MEMORY.md"]
    run("uninstall", "claude")
    assert contents(memory_folder(project)) == {}


def test_only_the_users_own_settings_move_the_folder(project, home, tmp_path):
    setting = json.dumps({"autoMemoryDirectory": str(tmp_path / "moved")})
    write(project, {".claude/settings.json": setting})
    assert memory_folder(project).is_relative_to(home)
    write(home, {"settings.json": setting})
    assert memory_folder(project) == tmp_path / "moved"
