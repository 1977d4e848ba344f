import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from types import SimpleNamespace

import click
import pytest
from click.testing import CliRunner

from hub.cli import pastes, prompts
from hub.cli.app import app
from hub.cli.command import GROUPS
from hub.resources import modules_in
from tests.projects import commit, git

COMMANDS = sorted({*modules_in("hub.cli.commands"), *modules_in("hub.triggers")})


def process(*arguments, **environment):
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])} | environment
    return subprocess.run(
        [sys.executable, *arguments], env=environment, capture_output=True, check=False
    )


def described_in(help):
    return re.findall(r"(?m)^  ([a-z]+)  +[A-Z]", help)


def test_help_describes_a_dozen_commands_and_names_the_rest(run):
    help = run("--help")
    first = described_in(help)
    rest = re.findall(r"\w+", help.partition("describes:")[2].partition("\n\n")[0])
    assert {"init", "audit", "search", "ask", "recall", "why"} <= set(first)
    assert len(first) <= 12
    assert sorted([*first, *rest]) == COMMANDS


def test_help_all_describes_every_command_by_group(run):
    help = run("--help-all")
    assert sorted(described_in(help)) == COMMANDS
    assert re.findall(r"(?m)^(\S.*):$", help) == list(GROUPS)


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_has_json_and_an_example_of_itself(project, name):
    command = app.get_command(click.Context(app), name)
    assert "--json" in [flag for parameter in command.params for flag in parameter.opts]
    assert f"hub {name}" in command.example


def test_a_near_miss_gets_a_suggestion(docs, do, run):
    do("feature", title="CSV export")
    assert "Did you mean feedback?" in run("feedbak", code=2)
    assert "Did you mean csv-export?" in run("show", "csv-exprt", "--json", code=2)["error"]


def test_colour_is_for_terminals(docs, run):
    assert "\x1b[" in CliRunner().invoke(app, ["list"], color=True).output
    assert "\x1b[" not in run("list")


def test_the_shell_completes_page_names(docs, do, run):
    do("feature", title="Export")
    assert "_HUB_COMPLETE" in run("completion", "zsh")
    asked = {
        "_HUB_COMPLETE": "bash_complete",
        "COMP_WORDS": "hub bug --feature ex",
        "COMP_CWORD": "3",
    }
    assert process("-m", "hub", **asked).stdout == b"plain,export\n"


@pytest.mark.parametrize(
    "console",
    [
        {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"},
        {"PYTHONIOENCODING": "cp1252"},
    ],
)
def test_any_console_and_any_folder_name_will_do(tmp_path, console):
    folder = tmp_path / "mon café"
    folder.mkdir()
    for arguments in (["init"], ["feature", "缓存 → é"], ["lint", "--strict"], ["list"]):
        done = process("-m", "hub", "-C", str(folder), *arguments, **console)
        assert (done.returncode, done.stderr) == (0, b"")
    assert "缓存 → é".encode() in done.stdout


@pytest.mark.parametrize("command", ["context", "list", "show architecture"])
def test_reading_a_cached_hub_imports_nothing_heavy(docs, run, command):
    run("list")
    imported = process("-X", "importtime", "-m", "hub", *command.split()).stderr.decode().split()
    assert "sqlite3" in imported
    assert not {"yaml", "jinja2", "networkx", "watchdog", "numpy"} & set(imported)


def test_text_typed_into_the_editor_is_kept_if_the_paste_fails(docs, run, monkeypatch, tmp_path):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    terminal = SimpleNamespace(stdin=SimpleNamespace(isatty=lambda: True))
    for module in (pastes, prompts):
        monkeypatch.setattr(module, "sys", terminal)
    monkeypatch.setattr(click, "edit", lambda **_: "Half an hour of typing.")
    message = run("bug", "--feature", "nothing", code=2)
    (kept,) = tmp_path.glob("hub-*.txt")
    assert str(kept) in message
    assert kept.read_text() == "Half an hour of typing."


def test_work_in_a_subfolder_leaves_no_file_there_and_nothing_in_git(
    project, docs, run, monkeypatch
):
    head = commit(project, "Start", {"src/a.py": ""})
    monkeypatch.chdir(project / "src")
    for arguments in (["init"], ["feature", "Export"], ["audit"], ["lint", "--fix"], ["refresh"]):
        run(*arguments)
    changed = git(project, "ls-files", "--modified", "--others", "--exclude-standard").split("\n")
    assert all(path.startswith("docs/") for path in changed)
    assert (git(project, "rev-parse", "HEAD"), git(project, "diff", "--cached")) == (head, "")
