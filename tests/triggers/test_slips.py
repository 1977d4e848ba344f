"""The slips of a first month, and the way back from each."""

import pytest

from hub import InputError
from tests.changes import said
from tests.files import contents, replace_in
from tests.projects import write


def test_a_bug_that_was_filed_as_feedback_is_refiled_with_all_that_it_has(docs, do, hub):
    do("feature", title="Sharing")
    text = "Private links can be seen without a login."
    old = do("feedback", text=text, author="A user", tags=["security"], features=["sharing"]).page
    replace_in(docs / "wiki/features/sharing.md", "# Sharing\n", f"# Sharing\n\n[[{old.path}]]\n")
    before = contents(docs)
    new = do("set", page=old.name, values={"severity": "high", "type": "bug"}).page
    assert (new.path, new.status) == (f"wiki/bugs/{old.name}.md", "open")
    assert new.meta == {**old.meta, "type": "bug", "status": "open", "severity": "high"}
    assert not (docs / old.path).exists()
    assert hub.pages(type="bug", feature="sharing") == [new]
    assert hub.lint().findings == []
    assert not do("ingest", text=text).changed
    assert before[old.meta["raw"]] == contents(docs)[old.meta["raw"]]


def test_a_new_type_takes_a_status_of_its_own_and_stays_in_its_layer(do):
    name = do("feedback", text="It hangs.").page.name
    with pytest.raises(InputError, match="brain/risks"):
        do("set", page=name, values={"type": "risk"})
    assert do("set", page=name, values={"status": "fixed", "type": "bug"}).page.status == "fixed"


def test_a_closed_page_stays_closed(do):
    name = do("feedback", text="It hangs.", status="addressed").page.name
    assert do("set", page=name, values={"type": "bug"}).page.status == "fixed"


@pytest.mark.parametrize(
    ("page", "type", "cause"),
    [
        ("plan", "handoff", "live in wiki/handoff.md"),
        ("handoff", "note", "one handoff page"),
        ("export", "note", "views of a feature"),
    ],
)
def test_a_type_that_would_break_the_page_is_refused(do, page, type, cause):
    do("note", title="Plan")
    do("handoff", goal="Ship")
    do("feature", title="Export")
    with pytest.raises(InputError, match=cause):
        do("set", page=page, values={"type": type})


@pytest.mark.parametrize("key", ["stauts", "statys", "severty", "featrues", "readines"])
def test_a_mistyped_key_is_refused(do, key):
    do("feature", title="Export")
    with pytest.raises(InputError, match="did you mean"):
        do("set", page="export", values={key: "planned"})


@pytest.mark.parametrize("key", ["owner", "note", "stage", "priority", "ticket", "effort", "team"])
def test_a_key_of_ones_own_is_not(do, key):
    do("feature", title="Export")
    assert do("set", page="export", values={key: "x"}).page.meta[key] == "x"


def test_a_source_path_that_is_not_there_is_pointed_out(project, do):
    write(project, {"src/export.py": ""})
    code = ["src/export.py::save", "src/*.py", "src/exprot.py"]
    assert do("feature", title="Export", code=code).notes == [
        "Not in the project yet: `src/exprot.py`."
    ]


def test_a_decision_takes_the_features_of_the_question_that_it_answers(do):
    do("feature", title="Feeds")
    do("question", title="Which format?", features=["feeds"])
    decision = do("decision", title="Use Atom", answers=["Which format?"]).page
    assert decision.meta["features"] == ["[[feeds]]"]


def test_a_sealed_namesake_is_to_be_superseded_and_not_edited(do):
    do("decision", title="Use Atom", why="It has ids.", status="accepted")
    assert "--supersedes" in said(do("decision", title="Use Atom", why="It is simpler."))


def test_a_sentence_in_place_of_a_file_is_the_text(docs, run):
    assert run("bug", "CSV/TSV export hangs.", "--json")["page"]["title"] == "CSV/TSV export hangs"
    assert "taken as the text" in run("bug", "Search never ends")


@pytest.mark.parametrize(
    "name",
    ["mail", "my notes", "the call notes.markdown", "Tickets of March/", "Old calls/the March one"],
)
def test_a_mistyped_file_is_not(docs, run, name):
    assert "Cannot read" in run("bug", name, code=2)


def test_naming_a_locked_package_again_takes_the_manifests_version(project, do, hub):
    write(project, {"package.json": '{"dependencies": {"react": "17.0.0", "zod": "3"}}'})
    do("stack", package="react")
    write(project, {"package.json": '{"dependencies": {"react": "18.2.0", "zod": "3"}}'})
    assert [finding.rule for finding in hub.lint().findings] == ["stack-drift"]
    do("stack", package="react")
    assert hub.lint().findings == []
    assert "zod" not in (hub.path / "brain/stack.md").read_text()
