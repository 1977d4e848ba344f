import shutil
from pathlib import Path

import pytest

from hub import Hub, NotFoundError
from tests.changes import said
from tests.projects import commit, git, write

PAGE = "brain/milestones/v1.md"
DELTA = "## ADDED Requirements\n\n### Requirement: Pages\nIt SHALL page.\n"


def change(project, name, done, total, capability="export"):
    tasks = "".join(f"- [{'x' if n < done else ' '}] Task {n}\n" for n in range(total))
    files = {"proposal.md": "## Why\nTo page.\n", "tasks.md": tasks}
    files[f"specs/{capability}/spec.md"] = DELTA
    write(project, {f"openspec/changes/{name}/{path}": text for path, text in files.items()})


def move_to_archive(project, name):
    changes = project / "openspec/changes"
    (changes / "archive").mkdir(exist_ok=True)
    (changes / name).rename(changes / f"archive/2027-01-15-{name}")


@pytest.fixture
def v1(project, do):
    """A milestone whose one feature is ready."""
    write(project, {"openspec/config.yaml": "schema: spec-driven\n"})
    do("feature", title="Export", status="shipped")
    do("milestone", title="v1", features=["export"], target_date="2027-02-01")


@pytest.fixture
def verdict(run):
    return lambda: run("show", "v1", "--json")["verdict"]


@pytest.fixture
def grounds(verdict):
    return lambda: [(ground["name"], ground["detail"]) for ground in verdict()["grounds"]]


def readiness(hub):
    return hub.pages(type="feature")[0].meta["readiness"]


def test_an_all_clear_says_what_was_checked(v1, verdict):
    assert verdict() == {
        "state": "ready",
        "summary": "Ready: all in scope is done, with no high or critical bug or risk open.",
        "days_left": 17,
        "features": {"done": 1, "total": 1},
        "changes": {"done": 0, "total": 0},
        "bugs": {"done": 0, "total": 0},
        "grounds": [],
    }


def test_nothing_in_scope_is_not_ready(do, verdict):
    do("milestone", title="v1")
    assert verdict()["summary"] == "Cannot tell: no scope yet."


def test_it_reads_the_same_everywhere_and_is_in_no_file(
    v1, project, docs, do, hub, run, monkeypatch, tmp_path
):
    change(project, "add-paging", 1, 3, "paging")
    do("feature", title="Sync")
    do("milestone", title="v1", changes=["add-paging"], features=["sync"])
    do("set", page="sync", values={"readiness.v1": "blocked"})
    do("bug", text="Rows are lost.", name="loss", severity="critical", milestones=["v1"])
    do("risk", title="Timeouts", severity="high", features=["export"])
    # A task is ticked and the date passes, with no write to the hub.
    change(project, "add-paging", 2, 3, "paging")
    monkeypatch.setenv("HUB_TODAY", "2027-02-04")
    summary = (
        "Not ready: 1 blocked feature, 1 critical bug, 1 high risk, 1 unfinished change and "
        "3 days past its date."
    )
    run("site", str(tmp_path / "out"))
    screens = [
        (tmp_path / "out" / name).read_text("utf-8") for name in ("index.html", PAGE[:-2] + "html")
    ]
    for text in (hub.context(), run("show", "v1"), *screens, run("milestone", "v1")):
        assert summary in " ".join(text.replace("<strong>", "").replace("</strong>", "").split())
        assert "2 of 3 tasks done" in text
        assert "1 of 3 tasks" not in text
    assert run("milestone", "v1", "--json")["verdict"] == run("show", "v1", "--json")["verdict"]
    assert not [file for file in docs.rglob("*.md") if "Not ready" in file.read_text("utf-8")]
    assert (
        "- It was due on 2027-02-01.\n- [[sync]] — blocked\n- [[loss]] — critical bug\n"
        "- [[timeouts]] — high risk\n- change `add-paging` — 2 of 3 tasks done\n"
    ) in (docs / PAGE).read_text("utf-8")


