import pytest

from hub.errors import InputError
from tests.changes import change, move_to_archive, said, spec
from tests.files import document

STORAGE = """### Store all data in one SQLite database
Every module goes through the storage layer.

**Rationale:** No server to run.

**Alternatives considered:**
- Postgres: needs a server
"""
DETAIL = "### Show a spinner on the button\nIt turns.\n"
DESIGN = f"## Context\nTables are large.\n\n## Decisions\n{STORAGE}\n{DETAIL}"


def decisions(hub):
    return [page for page in hub.pages() if page.type == "decision"]


def test_drafts_what_lasts_and_lists_the_rest(repo, docs, hub, do):
    change(repo, "add-export", design=DESIGN)
    result = do("archive", change="add-export")
    (page,) = decisions(hub)
    assert result.details["proposed"] == [page.name]
    assert result.details["local"] == ["Show a spinner on the button"]
    assert (page.status, page.meta["alternatives"]) == ("proposed", ["Postgres"])
    assert page.meta["features"] == ["[[export]]"]
    draft = document(docs, page.path)
    assert draft.section("Context") == "Tables are large."
    assert draft.section("Why").startswith("No server to run.")
    assert "proposed because it" in draft.body


def test_the_way_back_survives_acceptance_and_the_move(repo, docs, hub, do, run):
    change(repo, "add-export", design=DESIGN)
    (name,) = do("archive", change="add-export").details["proposed"]
    do("accept", page=name)
    move_to_archive(repo, "add-export")
    do("archive")
    (page,) = decisions(hub)
    link = document(docs, page.path).view("source").partition("](")[2].rstrip(")")
    assert ((docs / page.path).parent / link).read_text() == DESIGN
    assert run("lint", "--json")["findings"] == []


def test_drafts_at_most_three_and_more_only_on_request(repo, hub, do):
    topics = ["queue", "cache", "billing", "search", "mail"]
    lasting = "".join(f"### A shared {topic} architecture: {topic}d protocol\n" for topic in topics)
    change(repo, "c", design=f"## Decisions\n{lasting}{DETAIL}")
    assert len(do("archive", change="c").details["proposed"]) == 3
    assert not do("archive", change="c").changed
    assert len(do("archive", change="c", promote=["spinner", "5"]).details["proposed"]) == 2
    assert not do("archive", change="c", promote=["6"]).changed
    with pytest.raises(InputError, match="fits several"):
        do("archive", change="c", promote=["shared"])


def test_drafts_none_when_none_qualifies(repo, hub, do):
    change(repo, "c", design=f"## Decisions\n{DETAIL}")
    do("archive", change="c")
    assert decisions(hub) == []


def test_does_not_propose_again_what_was_rejected(repo, hub, do):
    change(repo, "first", design=DESIGN)
    do("reject", page=do("archive", change="first").details["proposed"][0])
    change(repo, "second", design=DESIGN.replace("in one SQLite", "in a SQLite"))
    assert "is already rejected" in said(do("archive", change="second"))
    assert len(decisions(hub)) == 1


@pytest.mark.parametrize(
    ("title", "alternatives", "relation"),
    [
        ("Store data in one SQLite database", [], "repeats"),
        ("Keep records in flat files", ["SQLite"], "may contradict"),
        ("Use Postgres", [], "may contradict"),
        ("Never store data in a SQLite database", [], "may contradict"),
        ("Write the client in Rust", ["Go"], None),
    ],
)
def test_points_out_an_accepted_decision(repo, do, title, alternatives, relation):
    accepted = do("decision", title=title, alternatives=alternatives, status="accepted").page
    change(repo, "c", design=DESIGN)
    notes = said(do("archive", change="c"))
    assert f"{relation} [[{accepted.name}]]" in notes if relation else accepted.name not in notes


def test_a_wrapped_line_does_not_end_a_summary(repo, hub, do, meta):
    spec(repo, "export", "CSV download", purpose="Saves a table for\nExcel to open. It is quick.")
    design = "## Decisions\n### Storage\nAll data goes to\nSQLite alone.\n- It is small.\n"
    change(repo, "add-export", design=design)
    do("archive", change="add-export", promote=["1"])
    assert meta("export")["summary"] == "Saves a table for Excel to open."
    assert decisions(hub)[0].meta["summary"] == "Storage: All data goes to SQLite alone."
