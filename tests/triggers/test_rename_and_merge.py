import pytest

from hub import HubError
from tests.files import by_hand, contents, document

LINKS = (
    "[[export]] [[Export#What it should do|why]] ![[wiki/features/export]] `[[export]]` "
    "[[exports]]\n\n"
    "| a |\n| - |\n| [[export\\|it]] |\n\n[md](../features/export.md#top)"
)


def test_rename_rewrites_every_link_and_spares_what_never_changes(docs, do, hub):
    do("feature", title="Export")
    note = by_hand(
        docs, "wiki/notes/n.md", "note", "current", LINKS, see="[[export]]", features="export"
    )
    bug = do("bug", text="See [[export]].", features=["export"]).page
    sealed = do(
        "decision", title="CSV", why="For [[export]].", features=["export"], status="accepted"
    ).page
    before = contents(docs)
    page = do("rename", page="export", name="Data out").page
    after = contents(docs)
    assert (page.path, page.title, page.meta["aliases"]) == (
        "wiki/features/data-out.md",
        "Data out",
        ["export"],
    )
    assert "wiki/features/export.md" not in after
    assert note.read_text().endswith(
        "[[data-out]] [[data-out#What it should do|why]] ![[wiki/features/data-out]] `[[export]]` "
        "[[exports]]\n\n| a |\n| - |\n| [[data-out\\|it]] |\n\n[md](../features/data-out.md#top)\n"
    )
    assert 'see: "[[data-out]]"\nfeatures: data-out\n' in note.read_text()
    assert document(docs, bug.path).values["features"] == ["[[data-out]]"]
    assert [after[p] for p in (sealed.path, bug.meta["raw"])] == [
        before[p] for p in (sealed.path, bug.meta["raw"])
    ]
    assert after["wiki/log.md"].startswith(before["wiki/log.md"])
    assert sealed.name in document(docs, page.path).view("decisions")
    assert {finding.rule for finding in hub.lint().findings} == {"broken-link", "relative-link"}
    assert do("rename", page="export", name="export").page.meta["aliases"] == ["data-out"]


def test_renaming_a_milestone_rewrites_readiness_keys(docs, do):
    do("feature", title="Export")
    do("milestone", title="v1", features=["export"])
    do("rename", page="v1", name="1.10")
    assert 'readiness: {"1.10": not-started}' in (docs / "wiki/features/export.md").read_text(
        "utf-8"
    )


def test_merge_moves_text_and_links_and_retires_the_page(docs, do, hub):
    do("feature", title="Export", text="As CSV.", tags=["a"])
    do("feature", title="Download", text="As XML.", tags=["b"])
    do("milestone", title="v1", features=["download"])
    bug = do("bug", text="It hangs.", features=["export", "download"]).page
    sealed = do("decision", title="XML", features=["download"], status="accepted").page
    kept = do("merge", page="download", into="export").page
    assert (kept.meta["tags"], kept.meta["readiness"]) == (["a", "b"], {"v1": "not-started"})
    page = document(docs, kept.path)
    assert page.section("From Download") == "### What it should do\n\nAs XML."
    assert sealed.name in page.view("decisions")
    assert document(docs, bug.path).values["features"] == ["[[export]]"]
    assert document(docs, "wiki/features/download.md").values["retired"] == "2027-01-15"
    assert do("bug", text="Again.", features=["download"]).page.meta["features"] == ["[[export]]"]
    assert hub.lint().findings == []


@pytest.mark.parametrize(
    ("event", "cause"),
    [
        ({"trigger": "rename", "name": "V1"}, "taken"),
        ({"trigger": "rename", "name": "a/b"}, "file's name"),
        ({"trigger": "merge", "into": "v1"}, "of type"),
        ({"trigger": "merge", "into": "Export"}, "nothing to merge"),
    ],
)
def test_refusals(hub, do, event, cause):
    do("feature", title="Export")
    do("milestone", title="v1")
    with pytest.raises(HubError, match=cause):
        hub.dispatch({**event, "page": "export"})


def test_a_retired_page_leaves_the_index_and_stays_findable(docs, do, run):
    do("feature", title="Export")
    do("retire", page="export")
    assert "export" not in document(docs, "index.md").view("index")
    assert "# Export" in run("show", "export")
    run("set", "export", "--unset", "retired")
    assert "[[export]]" in document(docs, "index.md").view("index")


@pytest.mark.parametrize(("page", "into"), [("wide", "narrow"), ("narrow", "wide")])
def test_a_rule_that_held_everywhere_still_does_after_a_merge(do, page, into):
    do("rule", title="Never use eval", name="wide")
    do("rule", title="Never use exec", name="narrow", applies_to=["scripts/*"])
    result = do("merge", page=page, into=into)
    assert "applies_to" not in result.page.meta
    assert "told only this rule" in result.notes[-1]


def test_a_merge_names_each_value_that_it_leaves_behind(do):
    do("milestone", title="v1")
    do("feature", title="Download")
    do("feature", title="Export", status="shipped")
    for page, state in (("download", "blocked"), ("export", "ready")):
        do("set", page=page, values={"readiness.v1": state})
    notes = do("merge", page="download", into="export").notes
    assert notes[-1].startswith("It had status=planned and readiness.v1=blocked.")


def test_the_title_of_a_merged_page_leads_to_the_one_that_stayed(do):
    do("feature", title="Table download")
    do("feature", title="Export")
    do("merge", page="table-download", into="export")
    assert do("feature", title="Table download", text="Any table.").page.name == "export"
    stub = do("set", page="wiki/features/table-download.md", values={"tags": "a"})
    assert "merged into [[export]]" in stub.notes[-1]


def test_recording_a_retired_page_again_brings_it_back(do, hub):
    do("rule", title="Never use pickle", why="It runs code.")
    do("retire", page="never-use-pickle")
    assert "is back" in do("rule", title="Never use pickle", why="It bit us.").notes[0]
    assert "Never use pickle" in hub.context().partition("# The hub in")[0]


def test_a_new_title_keeps_a_dated_names_date_and_a_sealed_title(do):
    do("decision", title="Stream it", status="accepted")
    result = do("rename", page="Stream it", name="Stream all exports")
    assert (result.page.name, result.page.title) == ("2027-01-15-stream-all-exports", "Stream it")
    assert "sealed" in result.notes[0]