def test_what_moves_by_itself_is_no_stale_view_and_no_typed_text(v1, project, docs, do, hub):
    def stale():
        return [finding.path for finding in hub.lint().findings if finding.rule == "stale-view"]

    do("bug", text="The export loses rows.", name="loss", severity="high")
    do("risk", title="Timeouts", severity="critical", milestones=["v1"])
    do("save", title="Paging", status="in-progress", features=["export"])
    for number in range(5):
        change(project, f"step-{number}", number, 4 if number else 0)
    assert stale() == []
    do("refresh")
    assert "| in-progress, though marked ready |" in (docs / PAGE).read_text("utf-8")
    shutil.rmtree(project / "openspec/changes")
    shutil.rmtree(docs / ".hub")
    assert stale() == []
    assert "Warning" not in said(do("set", page="v1", values={"status": "done"}))
    do("set", page="v1", values={"status": "active"})
    page = docs / PAGE
    page.write_text(
        page.read_text("utf-8").replace("critical risk", "critical risk, ask legal"), "utf-8"
    )
    assert stale() == [PAGE]
    assert "ask legal" in said(do("refresh"))


def test_an_active_change_holds_a_shipped_feature(v1, project, hub, verdict):
    change(project, "add-paging", 3, 3)
    assert verdict()["features"] == {"done": 0, "total": 1}
    assert verdict()["grounds"] == [
        {"kind": "feature", "name": "export", "detail": "in-progress", "held_by": ["add-paging"]},
        {
            "kind": "change",
            "name": "add-paging",
            "detail": "3 of 3 tasks done, not archived yet",
            "tasks": {"done": 3, "total": 3},
        },
    ]
    move_to_archive(project, "add-paging")
    assert verdict()["state"] == "ready"


def test_a_mark_that_does_not_count_says_why(v1, project, do):
    def mark(state):
        return do("set", page="export", values={"readiness.v1": state}).notes

    assert mark("blocked") == mark("ready") == []
    change(project, "add-paging", 0, 3)
    assert mark("blocked") == []
    assert mark("ready") == [
        "For [[v1]] it still counts as in progress, until `add-paging` is finished."
    ]
    assert "- [[export]]: in-progress, held by `add-paging`" in do("milestone", title="v1").notes


def test_the_features_own_page_agrees(v1, project, do, hub, run, tmp_path):
    change(project, "add-paging", 0, 3)
    assert "- For [[v1]]: in-progress, though marked ready" in run("show", "export")
    run("site", str(tmp_path / "out"))
    screen = (tmp_path / "out/wiki/features/export.html").read_text("utf-8")
    assert "though marked ready" in screen
    assert ">ready<" not in screen
    do("refresh")
    shutil.rmtree(project / "openspec/changes")
    assert "- For [[v1]]: ready" in run("show", "export")
    assert hub.lint().findings == []
    assert "Warning" not in said(do("refresh"))


def test_it_is_current_on_a_branch_that_leaves_views_alone(v1, project, docs, do, run, verdict):
    schema = docs / "SCHEMA.md"
    schema.write_text(
        schema.read_text("utf-8").replace("format: 1", "format: 1\nviews: trunk", 1), "utf-8"
    )
    commit(project, "Start")
    git(project, "switch", "-c", "fix")
    before = (docs / PAGE).read_text("utf-8")
    do("bug", text="Rows are lost.", name="loss", severity="critical", milestones=["v1"])
    assert (docs / PAGE).read_text("utf-8") == before
    assert verdict()["summary"] == "Not ready: 1 critical bug."
    assert "- [[loss]] — critical bug" in run("show", "v1")


def test_work_takes_ready_away_and_archiving_gives_it_back(v1, project, do, hub, verdict):
    change(project, "add-paging", 0, 2)
    do("implement", change="add-paging")
    assert readiness(hub) == {"v1": "in-progress"}
    assert [f for f in hub.lint().findings if f.rule == "contradiction"] == []
    change(project, "add-paging", 2, 2)
    assert "[[v1]] is complete" in said(do("archive", change="add-paging"))
    do("implement", change="add-paging")
    assert (readiness(hub), verdict()["state"]) == ({"v1": "ready"}, "ready")


