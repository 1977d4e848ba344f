import pytest

from hub import Feature, HubError
from tests.files import by_hand, contents, document

BY_HAND = (
    "\ufeff---\r\n# ours\r\nType: feature\r\nStatus: 'Planned'  # for now\r\n"
    "owner: {team: core}\r\n"
    "last_updated: 3 Jan 2027\r\ntags:\r\n  - a\r\n---\r\n# Export\r\n\r\nOur  own   words.\r\n"
)


@pytest.mark.parametrize(
    "title", ["no", "1.10", "fix #12", "a: [[b]] *c*", "CON", "Index", "缓存", "🎉"]
)
def test_any_title_survives(hub, title):
    page = hub.dispatch(Feature(title=title, summary=title, tags=[title])).page
    assert (page.title, page.meta["summary"], page.meta["tags"]) == (title, title, [title])
    assert hub.dispatch(Feature(title=title)).changed == []
    assert hub.lint().findings == []


def test_a_page_kept_by_hand_changes_only_where_it_must(docs, do):
    file = docs / "wiki/features/export.md"
    file.write_bytes(BY_HAND.encode())
    do("set", page="export", values={"status": "In Progress", "tags+": "b"})
    expected = BY_HAND.replace("Planned", "in-progress").replace("3 Jan 2027", "2027-01-15")
    assert file.read_bytes().decode().startswith(expected.replace("- a\r\n", "- a\r\n  - b\r\n"))
    assert b"\n" not in file.read_bytes().replace(b"\r\n", b"")


def test_a_moved_feature_is_updated_where_it_is(docs, do):
    do("feature", title="Export", text="As CSV.", code=["a.py"])
    (docs / "wiki/features/data").mkdir()
    (docs / "wiki/features/export.md").rename(docs / "wiki/features/data/out.md")
    page = do("feature", title="export", code=["b.py"]).page
    assert (page.path, page.meta["code"]) == ("wiki/features/data/out.md", ["a.py", "b.py"])
    assert document(docs, page.path).section("What it should do") == "As CSV."


def test_one_title_twice_never_loses_the_first_text(docs, do):
    first = do("risk", title="Outage", impact="Customers leave.").page
    assert do("risk", title="Outage", impact="Customers leave.").changed == []
    assert do("risk", title="Outage", severity="high").page.path == first.path
    second = do("risk", title="Outage", impact="We pay a fine.").page
    assert document(docs, first.path).section("Impact") == "Customers leave."
    assert document(docs, second.path).section("Impact") == "We pay a fine."
    assert do("feature", title="Outage").page.name == "outage-feature"


def test_readiness_lives_on_the_feature_and_the_milestone_shows_it(docs, do, run):
    do("feature", title="Export")
    milestone = do("milestone", title="1.10", features=["export"]).page
    assert (milestone.status, do("milestone", title="v2").page.status) == ("active", "planned")
    assert run("set", "export", "readiness.1.10=ready", "--json")["page"]["meta"]["readiness"] == {
        "1.10": "ready"
    }
    do("milestone", title="1.10", features=["export"], target_date="1 March 2027")
    bug = do("bug", text="It hangs.", features=["export"]).page
    do("risk", title="Outage", features=["export"])
    shown = document(docs, milestone.path)
    assert "| [[export]] | ready |" in shown.view("scope")
    assert bug.name in shown.view("bugs")
    assert "[[outage]]" in shown.view("risks")
    do("set", page=bug.name, values={"status": "fixed"})
    assert bug.name not in document(docs, milestone.path).view("bugs")


def test_a_link_that_moves_leaves_the_old_view_and_no_date_moves(docs, do, run, monkeypatch):
    do("feature", title="Export")
    do("feature", title="Search")
    bug = do("bug", text="It hangs.", features=["export"]).page
    monkeypatch.setenv("HUB_TODAY", "2027-02-01")
    run("set", bug.name, "features+=Search", "features-=export")
    export, search = (document(docs, f"wiki/features/{n}.md") for n in ("export", "search"))
    assert bug.name not in export.view("bugs")
    assert bug.name in search.view("bugs")
    assert search.values["last_updated"] == "2027-01-15"


@pytest.mark.parametrize(
    ("pair", "cause"),
    [
        ("status=done", "planned, in-progress"),
        ("readiness.v9=ready", "no milestone 'v9'"),
        ("readiness.v1=nearly", "not-started"),
        ("review_by=03/04/2026", "ambiguous"),
        ("status+=planned", "not a list"),
        ("status=", "no `status`"),
        ("type=risk", "Move the file"),
        ("shipped", "KEY=VALUE"),
        ("staus=shipped", "did you mean `status`"),
    ],
)
def test_set_checks_its_values(docs, do, run, pair, cause):
    do("feature", title="Export")
    do("milestone", title="v1")
    before = contents(docs)
    assert cause in run("set", "export", pair, code=2)
    assert contents(docs) == before


def test_confirm_makes_guesses_real(docs, do):
    do("feature", title="Export")
    by_hand(docs, "wiki/feedback/slow.md", "feedback", "new", inferred_features=["[[export]]"])
    do("refresh")
    assert "a guess" in document(docs, "wiki/features/export.md").view("feedback")
    page = do("confirm", page="slow").page
    assert (page.status, page.meta["features"]) == ("triaged", ["[[export]]"])
    assert "a guess" not in document(docs, "wiki/features/export.md").view("feedback")


def test_refresh_lists_what_is_due_and_what_happened_since(do, monkeypatch):
    do("feature", title="Export")
    do("risk", title="Outage", features=["export"])
    do("risk", title="Flood")
    assert do("refresh", what="risks").details["due"] == []
    monkeypatch.setenv("HUB_TODAY", "2027-01-20")
    bug = do("bug", text="It hangs.", features=["export"]).page
    assert do("refresh", what="risks").details["due"] == [{"name": "outage", "since": [bug.name]}]
    monkeypatch.setenv("HUB_TODAY", "2027-03-01")
    assert do("confirm", page="outage").page.meta["last_refreshed"] == "2027-03-01"
    assert do("refresh", what="risks").details["due"] == [{"name": "flood", "since": []}]


def test_edit_replaces_or_adds_to_one_section(docs, do, run):
    do("feature", title="Export", text="As CSV.")
    run("edit", "export", "--section", "what it should do", input="As XML.\n\n# Detail\n")
    run("edit", "export", "--section", "What it should do", "--append", "--text", "Fast.")
    section = document(docs, "wiki/features/export.md").section("What it should do")
    assert section == "As XML.\n\n### Detail\n\nFast."


def test_an_unreadable_page_is_never_written_over(docs, do):
    file = docs / "wiki/features/export.md"
    file.write_text("---\ntags: [a\n---\n# Export\n")
    with pytest.raises(HubError, match="by hand"):
        do("feature", title="Export", text="New.")
    assert any(
        "unreadable" in note for note in do("bug", text="It hangs.", features=["export"]).notes
    )
    assert file.read_text() == "---\ntags: [a\n---\n# Export\n"


def test_a_risk_takes_text_like_any_other_page(docs, do):
    page = do("risk", title="Slow exports", text="Tables keep growing.", impact="Churn").page
    assert "# Slow exports\n\nTables keep growing.\n\n## Impact" in (docs / page.path).read_text()
