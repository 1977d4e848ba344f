import pytest

from hub.cli import prompts
from tests.files import contents


@pytest.fixture(autouse=True)
def _pastes(do):
    do("feature", title="CSV export", text="Download invoices.")
    do("feature", title="Dark mode")
    do("feedback", name="a", text="The CSV export is slow")
    do("feedback", name="b", text="Our invoices look odd")
    do("bug", name="c", text="The logo is blurry")
    do("feedback", name="settled", text="Lovely colours", features=["dark-mode"])
    do("bug", name="closed", text="The footer overlaps", status="fixed")


@pytest.fixture
def terminal(monkeypatch):
    monkeypatch.setattr(prompts, "at_terminal", lambda: True)


def waiting(run):
    return [page["name"] for page in run("triage", "--json")["pages"]]


def links(hub):
    return {page.name: page.meta.get("features") for page in hub.pages() if len(page.name) == 1}


def test_without_a_terminal_it_lists_and_writes_nothing(run, docs):
    before = contents(docs)
    output = run("triage")
    assert "guessed: csv-export" in output
    assert "nearest: csv-export" in output
    assert waiting(run) == ["a", "b", "c"]
    assert contents(docs) == before


def test_one_page_is_settled_by_flags(run, hub):
    kept = run("triage", "a", "--json")["page"]
    assert kept["status"] == "triaged"
    assert "inferred_features" not in kept["meta"]
    run("triage", "b", "--feature", "Dark mode")
    run("triage", "c", "--none")
    assert links(hub) == {"a": ["[[csv-export]]"], "b": ["[[dark-mode]]"], "c": []}
    assert run("triage") == "Nothing waits for triage.\n"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["c"], "no guess to confirm"),
        (["a", "--none", "--feature", "dark-mode"], "not both"),
        (["--none"], "Name it"),
        (["dark-mode", "--none"], "type feature"),
    ],
)
def test_a_request_that_makes_no_sense_is_refused(run, arguments, message):
    assert message in run("triage", *arguments, code=2)


def test_the_walk_takes_guesses_numbers_and_names(terminal, run, hub):
    output = run("triage", input="y\n1\ndark mood\ndark mode, csv-export\n")
    assert "Did you mean" in output
    assert "Settled 3 of 3." in output
    export, dark = "[[csv-export]]", "[[dark-mode]]"
    assert links(hub) == {"a": [export], "b": [export], "c": [dark, export]}


@pytest.mark.parametrize("ending", ["q\n", ""])
def test_leaving_keeps_the_answers_so_far(terminal, run, ending):
    run("triage", input=f"\nn\n{ending}")
    assert waiting(run) == ["a", "c"]


def test_a_dry_walk_writes_nothing(terminal, run, docs):
    before = contents(docs)
    assert "+status: triaged" in run("triage", "--dry-run", input="y\nq\n")
    assert contents(docs) == before


@pytest.mark.parametrize(
    ("answer", "features"), [("1\n", ["[[csv-export]]"]), ("\n", None), ("", None)]
)
def test_a_doubtful_paste_is_asked_about_at_once(terminal, run, hub, answer, features):
    output = run("feedback", "--name", "d", "--text", "Two invoices came out odd", input=answer)
    assert "1 csv-export" in output
    assert links(hub)["d"] == features


def test_a_sure_paste_is_not_asked_about(terminal, run):
    assert "Enter skips" not in run("feedback", "--text", "The CSV export is lovely")
