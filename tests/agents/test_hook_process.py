"""Whatever its arguments, its input or the state of the hub, a hook exits 0, and soon."""

import json
import os
import subprocess
import sys
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hub.agents.hooks import EVENTS
from hub.agents.hooks.call import Call
from tests.programs import CHECKOUT

HUB = [sys.executable, "-P", "-m", "hub"]
CONTRACT = b"This project keeps a knowledge hub."


@pytest.fixture(autouse=True)
def _importable(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(CHECKOUT))


def hook(*arguments, input=b"{}", program=HUB, **more):
    done = subprocess.run([*program, *arguments], input=input, capture_output=True, **more)
    assert done.returncode == 0
    assert b"Traceback" not in done.stderr
    return done


@pytest.mark.parametrize(
    "arguments",
    [
        ["hook"],
        ["hook", "lunch"],
        ["hook", "stop", "--client"],
        ["-C", "gone", "hook", "stop", "-x"],
    ],
)
def test_bad_arguments_say_nothing_to_the_agent(arguments, docs):
    assert hook(*arguments).stdout == b""


@pytest.mark.parametrize(
    "input", [b"", b"\xff\x00", b"[1]", b'{"cwd": 5}', b"[" * 100_000], ids=len
)
def test_bad_input_still_gets_the_contract(input, docs):
    assert CONTRACT in hook("hook", "session-start", "--client=codex", input=input).stdout


keys = st.sampled_from(["cwd", "tool_input", "toolArgs", "file_path", "command", "workspace_roots"])
payloads = st.recursive(
    st.none() | st.integers() | st.text("a/{"),
    lambda inner: st.lists(inner) | st.dictionaries(keys, inner),
    max_leaves=8,
)


@given(payloads, st.sampled_from(EVENTS))
def test_any_json_makes_a_call(payload, event):
    call = Call(["hook", event], json.dumps(payload).encode())
    assert all(map(os.path.isabs, call.edited_files()))
    assert os.path.isdir(call.folder)


def test_input_that_never_ends_is_not_waited_for(docs):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([*HUB, "hook", "session-start"], **pipes) as process:
        assert process.wait(30) == 0
        assert CONTRACT in process.stdout.read()


def test_work_that_never_ends_gives_way_to_the_contract(docs):
    stuck = (
        "import time, hub.context.compose as b, hub.agents.hooks.process as p;"
        "b.briefing = lambda *_: time.sleep(600); p._WORK_SECONDS = 0.1;"
        "p.run_and_exit(['hook', 'session-start'])"
    )
    said = hook(program=[sys.executable, "-c", stuck], timeout=60).stdout
    assert CONTRACT in said
    assert b"it took too long" in said


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_windows_console_and_its_input(encoding, project, do, tmp_path):
    do("risk", title="Données → 数据", severity="critical")
    payload = json.dumps({"workspace_roots": [str(project)]}).encode(encoding)
    environment = os.environ | {"PYTHONIOENCODING": "cp1252", "LC_ALL": "C"}
    arguments = ("hook", "session-start", "--client", "cursor")
    said = hook(*arguments, input=payload, env=environment, cwd=tmp_path).stdout
    assert said.isascii()
    assert said.startswith(b"{")
    assert "Données → 数据" in json.loads(said)["additional_context"]


def imports(event, file="src/other.py"):
    payload = json.dumps({"tool_input": {"file_path": file}}).encode()
    program = [sys.executable, "-X", "importtime", *HUB[1:]]
    lines = hook("hook", event, input=payload, program=program).stderr.decode().splitlines()
    return {line.rpartition("|")[2].strip() for line in lines}


@pytest.mark.parametrize("event", EVENTS)
def test_with_a_warm_cache_a_hook_imports_no_parser(event, shop, do):
    do("rule", title="Never log **rows**", applies_to=["src/export"], forbid=["rows"])
    do("decision", title="Stream rows", features=["csv-export"], never="Buffer", status="accepted")
    do("handoff", next=["Stream the `rows`"])
    time.sleep(0.1)
    imports(event, "src/export/main.py")
    loaded = imports(event, "src/export/main.py")
    assert "hub.store.snapshot" in loaded
    assert not loaded & {"click", "frontmatter", "jinja2", "pyromark", "yaml"}


def test_what_each_hook_imports(shop, edited):
    time.sleep(0.1)
    edited("src/other.py")
    assert not imports("after-edit") & {
        "click",
        "sqlite3",
        "dataclasses",
        "typing",
        "hub.store.location",
    }
    assert not imports("session-start") & {"click", "yaml", "jinja2", "networkx", "mcp"}
