"""What the real CLIs send to the model, and show to the person, once hub is installed."""

import pytest

from hub.schema.contract import contract_in
from tests.clients.launching import converse
from tests.projects import commit, write

RISK = "Backups were never restored"
DECISION = "Stream every export"
HOOKED = ["claude", "codex", "gemini", "copilot"]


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
    }[client]


@pytest.mark.parametrize("client", HOOKED)
def test_a_conversation_from_start_to_stop(client, shop, contract, run):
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
    assert "hub confirm csv-export" not in third
    if client in ("claude", "gemini"):
        assert "hub confirm csv-export" in session.shown


def test_opencode_reads_the_contract_through_its_instructions(shop, contract, run):
    run("install", "opencode")
    (request,) = converse("opencode", shop).requests
    assert request.count(contract) == 1
    assert "run `hub context`" in request
