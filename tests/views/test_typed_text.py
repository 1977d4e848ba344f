"""Words typed into a view are quoted before they go, and hub's own never are."""

import os

import pytest

from hub.views.typed_text import lines_with_other_words
from tests.files import replace_in

EXPORT = "wiki/features/export.md"


@pytest.fixture
def bug(do):
    do("feature", title="Export", code=["a.py"])
    do("feature", title="Search")
    do("milestone", title="v1", features=["export"])
    return do("bug", text="It hangs.", name="hang", severity="high", features=["export"]).page


def warnings(result):
    return " ".join(note for note in result.notes if "overwritten" in note)


@pytest.mark.parametrize(
    ("path", "old", "new"),
    [
        (EXPORT, "(high, open)", "(high, open) ask Ida"),
        (EXPORT, "(high, open)", "(high, open, Ida)"),
        (EXPORT, "(high, open)", "(high, open)\n  - ask Ida"),
        (EXPORT, "It hangs", "It hangs for Ida"),
        (EXPORT, "It hangs", "Ida knows"),
        (EXPORT, "- [[hang]]", "- [[search]] — ask Ida (open)\n- [[hang]]"),
        (EXPORT, "- [[hang]]", "- [[gone]] is Ida's\n- [[hang]]"),
        (EXPORT, "- Status: planned", "- Status: planned, says Ida"),
        (EXPORT, "- Status:", "- Ida builds it\n- Status:"),
        (EXPORT, "- `a.py`", "- `a.py`\n- `Ida.py`"),
        (EXPORT, "_None yet._", "_None yet, says Ida._"),
        ("brain/milestones/v1.md", "| planned |", "| planned, by Ida |"),
        ("index.md", "## Bugs", "## Bugs (Ida's)"),
    ],
)
def test_words_on_or_among_hubs_lines_are_quoted(docs, do, bug, path, old, new):
    replace_in(docs / path, old, new)
    assert "Ida" in warnings(do("refresh"))


@pytest.mark.parametrize(
    "event",
    [
        {"trigger": "set", "page": "hang", "values": {"status": "fixed", "summary": "Freezes"}},
        {"trigger": "retire", "page": "hang"},
        {"trigger": "rename", "page": "hang", "name": "A long wait"},
        {"trigger": "rename", "page": "export", "name": "download"},
        {"trigger": "merge", "page": "export", "into": "search"},
    ],
)
@pytest.mark.parametrize("typed", ["", " ask Ida"])
def test_every_route_quotes_them_once_and_nothing_else(docs, do, bug, event, typed):
    replace_in(docs / EXPORT, "(high, open)", f"(high, open){typed}")
    said = warnings(do(**event))
    assert (said.count("Warning"), said.count("Ida")) == ((1, 1) if typed else (0, 0))


def test_a_batch_quotes_them_once_with_its_first_result(docs, hub, bug):
    replace_in(docs / EXPORT, "(high, open)", "(high, open) ask Ida")
    notes = [{"trigger": "note", "title": f"N{n}", "features": ["export"][:n]} for n in range(3)]
    assert ["Ida" in warnings(result) for result in hub.dispatch(notes)] == [True, False, False]


def test_a_title_or_status_changed_by_hand_is_not_typed_text(docs, do, bug):
    os.utime(docs / EXPORT, (1, 1))
    replace_in(docs / bug.path, "# It hangs", "# A long wait")
    replace_in(docs / bug.path, "status: open", "status: fixed")
    assert warnings(do("refresh")) == ""
    (docs / bug.path).unlink()
    assert warnings(do("refresh")) == ""


@pytest.mark.parametrize("command", [["refresh"], ["lint", "--fix"], ["rename", "export", "save"]])
def test_words_in_a_full_list_are_quoted(docs, hub, run, bug, command):
    hub.dispatch([{"trigger": "note", "title": f"N{n}", "features": ["export"]} for n in range(20)])
    with open(docs / "lists/export.related.md", "a") as file:
        file.write("\nAsk Ida.\n")
    assert run(*command).count('"Ask Ida."') == 1


def test_a_view_of_the_code_may_lose_paths_but_no_words():
    shown = "| `old/` | Python | [[gone]] |\n```mermaid\na --> b\n```\n| `api/` | Python, by Ida |"
    assert lines_with_other_words(shown, "| `api/` | Python |") == "| `api/` | Python, by Ida |"
