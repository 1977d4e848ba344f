"""What release 1.0 wrote into users' files still works, and `uninstall` still removes it.

The hooks and the merge driver hide their own failures, so each test checks an effect, and never
the exit code alone.
"""

import json
import os
import re
import shlex
import subprocess
import sys
import tomllib
from pathlib import Path

import anyio
import pytest
import yaml
from mcp import Client, StdioServerParameters

from hub.exchange.claude_memory.redirect import memory_folder
from tests.changes import change, delta
from tests.files import contents, replace_in
from tests.programs import CHECKOUT, install_program
from tests.projects import commit, git, write
from tests.systems import WINDOWS, needs_sh

INSTALLED = yaml.safe_load(Path(__file__).with_name("installed.yaml").read_text("utf-8"))
CLIENTS = ("claude", "codex", "gemini", "cursor", "copilot", "opencode")
# The tools that the server listed. Users name them in their clients' permission settings.
MCP_TOOLS = (
    "context search recall show lint feedback bug vision ingest feature decision risk question "
    "milestone rule note person save handoff set implement archive audit dispatch"
)
PAGE = "docs/wiki/features/csv-export.md"


@pytest.fixture(autouse=True)
def _on_path(tmp_path, monkeypatch):
    """Puts this checkout's entry points on PATH, as the scripts that pip would write."""
    scripts = tomllib.loads((CHECKOUT / "pyproject.toml").read_text("utf-8"))["project"]["scripts"]
    for name, entry_point in scripts.items():
        module, function = entry_point.split(":")
        script = f"#!{sys.executable}\nfrom {module} import {function}\n{function}()\n"
        write(tmp_path / "bin", {name: script})
        (tmp_path / "bin" / name).chmod(0o755)
    path = f"{tmp_path / 'bin'}{os.pathsep}{os.defpath}"
    monkeypatch.setenv("PATH", install_program(tmp_path / "exe") if WINDOWS else path)
    monkeypatch.setenv("PYTHONPATH", str(CHECKOUT))
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(tmp_path / "claude"))


@pytest.fixture
def product(project, do):
    """A git repository with one feature, one active change and one archived change."""
    do("feature", title="CSV export", text="Download a table.", code=["src/export.py"])
    change(project, "add-csv-export", {"csv-export": delta(added=["Rows"])})
    change(project, "archive/2027-01-15-start-export", {"csv-export": delta(added=["Files"])})
    commit(project, "Start", {"src/export.py": "", "src/reports.py": "", **INSTALLED["init"]})
    return project


def text_of(*targets):
    return "".join(text for target in targets for text in INSTALLED[target].values())


