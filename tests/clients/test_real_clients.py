"""What the real CLIs send to the model, and show to the person, once hub is installed."""

import pytest

from hub.schema.contract import contract_in
from tests.clients.launching import PROMPT, converse
from tests.projects import commit, write

RISK = "Backups were never restored"
DECISION = "Stream every export"
HOOKED = ["claude", "codex", "gemini", "copilot", "opencode"]


@pytest.fixture
def shop(project, do):
    write(project, {"src/export/main.py": "rows = []\n"})
    do("feature", title="CSV export", code=["src/export"])
    do("risk", title=RISK, severity="critical")
    do("decision", title=DECISION, status="accepted", features=["csv-export"])
    commit(project, "Start")
    return project


@pytest.fixture
def contract(docs):
    return contract_in((docs / "SCHEMA.md").read_text("utf-8"))


def writing(client, file):
    """The client's own tool call that makes a file."""
    patch = f"*** Begin Patch\n*** Add File: {file}\n+x = 1\n*** End Patch\n"
    return {
        "claude": {"name": "Write", "input": {"file_path": str(file), "content": "x = 1\n"}},
        "codex": {"name": "apply_patch", "input": patch},
        "gemini": {"name": "write_file", "input": {"file_path": str(file), "content": "x = 1\n"}},
        "copilot": {"name": "create", "input": {"path": str(file), "file_text": "x = 1\n"}},
        "opencode": {"name": "write", "input": {"filePath": str(file), "content": "x = 1\n"}},
    }[client]


@pytest.mark.parametrize("client", HOOKED)
def test_a_conversation_from_start_to_stop(client, shop, contract, run):
    run("rule", "Name things well", "--forbid", "x = 1")
    run("install", client)
    calls = [writing(client, shop / f"src/export/{name}.py") for name in ("one", "two")]
    session = converse(client, shop, calls=calls)

    # Three requests: the stop hook forced no other turn.
    first, second, third = session.requests
    assert first.count(contract) == 1
    assert RISK in first
    assert "knowledge-hub" in first
    assert "hub why src/export/one.py" in second
    assert DECISION in second.partition("hub why src/export/one.py")[2]
    assert "hub why src/export/two.py" not in third
    assert "forbidden-text" in second
    assert "shows what to do" not in third
    if client != "codex":
        assert "hub-reconciler" in first
    # `codex exec` says that a hook ran, and not what it said. OpenCode has no stop hook.
    if client not in ("codex", "opencode"):
        assert "shows what to do" in " ".join(session.shown.split())


@pytest.mark.parametrize("client", HOOKED)
def test_a_request_brings_up_what_the_context_left_out(client, shop, do, run):
    do("decision", title="Rewrite billing in Rust", status="rejected")
    run("install", client)
    (request,) = converse(client, shop, prompt="Stream exports; rewrite billing in Rust.").requests
    assert request.count('"Rewrite billing in Rust" was rejected') == 1
    assert request.count(DECISION) == 1


def test_opencode_has_the_context_when_a_session_is_continued(shop, contract, do, run):
    run("install", "opencode")
    converse("opencode", shop)
    do("risk", title="A later risk", severity="critical")
    (request,) = converse("opencode", shop, options=["--continue=true"]).requests
    assert request.count(PROMPT) == 2
    assert request.count(contract) == 1
    assert "A later risk" in request


@pytest.mark.parametrize("client", HOOKED)
def test_an_agent_that_starts_in_a_subfolder(client, shop, contract, run):
    run("install", client)
    (request,) = converse(client, shop, folder="src/export").requests
    # Two of them read a project's settings only in the folder where they start.
    assert ("run `hub context`" if client in ("claude", "gemini") else contract) in request


# The options allow the tool, and make the client wait for the server.
@pytest.mark.parametrize(
    ("client", "call", "options"),
    [
        (
            "claude",
            {"name": "mcp__hub__question"},
            ["--allowedTools=mcp__hub", "--mcp-config=.mcp.json"],
        ),
        (
            "codex",
            {"name": "question", "namespace": "mcp__hub"},
            ["-c", "mcp_servers.hub.required=true"],
        ),
        ("gemini", {"name": "mcp_hub_question"}, ["--allowed-mcp-server-names=hub"]),
        ("copilot", {"name": "hub-question"}, ["--allow-tool=hub"]),
        ("opencode", {"name": "hub_question"}, []),
    ],
    ids=HOOKED,
)
def test_a_trigger_through_mcp(client, call, options, shop, hub, run):
    run("install", client)
    converse(client, shop, calls=[call | {"input": {"title": "Who pays?"}}], options=options)
    assert [page.title for page in hub.pages(type="open-question")] == ["Who pays?"]


def test_codex_runs_a_batch_without_asking(shop, hub, run):
    run("install", "codex")
    events = [{"trigger": "question", "title": "Who pays?"}]
    call = {"name": "dispatch", "namespace": "mcp__hub", "input": {"events": events}}
    converse("codex", shop, calls=[call], options=["-c", "mcp_servers.hub.required=true"])
    assert [page.title for page in hub.pages(type="open-question")] == ["Who pays?"]


def test_claude_gets_the_contract_again_after_compaction(shop, contract, do, run):
    run("install", "claude")
    converse("claude", shop)
    do("risk", title="A later risk", severity="critical")
    compacted = converse("claude", shop, options=["--continue"], prompt="/compact")
    assert "SessionStart:compact" in compacted.shown
    (request,) = converse("claude", shop, options=["--continue"]).requests
    assert request.count(contract) == 1
    assert "A later risk" in request


def test_claudes_plugin(shop, contract, run):
    run("install", "claude", "--plugin", "../plugin")
    (request,) = converse("claude", shop, options=["--plugin-dir", "../plugin"]).requests
    assert request.count(contract) == 1
    assert "hub:knowledge-hub" in request
    assert "hub:hub-reconciler" in request


def test_copilot_runs_claudes_hooks_too_and_hears_the_contract_once(shop, contract, run):
    run("install", "claude")
    assert converse("copilot", shop).requests[0].count(contract) == 1
    run("install", "copilot")
    assert converse("copilot", shop).requests[0].count(contract) == 1


@pytest.mark.parametrize("client", ["claude", "gemini", "opencode"])
def test_a_teammate_without_hub_is_not_held_up(client, shop, contract, run):
    run("install", client)
    session = converse(client, shop, calls=[writing(client, shop / "a.py")], has_hub=False)
    assert len(session.requests) == 2
    assert contract not in session.requests[0]
    assert "not found" not in session.shown
