import pytest

from hub.errors import InputError
from tests.changes import change, delta, move_to_archive, said, spec
from tests.files import contents
from tests.projects import commit, git, write

DATED = "archive/2027-01-15-add-export"


@pytest.fixture
def planned(repo, do):
    """A feature that is due in a finished, the current and a later milestone."""
    do("feature", title="Export", text="Saves a table. It can also fax it. Files open in Excel.")
    for name, status in (("v0", "done"), ("v1", "active"), ("v2", "planned")):
        do("milestone", title=name, status=status, features=["export"])
    spec(repo, "export", "CSV download")
    commit(repo, "Plan")


@pytest.mark.usefixtures("planned")
@pytest.mark.parametrize("folder", ["add-export", DATED])
def test_ships_for_the_milestone_in_progress_alone(repo, docs, do, meta, folder):
    change(repo, folder)
    bug = do("bug", text="The export crashes.", features=["export"]).page
    risk = do("risk", title="Exports leak", features=["export"]).page
    notes = said(do("archive", change="add-export"))
    assert meta("export")["status"] == "shipped"
    assert meta("export")["readiness"] == {"v0": "not-started", "v1": "ready", "v2": "not-started"}
    for expected in ('adds "CSV download"', bug.name, risk.name, "v1]]: Not ready: 1 high bug."):
        assert expected in notes
    assert [meta(name)["status"] for name in (bug.name, risk.name, "v1")] == [
        "open",
        "open",
        "active",
    ]

    do("set", page="v1", values={"status": "done"})
    before = contents(docs)
    assert not do("archive", change="add-export").changed
    assert contents(docs) == before


@pytest.mark.usefixtures("planned")
def test_open_tasks_and_other_changes_hold_it_back(repo, do, meta):
    change(repo, DATED, tasks="- [x] a\n- [ ] b")
    change(repo, "add-excel", tasks="- [ ] a")
    notes = said(do("archive", change="add-export"))
    assert "1 of 2 tasks is open" in notes
    assert "also touched by add-excel" in notes
    assert meta("export")["status"] == meta("export")["readiness"]["v1"] == "in-progress"
    do("archive", change="add-export", shipped=True)
    assert (meta("export")["status"], meta("export")["readiness"]["v1"]) == ("shipped", "ready")


@pytest.mark.usefixtures("planned")
def test_an_unclear_milestone_is_asked_for(repo, do, meta):
    do("set", page="v2", values={"status": "active"})
    change(repo, DATED)
    assert "--milestone" in said(do("archive", change="add-export"))
    assert "ready" not in meta("export")["readiness"].values()
    with pytest.raises(InputError, match="v0 is done"):
        do("archive", change="add-export", milestone="v0")
    do("archive", change="add-export", milestone="v2")
    assert meta("export")["readiness"] == {"v0": "not-started", "v1": "not-started", "v2": "ready"}


@pytest.mark.usefixtures("planned")
def test_requirements_are_checked_against_the_spec_and_the_prose(repo, do):
    change(repo, DATED, {"export": delta(added=["Never merged"], removed=["Fax export"])})
    notes = said(do("archive"))
    assert 'spec lacks "Never merged"' in notes
    assert 'removed requirement "Fax export": "It can also fax it."' in notes
    assert "Excel" not in notes


@pytest.mark.usefixtures("planned")
def test_a_feature_with_no_requirement_left_is_proposed_for_deprecation(repo, hub, do, meta):
    removal = delta(removed=["CSV download"])
    change(repo, "drop-export", {"export": removal, "unknown": removal})
    assert "status=deprecated" in said(do("archive", change="drop-export"))
    assert [(p.name, p.status) for p in hub.pages() if p.type == "feature"] == [
        ("export", "planned")
    ]


def test_follows_source_files_that_came_moved_and_went(repo, do, meta):
    commit(repo, "Code", {"src/a.py": "a", "src/b.py": "b", "src/c.py": "c"})
    do("feature", title="Export", code=["src/a.py", "src/b.py", "src/c.py"])
    commit(repo, "Someone else's deletion", {"src/c.py": None})
    change(repo, "add-export")
    git(repo, "mv", "src/a.py", "src/moved.py")
    commit(repo, "Work", {"src/b.py": None, "src/new.py": "new"})
    move_to_archive(repo, "add-export")
    commit(repo, "Archive")
    assert "`src/c.py` was deleted in" in said(do("archive"))
    assert meta("export")["code"] == ["src/moved.py", "src/c.py", "src/new.py"]


def test_catches_up_on_what_came_after_the_hub_and_a_clone_agrees(repo, run, findings, monkeypatch):
    change(repo, "archive/2026-01-01-ancient", {"old": delta(added=["It"])})
    change(repo, DATED)
    assert findings("unreconciled-change") == [("wiki/log.md", f"openspec/changes/{DATED}")]
    assert run("archive", "--json")["reconciled"] == ["2027-01-15-add-export"]
    commit(repo, "Reconcile")
    git(repo, "clone", ".", "../clone")
    monkeypatch.chdir(repo.parent / "clone")
    assert findings("unreconciled-change") == []
    assert "No updates needed" in run("archive")


def test_a_change_reconciled_before_its_move_waits_again_only_if_edited(repo, do, findings):
    for name in ("same", "edited"):
        change(repo, name, tasks="- [ ] a")
        do("archive", change=name)
    change(repo, "edited", tasks="- [x] a")
    move_to_archive(repo, "same")
    move_to_archive(repo, "edited")
    assert [target[-6:] for _, target in findings("unreconciled-change")] == ["edited"]


def test_history_trusts_todays_specs(repo, hub, do, meta):
    for capability in ("export", "search", "unplanned"):
        spec(repo, capability, "CSV download")
    change(repo, "archive/2026-01-01-first", tasks="- [ ] Never ticked")
    change(repo, "archive/2026-02-01-gone", {"fax": delta(added=["Fax"])})
    change(repo, "archive/2026-03-01-unmerged", {"search": delta(added=["Fuzzy"])})
    change(repo, "archive/2026-04-01-second")
    write(repo, {"openspec/changes/archive/2026-01-05-broken/tasks.md": "\0"})

    assert do("archive", since="2026-04-01").details["reconciled"] == ["2026-04-01-second"]
    result = do("archive", all=True)
    assert said(result).count("2026-01-05-broken/tasks.md") == 1
    assert {p.name: p.status for p in hub.pages() if p.type == "feature"} == {
        "export": "shipped",
        "search": "in-progress",
        "unplanned": "shipped",
    }
    assert meta("export")["changes"] == ["second", "first"]
    do("set", page="export", values={"status": "in-progress"})
    assert not do("archive", all=True).changed
