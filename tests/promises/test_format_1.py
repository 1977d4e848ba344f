"""A hub that the first release wrote opens, whole, in this one. Never regenerate the fixture."""

import shutil
from collections import Counter
from pathlib import Path

import pytest

from hub import Hub

FIXTURE = Path(__file__).parents[1] / "fixtures/format-1"


@pytest.fixture
def hub(project):
    shutil.copytree(FIXTURE, project, dirs_exist_ok=True)
    return Hub.open(project)


def test_every_page_is_read_and_every_seal_holds(hub):
    types = Counter(page.type for page in hub.pages())
    assert (len(types), types["decision"], types.total()) == (15, 2, 16)
    assert [finding for finding in hub.lint().findings if finding.level == "error"] == []
    assert len(hub.graph().edges) == 9


def test_its_state_reaches_an_agent(hub, run):
    context = hub.context()
    for fact in ("45 days left", "Exports leak rows", "Never log a card number", "Stream the rows"):
        assert fact in context
    assert len(run("log", "--json")["entries"]) == 16


def test_it_takes_new_events_and_knows_its_old_pastes(hub):
    assert hub.dispatch({"trigger": "bug", "text": "Export hangs on an empty table."}).changed == []
    assert hub.dispatch({"trigger": "bug", "text": "It is slow.", "features": ["export"]}).changed
    assert [finding for finding in hub.lint().findings if finding.level == "error"] == []
