"""`hub archive` in a project with many changes."""

import pytest

from hub.openspec.titles import statement_of
from tests.changes import change, delta, said, spec
from tests.projects import commit, write

LEANED_ON = "Store all data in one shared ledger schema, not in files"
IGNORED = "Route every request through a single gateway layer"
DESIGN = f"## Decisions\n### {LEANED_ON}\nIt is `ledger_rows`.\n### {IGNORED}\nIt is `gate_way`.\n"
USES = "## Why\nAdd a column to `ledger_rows`.\n"


@pytest.fixture
def history(repo):
    spec(repo, "export", "CSV download")
    change(repo, "archive/2020-01-01-first", design=DESIGN)
    for day in range(2, 22):
        change(repo, f"archive/2020-01-{day:02}-step-{day}")
    return repo


def drafts(hub):
    return [page.title for page in hub.pages() if page.type == "decision"]


def test_a_decision_is_drafted_once_later_changes_lean_on_it(history, hub, do):
    change(history, "archive/2020-02-01-second", proposal=USES)
    do("archive", all=True)
    assert drafts(hub) == []
    change(history, "third", proposal=USES)
    change(history, "fourth", proposal=USES)
    do("archive", change="third")
    assert drafts(hub) == [LEANED_ON]


def test_few_drafts_wait_and_many_changes_are_summed_up(repo, hub, do):
    topics = ["queue", "cache", "billing", "search", "mail", "login", "audit", "upload"]
    for topic in topics:
        design = f"## Decisions\n### A shared {topic} architecture: {topic}d protocol\n"
        change(repo, f"archive/2027-01-15-{topic}", design=design)
    result = do("archive")
    assert (len(drafts(hub)), len(result.details["local"])) == (5, 3)
    assert "Reconciled 8 changes on 1 feature" in said(result)
    assert len(result.notes) < 12
    change(repo, "more", design=DESIGN)
    assert "while so many wait" in said(do("archive", change="more"))


@pytest.mark.parametrize(
    ("heading", "choice", "title"),
    [
        ("Config format", "Settings are TOML. It is plain.", "Config format: Settings are TOML"),
        ("Use SQLite", "It is small.", "Use SQLite"),
        ("Config format", "", ""),
        ("Global validation was rejected", "", ""),
        (f"Keep one writer, because {'it is safe and ' * 10}", "", "Keep one writer"),
    ],
)
def test_a_title_states_the_choice(heading, choice, title):
    assert statement_of(heading, choice) == title


def test_a_file_that_all_changes_touch_gets_few_claims(repo, hub, do):
    names = ["billing", "search", "mail", "login", "audit", "upload", "export", "themes"]
    for name in names:
        spec(repo, name, "It works")
        write(repo, {f"app/{name}.py": "", "app/wiring.py": ""})
        deltas = {name: delta(added=["It works"])}
        change(repo, f"archive/2020-01-01-{name}", deltas, tasks="- [x] Edit `app/wiring.py`")
    do("archive", all=True)
    code = {page.name: page.meta["code"] for page in hub.pages() if page.type == "feature"}
    assert {name: files[0] for name, files in code.items()} == {n: f"app/{n}.py" for n in names}
    assert sum("app/wiring.py" in files for files in code.values()) == 5


@pytest.mark.parametrize("sign", ["active when the hub began", "created by OpenSpec", "committed"])
def test_a_change_whose_name_has_an_old_date_is_not_left_out(project, run, sign):
    name, changes = "2020-01-05-add-export", project / "openspec/changes"
    if sign != "active when the hub began":
        run("init")
    change(project, name)
    if sign == "created by OpenSpec":
        write(changes / name, {".openspec.yaml": "schema: spec-driven\ncreated: 2027-01-15\n"})
    if sign == "committed":
        commit(project, "Propose the export", date="2027-01-15")
    run("init")
    (changes / "archive").mkdir()
    (changes / name).rename(changes / "archive" / name)
    assert "unreconciled-change" in run("lint")
    assert run("archive", "--json")["reconciled"] == [name]
