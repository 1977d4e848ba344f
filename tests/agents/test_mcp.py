"""The server as a process, through the SDK's own stdio client."""

import json
import os
import sys

import anyio
import pytest
from mcp import Client, MCPError, StdioServerParameters

from hub.agents.mcp.tools import BUDGET_BYTES, call, definitions, size_as_sent
from hub.changeset.event import parameters
from hub.dispatch.registry import event_class, trigger_names
from hub.errors import HubError
from hub.store.access import reading
from hub.store.location import locate
from tests.files import by_hand, contents, replace_in
from tests.programs import CHECKOUT


def with_client(folder, conversation):
    environment = os.environ | {"PYTHONPATH": str(CHECKOUT)}
    arguments = ["-P", "-m", "hub", "mcp"]
    server = StdioServerParameters(
        command=sys.executable, args=arguments, cwd=folder, env=environment
    )

    async def run():
        with anyio.fail_after(120):
            async with Client(server) as client:
                await conversation(client)

    anyio.run(run)


def test_tools(shop, docs):
    async def conversation(client):
        async def result(tool, **keys):
            answer = await client.call_tool(tool, keys)
            assert not answer.is_error, answer.content
            assert json.loads(answer.content[0].text) == answer.structured_content
            return answer.structured_content

        tools = (await client.list_tools()).tools
        sent = [tool.model_dump(by_alias=True, exclude_none=True) for tool in tools]
        assert size_as_sent(sent) < 12_000
        read_only = {t.name for t in tools if t.annotations and t.annotations.read_only_hint}
        assert read_only == {"context", "search", "recall", "why", "review", "show", "lint"}
        writing = [tool.annotations for tool in tools if tool.name not in read_only]
        assert {(hints.destructive_hint, hints.open_world_hint) for hints in writing} == {
            (False, False)
        }
        assert "| trigger |" not in client.instructions

        made = await result("feedback", text="Exports are slow.", features=["csv-export"])
        assert (docs / made["page"]["path"]).exists()
        assert made["page"]["name"] in (await result("show", page="CSV export"))["backlinks"]
        assert "Backups were never restored" in (await result("context"))["context"]

        await result("rule", title="Never use Prisma")
        assert (await result("recall", text="switch to Prisma"))["matches"]
        known = await result("why", paths=["src/export/main.py"])
        assert known["features"][0]["name"] == "csv-export"

        by_hand(docs, "wiki/notes/zebra.md", "note", "striped", "Written behind its back.")
        assert (await result("search", text="behind back"))["pages"][0]["name"] == "zebra"
        findings = (await result("lint", path="docs/wiki/notes"))["findings"]
        assert findings[0]["rule"] == "invalid-status"

        failure = await client.call_tool("bug", {"text": "It fails.", "features": ["csv-exprot"]})
        assert failure.is_error
        assert "Did you mean" in failure.content[0].text

    with_client(shop / "src", conversation)


def test_resources_and_a_hub_that_comes_late(project, run):
    async def conversation(client):
        assert "hub init" in (await client.call_tool("context", {})).content[0].text
        run("init")
        for n in range(520):
            by_hand(project / "docs", f"wiki/notes/é {n}.md", "note", "current")
        first = await client.list_resources()
        rest = await client.list_resources(cursor=first.next_cursor)
        assert len({resource.uri for resource in first.resources + rest.resources}) == 521
        assert rest.next_cursor is None
        assert "# É" in (await client.read_resource(rest.resources[0].uri)).contents[0].text
        for uri in ("hub://pages/..%2F..%2FAGENTS.md", (project / "AGENTS.md").as_uri()):
            with pytest.raises(MCPError):
                await client.read_resource(uri)

    with_client(project, conversation)


def tools_of(docs):
    schema = reading(locate(docs), lambda snapshot: snapshot.schema)
    return {tool["name"]: tool for tool in definitions(schema)}


@pytest.mark.parametrize("budget", [BUDGET_BYTES, 6000])
def test_every_key_of_every_trigger_is_offered_within_the_budget(budget, docs, monkeypatch):
    monkeypatch.setattr("hub.agents.mcp.tools.BUDGET_BYTES", budget)
    tools = tools_of(docs)
    assert size_as_sent(list(tools.values())) <= budget
    assert "feedback" in tools
    common, _, listed = tools["dispatch"]["description"].partition("More triggers:")
    for name in trigger_names():
        own = tools[name]["inputSchema"] if name in tools else listed.split(f" {name}(")[1]
        offered = f"{common} {str(own).partition(')')[0]}"
        assert all(key.name in offered for key in parameters(event_class(name)))


def test_a_teams_own_trigger_runs_through_dispatch(docs):
    row = "| trigger | when | writes |\n| --- | --- | --- |\n"
    replace_in(docs / "SCHEMA.md", row, f"{row}| lesson | we learn | note |\n")
    assert " lesson(title,text)" in tools_of(docs)["dispatch"]["description"]
    events = {"events": [{"trigger": "lesson", "title": "Test restores"}]}
    before = contents(docs)
    assert call(locate(docs), "dispatch", events | {"dry_run": True})["results"][0]["diff"]
    assert contents(docs) == before
    assert call(locate(docs), "dispatch", events)["results"][0]["page"]["type"] == "note"


@pytest.mark.parametrize(
    ("tool", "keys", "cause"),
    [
        ("lint", {"path": "../.."}, "not in the hub"),
        ("show", {"page": "../../secret.md"}, "no page"),
        ("ingest", {"text": "x", "file": "../secret.md"}, "no key 'file'"),
        ("search", {}, "`text` is missing"),
        ("risk", {"title": "x", "severity": "huge"}, "one of low"),
        ("dispatch", {"events": "bug"}, "a list"),
        ("dispatch", {"events": [5]}, "event 1"),
        ("feedbak", {}, "Did you mean"),
    ],
)
def test_errors_say_what_to_do(tool, keys, cause, docs, tmp_path):
    (tmp_path / "secret.md").write_text("# Secret")
    with pytest.raises(HubError, match=cause):
        call(locate(docs), tool, keys)
