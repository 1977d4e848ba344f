"""Every command that the skill and the reconciler show is run."""

import re
import shlex

import pytest

from hub.agents.install import skills
from hub.cli.app import app
from tests.projects import commit

SPEC = """\
## ADDED Requirements

### Requirement: Export
The system SHALL export a table.

#### Scenario: A table
- **WHEN** a user exports
- **THEN** a file downloads
"""
TEXTS = pytest.mark.parametrize("text", [skills.skill(), skills.reconciler()], ids=len)


@pytest.fixture
def product(project, do):
    do("feature", title="CSV export", code=["src/export.py"])
    files = {"src/export.py": "", "src/reports.py": ""}
    for change in ("add-csv-export", "archive/2027-01-15-start-export"):
        files[f"openspec/changes/{change}/proposal.md"] = "## Why\n\nUsers ask.\n"
        files[f"openspec/changes/{change}/specs/csv-export/spec.md"] = SPEC
    commit(project, "Start", files)


@TEXTS
def test_the_commands_in_its_blocks_run_in_order(text, product, run):
    blocks = "".join(re.findall(r"```sh\n(.*?)```", text, re.DOTALL)).replace("\\\n", "")
    commands = [shlex.split(line, comments=True) for line in blocks.splitlines() if line.strip()]
    assert len(commands) > 5
    for program, *arguments in commands:
        assert program == "hub"
        run(*arguments)


@TEXTS
def test_the_commands_in_its_prose_run(text, product, do, run):
    commands = re.findall(r"`hub ([^`]+)`", text.partition("-->")[2])
    assert commands
    for number, command in enumerate(commands):
        page = do("decision", title=f"Choice {number}").page.name
        run(*command.replace("PAGE", page).split())


def test_the_keys_that_the_reconciler_reads_are_there(product, run):
    result = run("archive", "--json")
    assert {"base", "proposed", "notes"} <= result.keys()
    assert {"findings", "features"} <= run("review", "--json").keys()


def test_the_triggers_in_the_skills_table_exist(docs):
    names = re.findall(r"\| `(\w+)` \|", skills.skill())
    assert names
    assert set(names) <= set(app.list_commands(None))
