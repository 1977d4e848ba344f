"""Recall for a task that is worded as a request."""

import pytest


@pytest.fixture
def names(do, run):
    do("feature", title="Dashboard")
    for name, title, keys in (
        ("csv", "Exports are streamed as CSV", {"alternatives": ["A button that emails a file"]}),
        ("server", "Render on the server", {"features": ["dashboard"]}),
        ("money", "Keep money in cents", {"choice": "`billing/totals.py` does all rounding."}),
    ):
        do("decision", title=title, name=name, status="accepted", **keys)
    return lambda text: {m["name"]: m["verdict"] for m in run("recall", text, "--json")["matches"]}


def test_a_decision_bears_on_a_request_by_its_topic_or_its_feature(names):
    found = names("add an export button to the dashboard")
    assert found == {"csv": "decided", "server": "decided"}


def test_a_decision_bears_on_a_request_that_names_its_file(names):
    assert names("tidy up src/billing/totals.py") == {"money": "decided"}


def test_an_unrelated_request_finds_none(names):
    assert names("fix the typo on the login screen") == {}