def test_a_dropped_change_leaves_a_contradiction_to_settle(v1, project, do, hub):
    change(project, "add-paging", 0, 2)
    do("implement", change="add-paging")
    hub.lint()
    shutil.rmtree(project / "openspec/changes")
    assert "contradiction" in [finding.rule for finding in hub.lint().findings]


@pytest.mark.parametrize(
    ("event", "expected"),
    [
        ({"trigger": "set", "page": "export", "values": {"status": "in-progress"}}, "not-ready"),
        ({"trigger": "feature", "title": "Export", "status": "in-progress"}, "not-ready"),
        (
            {"trigger": "save", "title": "Paging", "status": "in-progress", "features": "export"},
            "not-ready",
        ),
        (
            {
                "trigger": "set",
                "page": "export",
                "values": {"status": "in-progress", "readiness.v1": "ready"},
            },
            "ready",
        ),
    ],
)
def test_other_ways_to_start_work(v1, hub, verdict, event, expected):
    hub.dispatch(event)
    assert verdict()["state"] == expected
    assert [f for f in hub.lint().findings if f.rule == "stale-view"] == []


def test_a_closed_milestone_keeps_its_record(v1, project, do, hub, run):
    do("set", page="v1", values={"status": "done"})
    change(project, "add-paging", 0, 2)
    do("implement", change="add-paging")
    assert readiness(hub) == {"v1": "ready"}
    assert "verdict" not in run("show", "v1", "--json")
    assert "| [[export]] | ready |" in run("show", "v1")


def test_a_change_in_scope_is_followed_into_the_archive(v1, project, do, hub, grounds, verdict):
    change(project, "add-sync", 1, 2, "sync")
    result = do("milestone", title="v1", changes=["openspec/changes/add-sync/", "add-sync"])
    assert result.page.meta["changes"] == ["add-sync"]
    move_to_archive(project, "add-sync")
    assert grounds() == [("add-sync", "archived with 1 of 2 tasks done")]
    change(project, "archive/2027-01-15-add-sync", 2, 2, "sync")
    assert (verdict()["state"], verdict()["changes"]) == ("ready", {"done": 1, "total": 1})
    shutil.rmtree(project / "openspec/changes")
    assert (verdict()["state"], grounds()) == ("unknown", [("add-sync", "there is no such change")])
    with pytest.raises(NotFoundError, match="no change 'add-synk'"):
        do("milestone", title="v1", changes=["add-synk"])


def test_a_branch_is_a_change_without_openspec(project, do, verdict, grounds):
    commit(project, "Start", {"src/a.py": ""})
    git(project, "switch", "-c", "paging")
    do("milestone", title="v1", changes=["paging"])
    assert grounds() == [("paging", "not reconciled yet")]
    commit(project, "Page", {"src/a.py": "pages = 1\n"})
    do("archive", change="paging")
    assert verdict()["state"] == "ready"


def test_a_bug_names_its_milestone_and_holds_it_until_closed(v1, docs, do, verdict, grounds):
    do("bug", text="A hint is off.", name="hint", severity="low", features=["export"])
    assert verdict()["state"] == "ready"
    again = do("bug", text="A hint is off.", milestones=["v1"])
    assert again.page.meta["milestones"] == ["[[v1]]"]
    assert "hint" not in (docs / PAGE).read_text("utf-8").split("---")[1]
    assert grounds() == [("hint", "low bug")]
    do("set", page="hint", values={"status": "fixed"})
    assert (verdict()["state"], verdict()["bugs"]) == ("ready", {"done": 1, "total": 1})
    with pytest.raises(NotFoundError, match="no milestone 'v9'"):
        do("bug", text="Another.", milestones=["v9"])


