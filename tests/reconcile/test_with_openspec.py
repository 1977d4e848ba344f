"""The whole cycle, with OpenSpec's own command line."""

import json
import os
import shutil
import subprocess
from datetime import date

import pytest

from hub.openspec.guidance import REMINDERS
from tests.files import document
from tests.projects import commit, git, write

OPENSPEC = shutil.which("openspec")
pytestmark = pytest.mark.skipif(
    not (OPENSPEC and shutil.which("node")),
    reason="needs Node and OpenSpec: npm install --global @fission-ai/openspec",
)

PLAN = {
    "proposal.md": (
        "## Why\nPeople need their tables outside the product, and copying by hand loses rows.\n\n"
        "## What Changes\n- Add a download.\n\n"
        "## Capabilities\n### New Capabilities\n- `export`: download any table\n"
    ),
    "design.md": (
        "## Decisions\n### Every exporter implements one streaming interface\n"
        "All future formats share the contract.\n\nAlternative considered: a function a format.\n"
    ),
    "specs/export/spec.md": (
        "## ADDED Requirements\n### Requirement: CSV download\nThe system SHALL offer CSV.\n\n"
        "#### Scenario: A table\n- **WHEN** asked\n- **THEN** a file is saved\n"
    ),
    "tasks.md": "## 1. Build\n- [ ] 1.1 Write the exporter\n",
}


def test_from_new_change_to_reconciled_archive(project, tmp_path, run, monkeypatch):
    monkeypatch.setenv("HUB_TODAY", str(date.today()))
    settings = {"OPENSPEC_TELEMETRY": "0", "DO_NOT_TRACK": "1", "CI": "true"}
    settings |= dict.fromkeys(("XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(tmp_path / "home"))

    def openspec(*arguments):
        command, environment = [OPENSPEC, *arguments], os.environ | settings
        return subprocess.run(command, env=environment, capture_output=True, check=True).stdout

    openspec("init", "--tools", "none")
    run("init")
    run("install", "openspec")
    commit(project, "Start")
    git(project, "switch", "-c", "export")
    openspec("new", "change", "add-export")
    write(project / "openspec/changes/add-export", PLAN)
    for operation, reminder in REMINDERS.items():
        told = json.loads(openspec("instructions", operation, "--change", "add-export", "--json"))
        assert told["operationGuidance"] == [reminder]

    assert run("implement", "add-export", "--json")["page"]["status"] == "in-progress"
    ticked = PLAN["tasks.md"].replace("[ ]", "[x]")
    commit(project, "Build", {"src/csv.py": "", "openspec/changes/add-export/tasks.md": ticked})
    openspec("archive", "add-export", "--yes")
    assert "unreconciled-change" in run("lint")
    assert "not reconciled" in run("context")

    result = run("archive", "add-export", "--json")
    assert (result["page"]["status"], result["page"]["meta"]["code"]) == ("shipped", ["src/csv.py"])
    assert len(result["proposed"]) == 1
    assert "specs/export/spec.md)" in document(project / "docs", result["page"]["path"]).view(
        "build"
    )
    assert run("lint", "--json")["findings"] == []
    assert "No updates needed" in run("archive")
