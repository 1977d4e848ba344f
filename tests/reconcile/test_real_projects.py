import json
import shutil

import pytest

from tests.changes import change
from tests.public_data import public_data

PROJECTS = [
    "0x7067+agent-bridge-mcp",
    "Fission-AI+OpenSpec",
    "jixoai+openspecui",
    "linaproai+linapro",
    "liqiongyu+agentpack",
    "edge",
]
KEYS = ("id", "folder", "archived", "date", "capabilities", "deltas", "tasks")


def facts(changes):
    return {each["folder"]: {key: each[key] for key in KEYS} for each in changes}


@pytest.mark.parametrize("name", PROJECTS)
def test_reads_as_openspec_does_and_takes_in_the_history(project, run, name):
    source = public_data("openspec") / name
    shutil.copytree(source / "openspec", project / "openspec")
    expected = json.loads((source / "expected.json").read_bytes())
    run("init")
    assert facts(run("changes", "--json")["changes"]) == facts(expected["changes"])
    assert run("archive", "--json")["reconciled"] == []

    result = run("archive", "--all", "--json")
    assert len(result["reconciled"]) == sum(each["archived"] for each in expected["changes"])
    assert len(result["proposed"]) <= 12
    features = run("list", "--type", "feature", "--json")["pages"]
    assert {page["meta"]["capabilities"][0] for page in features} == expected["specs"].keys()
    assert [f for f in run("lint", "--json")["findings"] if f["level"] == "error"] == []
    assert run("archive", "--all", "--json")["changed"] == []


def test_init_finds_a_root_that_is_not_at_the_top(project, run):
    change(project / "documentation", "add-export")
    run("init")
    (listed,) = run("changes", "--json")["changes"]
    assert listed["folder"] == "documentation/openspec/changes/add-export"
    assert "add-export" in run("changes")
