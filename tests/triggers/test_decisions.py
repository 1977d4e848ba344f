import pytest

from hub import InputError, SealedError
from tests.files import document, replace_in


@pytest.fixture
def sqlite(do):
    return do(
        "decision", title="Use SQLite", why="p99 < 5 ms", alternatives=["Redis"], status="accepted"
    ).page


def status(hub, name):
    return next(page.status for page in hub.pages() if page.name == name)


def test_a_decision_is_proposed_and_sealed_once_accepted(docs, do):
    page = do("decision", title="Use SQLite").page
    assert (page.status, "seal" in page.meta) == ("proposed", False)
    page = do("accept", page="use sqlite", why="Agreed.").page
    assert (page.status, page.meta["seal"][:13]) == ("accepted", "sha256-words:")
    assert document(docs, page.path).section("Why it was accepted") == "Agreed."
    assert do("accept", page=page.name).changed == []


@pytest.mark.parametrize(
    "accepting", [{"trigger": "accept"}, {"trigger": "set", "values": {"status": "accepted"}}]
)
def test_lineage_and_answers_wait_for_acceptance(hub, do, sqlite, accepting):
    do("question", title="Which database?")
    new = do(
        "decision", title="Use Postgres", supersedes=[sqlite.name], answers=["Which database?"]
    ).page
    assert (status(hub, sqlite.name), status(hub, "which-database")) == ("accepted", "open")
    assert "seal" in hub.dispatch({**accepting, "page": new.name}).page.meta
    assert (status(hub, sqlite.name), status(hub, "which-database")) == ("superseded", "answered")
    assert hub.pages(status="superseded")[0].meta["superseded_by"] == f"[[{new.name}]]"
    assert hub.lint().findings == []
    with pytest.raises(InputError, match="already superseded"):
        do("decision", title="Use MySQL", supersedes=[sqlite.name])


def test_rejecting_leaves_the_old_decision_and_the_question_as_they_were(hub, do, sqlite):
    do("question", title="Which database?")
    do("decision", title="Use Postgres", supersedes=[sqlite.name], answers=["which-database"])
    do("reject", page="Use Postgres", why="Too much to run.")
    assert status(hub, sqlite.name) == "accepted"
    assert "answered_by" not in hub.pages(type="open-question")[0].meta
    assert hub.lint().findings == []


def test_a_decision_can_supersede_one_of_the_same_title(hub, do, sqlite):
    new = do("decision", title="Use SQLite", supersedes=[sqlite.name], status="accepted").page
    assert new.name != sqlite.name
    assert status(hub, sqlite.name) == "superseded"


@pytest.mark.parametrize(
    "event",
    [
        {"trigger": "edit", "section": "Why", "text": "Other reasons."},
        {"trigger": "set", "values": {"alternatives+": "MySQL"}},
        {"trigger": "set", "values": {"status": "proposed"}},
        {"trigger": "set", "values": {"type": "risk"}},
        {"trigger": "set", "unset": ["seal"]},
        {"trigger": "reject"},
    ],
)
def test_what_is_sealed_is_not_edited(hub, sqlite, event):
    with pytest.raises(SealedError):
        hub.dispatch({**event, "page": sqlite.name})


def test_tags_are_outside_the_seal(hub, do, sqlite):
    assert do("set", page=sqlite.name, values={"tags+": "db"}).page.meta["tags"] == ["db"]
    assert hub.lint().findings == []


def test_an_edit_by_hand_is_reported_until_it_is_owned_up_to(docs, run, sqlite):
    replace_in(docs / sqlite.path, "<", ">")
    assert "decision-edited" in run("lint", code=1)
    run("reseal", sqlite.name, "--why", "The sign was wrong")
    run("lint", "--strict")
    assert run("log", "--json")["entries"][-1]["title"] == "Use SQLite: The sign was wrong"


def test_a_successor_takes_the_features_unless_it_names_its_own(do):
    do("feature", title="Export")
    do("decision", title="Use Redis", features=["export"], status="accepted")
    page = do("decision", title="Use Valkey", supersedes=["use-redis"]).page
    assert page.meta["features"] == ["[[export]]"]
