"""A flag means the same on every command that has it."""

import pytest


@pytest.fixture
def shop(do):
    do("feature", title="Export", tags=["Data"], code=["src/export.py"], date="2026-12-01")
    do("feature", title="Search", status="shipped", date="2026-12-02")
    for day, what in enumerate(["hangs", "is empty", "drops rows"], 1):
        title = f"Export {what}"
        do("bug", text=title, name=f"bug-{day}", features=["export"], date=f"2027-01-0{day}")
    do("set", page="bug-3", values={"severity": "critical"})
    do("feedback", text="Search could export too.", name="wish", features=["search"])


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        ("--type bug", {"bug-1", "bug-2", "bug-3"}),
        ("--type feedback --type bug --since 2027-01-03", {"bug-3", "wish"}),
        ("--status Planned", {"export"}),
        ("--severity Critical", {"bug-3"}),
        ("--tag data", {"export"}),
        ("--feature Search", {"wish"}),
        ("--feature search --feature export --until 2027-01-01", {"bug-1"}),
    ],
)
@pytest.mark.parametrize("command", ["list", "search export"])
def test_list_and_search_filter_alike(shop, run, command, flags, expected):
    pages = run(*command.split(), *flags.split(), "--json")["pages"]
    assert {page["name"] for page in pages} == expected


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--type features", "Did you mean feature?"),
        ("--type bug --status planned-out", "No bug can have the status"),
        ("--feature exprt", "Did you mean export?"),
        ("--severity grave", "low, medium, high, critical"),
        ("--limit few", "a whole number or `all`"),
        ("--limit -1", "a whole number or `all`"),
    ],
)
@pytest.mark.parametrize("command", ["list", "search export"])
def test_and_refuse_alike(shop, run, command, flags, message):
    assert message in run(*command.split(), *flags.split(), code=2)


def test_the_api_has_the_same_filters(shop, hub):
    assert [p.name for p in hub.pages(feature="export", limit=2)] == ["bug-3", "bug-2"]
    assert [p.name for p in hub.search("export", feature=["search"])] == ["wish"]


def test_a_status_that_a_page_should_not_have_can_be_listed(docs, run):
    (docs / "wiki/features/odd.md").write_text("---\ntype: feature\nstatus: paused-ish\n---\n")
    assert "odd" in run("list", "--status", "paused-ish")


@pytest.mark.parametrize(
    ("command", "key"),
    [
        ("list --type bug", "pages"),
        ("search export --type bug", "pages"),
        ("log export --since 2027-01-01", "entries"),
        ("why src/export.py", "bugs"),
    ],
)
def test_limit_cuts_json_too(shop, run, command, key):
    assert len(run(*command.split(), "--limit", "2", "--json")[key]) == 2
    assert len(run(*command.split(), "--limit", "all", "--json")[key]) > 2


def test_long_text_is_cut_and_says_how_to_see_the_rest(docs, hub, run):
    hub.dispatch([{"trigger": "question", "title": f"Question {n}"} for n in range(40)])
    assert "--limit all" in run("log")
    assert run("log").count("Question") == 30
    for more in (["--limit", "all"], ["--since", "2027-01-01"]):
        assert run("log", *more).count("Question") == 40
    assert sum("Question" in entry["title"] for entry in run("log", "--json")["entries"]) == 40


def test_the_log_of_a_page_follows_it_through_a_rename(shop, do, run):
    do("rename", page="search", name="finder")
    entries = run("log", "finder", "--json")["entries"]
    assert [entry["operation"] for entry in entries] == ["feature", "feedback", "rename"]
    assert entries[1]["names"] == ["wish", "search"]


def test_several_pages_are_settled_at_once_or_not_at_all(docs, do, hub, run):
    for title in ("Use SQLite", "Ship weekly"):
        do("decision", title=title)
    assert "no decision 'Use Oracle'" in run("accept", "Use SQLite", "Use Oracle", code=2)
    assert hub.pages(status="accepted") == []
    assert run("accept", "Use SQLite", "Ship weekly").count("(decision, accepted)") == 2
    run("undo")
    assert hub.pages(status="accepted") == []


def test_triage_takes_several_pages_and_says_what_it_linked(shop, hub, run):
    assert run("triage", "bug-1", "bug-2", "--feature", "search").count("concerns [[search]]") == 2
    assert {page.name for page in hub.pages(feature="search")} == {"bug-1", "bug-2", "wish"}


def test_every_write_says_where_its_paths_start(shop, run):
    for command in (["confirm", "export"], ["undo"], ["redact", "drops rows"]):
        assert "Changed in docs/:" in run(*command)
