"""What the command line must do itself, or leave undone, because the shells of Windows differ."""

import os
import subprocess
import sys

import pytest

from tests.files import contents
from tests.programs import CHECKOUT
from tests.projects import commit, write


def hub_process(*arguments, environment=(), **streams):
    environment = os.environ | {"PYTHONPATH": str(CHECKOUT)} | dict(environment)
    command = [sys.executable, "-m", "hub", *arguments]
    return subprocess.run(command, env=environment, capture_output=True, timeout=120, **streams)


@pytest.fixture
def home(tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    return tmp_path


def test_variables_and_wildcards_in_an_argument_stay_as_typed(project, docs):
    write(project, {"src/a.py": "", "src/b.py": ""})
    text = "~ is not read when $DB_PASSWORD or %DB_PASSWORD% is unset"
    rule = ["rule", "Never print rows", "--why", "They are private.", "--applies-to", "src/*.py"]
    for arguments in (["bug", "--text", text], rule):
        done = hub_process(*arguments, environment={"DB_PASSWORD": "swordfish"})
        assert done.returncode == 0, done.stderr
    stored = b"".join(name.encode() + data for name, data in contents(docs).items())
    assert text.encode() in stored
    assert b"src/*.py" in stored
    assert b"swordfish" not in stored


def test_a_paste_expands_wildcards_and_the_home_folder_in_file_names(docs, run, home):
    write(
        home, {"[a]/1.txt": "Export is slow.", "[a]/2.txt": "Login hangs.", "[a]/3.md": "Not me."}
    )
    run("feedback", "~/[a]/*.txt")
    assert len(list((docs / "wiki/feedback").glob("2027*.md"))) == 2
    assert "*.csv" in run("feedback", "~/*.csv", code=2)


def test_a_path_may_start_at_the_home_folder(docs, run, home):
    run("-C", "~/project", "export", "--out", "~/brain.md")
    assert (home / "brain.md").is_file()


def test_redact_reads_a_pipe_as_a_paste_does_whatever_the_code_page(docs, do):
    do("feedback", text="Zoë Müller finds the export slow.")
    piped = "Zoë Müller\r\n".encode()
    done = hub_process("redact", input=piped, environment={"PYTHONIOENCODING": "cp1252"})
    assert done.returncode == 0, done.stderr
    assert "Müller".encode() not in b"".join(contents(docs).values())


def test_the_null_device_is_no_terminal(docs):
    done = hub_process("bug", stdin=subprocess.DEVNULL, environment={"VISUAL": "no-such-editor"})
    assert done.returncode == 2
    assert b"Standard input is empty" in done.stderr


def test_a_program_in_the_project_is_not_taken_for_git(project):
    commit(project, "Start", {"AGENTS.md": "Run `src/old.py`.\n", "src/old.py": "rows = []\n"})
    commit(project, "Drop it", {"src/old.py": None})
    write(project, {"git.exe": "Not a program."})
    assert b"src/old.py" in hub_process("audit").stdout


def test_output_has_the_same_line_ends_on_every_system(docs):
    lines = hub_process("context").stdout
    assert b"\n" in lines
    assert b"\r" not in lines