def shell(command, input=""):
    done = subprocess.run(["bash", "-c", command], input=input, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.parametrize(
    ("target", "count", "context_key"),
    [
        ("claude", 3, "hookSpecificOutput"),
        ("plugin", 3, "hookSpecificOutput"),
        ("codex", 3, "hookSpecificOutput"),
        ("gemini", 3, "hookSpecificOutput"),
        ("cursor", 2, "additional_context"),
        ("copilot", 3, "additionalContext"),
    ],
)
@needs_sh
def test_each_hook_answers_in_its_clients_format(target, count, context_key, product):
    commands = re.findall(r'"(project-brain-hub hook (\S+) .*)"', text_of(target))
    assert len(commands) == count
    expected = {
        "session-start": (context_key, "This project keeps a knowledge hub."),
        "after-edit": (context_key, "CSV export"),
        "stop": ("message" if target == "copilot" else "systemMessage", "hub archive"),
    }
    payload = {"session_id": "a", "cwd": str(product), "tool_input": {"file_path": "src/export.py"}}
    for command, event in commands:
        key, words = expected[event]
        assert words in str(json.loads(shell(command, json.dumps(payload)))[key])
    # The PowerShell commands are not run: they wrap the same calls.
    for call in re.findall(r"try \{ (.*?) \}", text_of(target)):
        assert any(command.startswith(f"{call} ") for command, _ in commands)


def server_commands():
    for target in (*CLIENTS, "plugin"):
        (settings,) = (
            tomllib.loads(text) if file.endswith(".toml") else json.loads(text)
            for file, text in INSTALLED[target].items()
            if '"mcp"' in text
        )
        (server,) = (settings[key]["hub"] for key in settings if key.startswith("mcp"))
        yield (server["command"], *server["args"]) if "args" in server else (*server["command"],)


@pytest.mark.parametrize("command", sorted(set(server_commands())), ids=" ".join)
def test_each_mcp_command_serves_the_hub(command, product):
    program, *arguments = (word.replace("${workspaceFolder}", str(product)) for word in command)
    folder = product.parent if "-C" in arguments else product
    server = StdioServerParameters(command=program, args=arguments, cwd=folder, env={**os.environ})

    async def ask():
        with anyio.fail_after(120):
            async with Client(server) as client:
                listed = await client.list_tools()
                return listed.tools, await client.call_tool("show", {"page": "csv-export"})

    tools, page = anyio.run(ask)
    assert set(MCP_TOOLS.split()) <= {tool.name for tool in tools}
    assert "Download a table." in page.structured_content["text"]


@pytest.mark.parametrize("file", ["skills/knowledge-hub/SKILL.md", "agents/hub-reconciler.md"])
def test_the_examples_in_the_skill_and_the_reconciler_run(file, product, run):
    blocks = re.findall(r"(?s)```sh\n(.*?)```", INSTALLED["claude"][f".claude/{file}"])
    lines = "".join(blocks).replace("\\\n", "").splitlines()
    commands = [shlex.split(line, comments=True) for line in lines if line.strip()]
    assert len(commands) > 5
    for _, *arguments in commands:
        run(*arguments)


def test_the_commands_named_in_prose_run(product, do, run):
    # Pointers, skills, reconcilers, OpenSpec's guidance and Claude's memory.
    commands = set(re.findall(r"`hub ([^`]+)`", text_of(*INSTALLED)))
    assert {"context", "implement <change>", "recall TEXT", "accept PAGE"} <= commands
    for number, command in enumerate(sorted(commands)):
        page = do("decision", title=f"Choice {number}").page.name
        words = command.replace("PAGE", page).replace("<change>", "add-csv-export").split()
        # These are named without the arguments that they need.
        is_bare = command in ("install", "note", "rule", "save", "handoff")
        run(*words, *(["--help"] if is_bare else []))


@pytest.mark.parametrize("script", INSTALLED["completion"])
@needs_sh
def test_each_completion_script_gets_its_answer(script, docs):
    program, _, kind = script.partition(".")
    # Every call is run in bash, with the values that zsh or fish would fill in.
    call = INSTALLED["completion"][script]
    call = call.replace("(commandline -cp)", '"$words"').replace("(commandline -t)", "insta")
    variables = f"words='{program} insta'; CURRENT=2; COMP_WORDS=$words; COMP_CWORD=1"
    answer = shell(f"set -- {program}; {variables}; {call}")
    assert answer.startswith("plain\ninstall\n" if kind == "zsh" else "plain,install")


@pytest.fixture
def clone(product):
    """That repository with the merge driver as release 1.0 set it up."""
    files = dict(INSTALLED["git"])
    driver = files[".git/config"].replace("{python}", shlex.quote(sys.executable))
    files[".git/config"] = (product / ".git/config").read_text() + driver
    write(product, files)
    return product


def diverge(clone, ours, theirs):
    """Commits each side's version of the page, on main and on the branch `theirs`."""
    git(clone, "checkout", "-b", "theirs")
    commit(clone, "Theirs", {PAGE: theirs})
    git(clone, "checkout", "main")
    commit(clone, "Ours", {PAGE: ours})


def dated(page, day):
    return page.replace("last_updated: 2027-01-15", f"last_updated: {day}")


@needs_sh
def test_the_merge_driver_merges_what_git_alone_cannot(clone):
    page = (clone / PAGE).read_text()
    diverge(clone, dated(page, "2027-02-01"), dated(page, "2027-03-01"))
    git(clone, "merge", "theirs")
    assert "last_updated: 2027-03-01" in (clone / PAGE).read_text()


@needs_sh
def test_the_merge_driver_exits_with_70_once_it_has_written_conflicts(clone, tmp_path):
    page = (clone / PAGE).read_text()
    ours = dated(page, "2027-02-01").replace("Download", "Save")
    theirs = dated(page, "2027-03-01").replace("Download", "Print")
    write(tmp_path, {"base": page, "ours": ours, "theirs": theirs})
    driver = [sys.executable, "-P", "-m", "hub.merging.driver", "base", "ours", "theirs", PAGE]
    assert subprocess.run(driver, cwd=tmp_path).returncode == 70

    diverge(clone, ours, theirs)
    with pytest.raises(subprocess.CalledProcessError):
        git(clone, "merge", "theirs")
    merged = (clone / PAGE).read_text()
    assert merged == (tmp_path / "ours").read_text()
    assert all(text in merged for text in ("<<<<<<<", "Save a table.", "Print a table."))
    assert "2027-02-01" not in merged


@needs_sh
def test_uninstall_removes_the_merge_driver(clone, run):
    run("uninstall", "git")
    assert "hub" not in (clone / ".git/config").read_text()
    assert not (clone / ".git/info/attributes").exists()


@pytest.mark.parametrize("client", CLIENTS)
def test_uninstall_removes_a_clients_files(client, product, run):
    before = contents(product)
    write(product, INSTALLED[client])
    run("uninstall", client)
    assert contents(product) == before


def files_of(project):
    """The project's files, with JSON parsed so that the order of its keys does not count."""
    found = contents(project).items()
    return {path: json.loads(data) if path.endswith(".json") else data for path, data in found}


@pytest.mark.parametrize("client", CLIENTS)
def test_installing_again_gives_what_a_new_install_gives(client, product, run):
    before = contents(product)
    run("install", client)
    new = files_of(product)
    run("uninstall", client)

    write(product, INSTALLED[client])
    run("install", client)
    assert files_of(product) == new
    assert run("install", client, "--json")["changed"] == []
    run("uninstall", client)
    assert contents(product) == before


def test_codex_need_not_approve_its_hooks_again(product, run):
    write(product, INSTALLED["codex"])
    run("install", "codex")
    approved = json.loads(INSTALLED["codex"][".codex/hooks.json"])["hooks"]
    assert approved.items() <= files_of(product)[".codex/hooks.json"]["hooks"].items()


def test_uninstall_removes_the_openspec_guidance(product, run):
    write(product, INSTALLED["openspec"])
    assert run("install", "openspec", "--json")["changed"] == []
    run("uninstall", "openspec")
    assert (product / "openspec/config.yaml").read_text() == "schema: spec-driven\n"


def test_uninstall_removes_the_pointer_in_claudes_memory(product, run):
    folder = memory_folder(product)
    write(folder, {"MEMORY.md": f"{text_of('memory')}\n- Likes tabs.\n"})
    run("uninstall", "claude")
    assert (folder / "MEMORY.md").read_text() == "- Likes tabs.\n"


def test_init_recognizes_its_pointer(product, run):
    replace_in(product / "AGENTS.md", "`docs/SCHEMA.md`.", "`docs/SCHEMA.md`. Ask first.")
    before = (product / "AGENTS.md").read_text()
    run("init")
    assert (product / "AGENTS.md").read_text() == before