def test_finished_work_can_still_be_at_risk_or_overdue(v1, do, verdict, monkeypatch):
    monkeypatch.setenv("HUB_TODAY", "2027-02-02")
    assert verdict()["summary"] == "Overdue: 1 day past its date."
    do("risk", title="Timeouts", severity="high", milestones=["v1"])
    assert verdict()["summary"] == "At risk: 1 high risk and 1 day past its date."
    do("set", page="timeouts", values={"status": "accepted"})
    assert verdict()["state"] == "overdue"


def test_a_deprecated_feature_is_named_and_not_counted(v1, do, hub, verdict):
    do("feature", title="Fax")
    do("milestone", title="v1", features=["fax"])
    do("set", page="fax", values={"status": "deprecated"})
    assert (verdict()["state"], verdict()["features"]) == ("ready", {"done": 1, "total": 1})
    assert "- deprecated, so not counted: [[fax]]" in hub.context()


@pytest.mark.parametrize(
    "damaged",
    [
        b"---\ntype: feature\nreadiness: {v1: ready\n---\n",
        b"---\ntype: feature\nstatus: shipped\nreadiness: v1\n---\n",
        b"---\n<<<<<<< HEAD\nreadiness: {v1: ready}\n=======\n>>>>>>> other\n---\n",
        b"\0\1\2\0\0\0\xff",
    ],
)
def test_an_unreadable_feature_is_named_and_counted(v1, docs, hub, verdict, damaged):
    (docs / "wiki/features/sync.md").write_bytes(damaged)
    (docs / "wiki/features/later.md").write_bytes(b"---\nreadiness: {v1.1: ready\n---\n")
    assert verdict()["summary"] == "Cannot tell: 1 unreadable feature."
    assert verdict()["features"] == {"done": 1, "total": 2}
    assert "- cannot be read, and may be in scope: [[sync]]" in hub.context()


def test_a_bug_whose_severity_cannot_be_read_is_named(v1, docs, verdict):
    write(docs, {"wiki/bugs/loss.md": "---\nfeatures: export\nseverity: [high\n---\n"})
    write(docs, {"wiki/bugs/hang.md": "---\nfeatures: export\nseverity: dire\n---\n"})
    assert verdict()["summary"] == "Cannot tell: 1 unrated bug and 1 unreadable bug."


@pytest.mark.parametrize("line", ["severity: catastrophic\n", ""])
def test_a_risk_whose_severity_cannot_be_read_is_named(v1, docs, do, verdict, line):
    write(docs, {"brain/risks/loss.md": f"---\nstatus: open\nfeatures: export\n{line}---\n"})
    assert verdict()["summary"] == "Cannot tell: 1 unrated risk."
    do("set", page="loss", values={"status": "accepted"})
    assert verdict()["state"] == "ready"


def test_the_context_drops_no_milestone_unsaid(do, hub):
    for number in range(12):
        do("milestone", title=f"m{number}", status="active", target_date=f"2027-03-{number + 1:02}")
    do("milestone", title="late", status="planned", target_date="2027-01-01")
    context = hub.context()
    assert "[[late]]" in context
    assert "- [[m3]]: Cannot tell" in context
    assert "- 4 more left out: `hub list --type milestone`" in context


def test_it_works_on_a_hub_of_the_first_release(project, run):
    shutil.copytree(Path(__file__).parents[1] / "fixtures/format-1", project, dirs_exist_ok=True)
    assert "stale-view" not in [finding.rule for finding in Hub.open(project).lint().findings]
    assert "## What it waits for" in run("show", "1.10")
    change(project, "add-sync", 0, 2, "sync")
    run("bug", "--text", "It crashes.", "--severity", "critical", "--milestone", "1.10")
    assert (
        "Not ready: 1 critical bug, 1 high bug, 1 critical risk, 1 unfinished feature and "
        "1 unfinished change."
    ) in run("milestone", "1.10", "--change", "add-sync")
