"""The setting `views: trunk`: what a branch writes, what readers see, what the trunk folds in."""

import shutil
from pathlib import Path

import pytest

from hub import Hub
from hub.codebase.repository import Repository
from hub.reconcile.drift.confirmations import confirmed_commits
from hub.setup.trunk_views import trunk_views_edit
from hub.store.access import reading
from hub.store.location import locate
from tests.files import contents, replace_in
from tests.projects import commit, git, write

EXPORT = "wiki/features/export.md"
BUG = {"text": "Exports drop the last row.", "features": ["export"], "severity": "high"}


def switch_setting(docs, is_on):
    (docs / "SCHEMA.md").write_bytes(trunk_views_edit(locate(docs), is_on=is_on).after)


@pytest.fixture
def branch(project, docs, do, monkeypatch):
    """A hub with the setting on. `branch(name)` commits, and checks out that branch a day later."""
    switch_setting(docs, True)
    do("feature", title="Export", text="It exports.", code=["src/old.py"])
    do("milestone", title="v1", features=["export"], status="active")
    do("handoff", next=["Begin"])
    days = iter(range(16, 32))

    def branch(name, *merged):
        commit(project, "Work")
        if git(project, "branch", "--list", name):
            git(project, "switch", name)
        else:
            git(project, "switch", "--create", name, "main")
        for other in merged:
            git(project, "merge", "--no-edit", other)
        monkeypatch.setenv("HUB_TODAY", f"2027-01-{next(days)}")

    branch("one")
    return branch


def pending(docs):
    return sorted(docs.glob("wiki/pending/*.txt"))


def edited(project):
    """The committed files that have changed."""
    return git(project, "diff", "--name-only", "--relative=docs").split()


def findings(hub):
    return [(f.rule, f.path) for f in hub.lint().findings if f.rule != "missing-source"]


def test_a_branch_adds_its_own_files_and_changes_no_other(project, docs, branch, do):
    result = do("bug", **BUG)
    assert [(c.action, c.path.rpartition("/")[0]) for c in result.changed] == [
        ("created", "wiki/bugs"),
        ("created", "raw/bugs"),
        ("created", "wiki/pending"),
    ]
    do("risk", title="Lock-in", milestones=["v1"])
    do("decision", title="Use CSV", status="accepted")
    do("handoff", next=["Fix it"])
    do("confirm", page="export")
    assert not do("refresh").changed
    assert edited(project) == []


def test_an_edit_changes_its_own_line_alone(project, branch, do):
    result = do("set", page="export", values={"status": "shipped"})
    diff = git(project, "diff", "--unified=0").splitlines()
    assert diff[5:] == ["-status: planned", "+status: shipped"]
    assert result.page.meta["last_updated"] == "2027-01-16"
    do("set", page="export", values={"last_updated": "2027-01-20"})
    assert "+last_updated: 2027-01-20" in git(project, "diff")


@pytest.mark.parametrize("is_merged", [False, True])
def test_readers_see_what_a_refresh_would_write(docs, tmp_path, hub, branch, do, run, is_merged):
    do("bug", **BUG)
    do("set", page="export", values={"status": "shipped", "code": ["src/new.py"]})
    do("decision", title="Use CSV", alternatives=["XML"])
    do("feature", title="Login", text="People sign in.")
    do("handoff", next=["Polish the zeppelin"])
    hub.dispatch(
        [{"trigger": "question", "title": f"Q{n}", "features": ["export"]} for n in range(17)]
    )
    if is_merged:
        branch("main", "one")

    def read():
        commands = [("show", name) for name in ("export", "v1", "handoff", "architecture")]
        commands += [("log",), ("context",), ("resume",), ("search", "zeppelin"), ("list",)]
        run("site", str(tmp_path / "site"))
        site = contents(tmp_path / "site")
        return [run(*command) for command in commands], findings(hub), site

    before = read()
    assert "drop the last row" in before[0][0]
    assert "last_updated: 2027-01-16" in before[0][0]
    assert "zeppelin" in before[0][7]
    notes = do("refresh", as_trunk=not is_merged).notes
    assert notes == ["Folded in 6 writes from branches."]
    assert not pending(docs)
    assert read() == before


def test_any_write_on_the_trunk_folds_in_and_undo_logs_nothing_twice(docs, branch, do, run):
    do("bug", **BUG)
    branch("main", "one")
    do("ask", text="rows")
    assert pending(docs)
    changed = {change.path for change in do("note", title="A note", text="Text.").changed}
    assert {EXPORT, "index.md", "brain/milestones/v1.md"} <= changed
    assert not pending(docs)
    run("undo")
    assert pending(docs)
    do("refresh")
    assert (docs / "wiki/log.md").read_text().count("] bug |") == 1


def test_undo_on_a_branch_leaves_no_trace(project, branch, do, run):
    do("bug", **BUG)
    do("handoff", next=["Other"])
    do("rename", page="export", name="exports")
    for _ in range(3):
        run("undo")
    assert git(project, "status", "--porcelain") == ""


def test_each_branch_resumes_its_own_handoff(docs, branch, do, run):
    do("handoff", next=["First"])
    branch("two")
    assert "Begin" in run("resume", "--json")["handoff"]["next"]
    do("handoff", next=["Second"])
    branch("main", "one", "two")
    assert run("resume", "--json")["handoff"]["next"] == "Second"
    for _ in ("before the fold", "and after it"):
        branch("one", "main")
        resumed = run("resume", "--json")
        assert [each["next"] for each in (resumed["handoff"], *resumed["earlier"])] == [
            *("First", "Second", "Begin")
        ]
        assert "First" in run("context")
        branch("main")
        do("refresh")
        assert "Second" in (docs / "wiki/handoff.md").read_text()


def test_the_fold_keeps_what_was_typed_into_a_handoff_that_loses(docs, branch, do):
    do("handoff", next=["First"])
    do("edit", page="handoff", section="Next", text="Edited on a branch")
    branch("two")
    do("handoff", next=["Second"])
    branch("main")
    replace_in(docs / "wiki/handoff.md", "Begin", "Typed on the trunk")
    replace_in(docs / "wiki/handoff.md", "status:", "owner: ops\nstatus:")
    branch("main", "one", "two")
    do("refresh")
    records = b"".join(contents(docs / "raw/handoffs").values())
    assert b"Edited on a branch" in records
    assert b"Typed on the trunk" in records
    page = (docs / "wiki/handoff.md").read_text()
    assert "Second" in page
    assert "owner: ops" in page


def test_a_first_handoff_needs_no_page(project, docs, tmp_path, hub, do, run):
    switch_setting(docs, True)
    commit(project, "Start")
    git(project, "switch", "--detach")
    do("handoff", next=["Begin"])
    assert not run("resume", "--json")["changed"]
    assert not (docs / "wiki/handoff.md").exists()
    assert "Begin" in run("show", "handoff")
    do("note", title="See", text="Read [[handoff]].", kind="project")
    assert findings(hub) == []
    assert run("lint", "--links", "--json")["findings"] == []
    run("audit")
    run("site", str(tmp_path / "site"))
    assert b"Begin" in contents(tmp_path / "site")["wiki/handoff.html"]


def test_a_date_follows_a_page_that_another_branch_renames(docs, hub, branch, do):
    do("rename", page="export", name="exports")
    branch("two")
    do("confirm", page="export")
    branch("main", "one", "two")
    assert hub.pages(type="feature")[0].meta["last_updated"] == "2027-01-17"
    do("refresh")
    assert "last_updated: 2027-01-17" in (docs / "wiki/features/exports.md").read_text()


@pytest.mark.parametrize("move", [{"trigger": "rename", "name": "sheets"}, {"trigger": "merge"}])
def test_a_page_moves_while_the_trunk_writes_in_its_views(docs, hub, branch, do, move):
    branch("main")
    hub.dispatch(
        [{"trigger": "question", "title": f"Q{n}", "features": ["export"]} for n in range(17)]
    )
    branch("two")
    if move["trigger"] == "merge":
        move = {**move, "into": do("feature", title="Sheets").page.name}
    hub.dispatch({**move, "page": "export"})
    branch("main")
    do("bug", **BUG)
    branch("main", "two")
    assert not [note for note in do("refresh").notes if "Warning" in note]
    assert [file.name for file in docs.glob("lists/*")] == ["sheets.questions.md"]
    assert "drop the last row" in (docs / "wiki/features/sheets.md").read_text()
    if move["trigger"] == "merge":
        assert (docs / EXPORT).read_text().endswith("# Export\n\nMerged into [[sheets]].\n")


def test_two_branches_do_not_take_the_same_number(docs, branch, do):
    branch("main")
    do("risk", title="Lock-in", text="One vendor.")
    for name in ("two", "three"):
        branch(name)
        do("risk", title="Lock-in", text=f"As {name} sees it.")
    branch("main", "two", "three")
    assert len(list(docs.glob("brain/risks/lock-in*.md"))) == 3


def test_a_decision_s_views_go_with_its_keys(docs, hub, branch, do):
    page = do("decision", title="Use CSV", alternatives=["XML", "Parquet"]).page
    do("set", page=page.name, values={"alternatives": ["XML"]})
    assert "Parquet" not in (docs / page.path).read_text()
    assert findings(hub) == []


def test_a_confirmation_vouches_for_the_commit_that_it_was_made_in(project, docs, branch, do):
    branch("main")
    commit(project, "Add code", {"src/old.py": "first = 1\n"})
    branch("two")
    write(project, {"src/old.py": "second = 2\n"})
    do("confirm", page="export")
    confirmed = commit(project, "Change it")
    branch("main", "two")
    for _ in ("before the fold", "and after it"):
        found = reading(locate(docs), lambda hub: confirmed_commits(hub, Repository(project)))
        assert found == {"export": [confirmed]}
        do("refresh")
        commit(project, "Refresh")


def test_the_view_of_the_code_waits_too(project, docs, branch, do, run):
    write(project, {"engine/run.py": "import os\n"})
    do("refresh", what="architecture")
    assert edited(project) == []
    shown = run("show", "architecture")
    assert "`engine/`" in shown
    branch("main", "one")
    do("refresh")
    assert (docs / "brain/architecture.md").read_text() == shown


def test_reconciled_changes_wait_and_count_at_once(project, docs, branch, do):
    for name in ("one", "two"):
        branch(name)
        folder = f"openspec/changes/archive/2027-01-16-add-{name}"
        spec = "## ADDED Requirements\n\n### Requirement: It works\nIt SHALL work.\n"
        write(
            project,
            {f"{folder}/proposal.md": "## Why\nSo.\n", f"{folder}/specs/{name}/spec.md": spec},
        )
        assert do("archive").changed
        assert not do("archive").changed
        assert not (docs / "wiki/reconciled.txt").exists()
    branch("main", "one", "two")
    do("refresh")
    lines = (docs / "wiki/reconciled.txt").read_text().splitlines()
    assert lines[3:] == ["archived 2027-01-16-add-one", "archived 2027-01-16-add-two"]


def ship(project, name):
    """Commits a change to the feature `export`, with a file of its own, as archived."""
    folder = f"openspec/changes/archive/2027-01-16-add-{name}"
    spec = f"## ADDED Requirements\n\n### Requirement: It has {name}\nIt SHALL work.\n"
    files = {f"{folder}/proposal.md": "## Why\nSo.\n", f"{folder}/specs/export/spec.md": spec}
    commit(project, f"Add {name}", files | {f"{name}/export.py": f"def {name}(): ...\n"})


@pytest.fixture
def shipped(project, branch, do):
    """The feature has shipped before, so a further change only adds to its lists."""
    branch("main")
    write(project, {"src/old.py": "rows = []\n"})
    do("set", page="export", values={"status": "shipped", "readiness.v1": "ready"})


@pytest.mark.usefixtures("shipped")
@pytest.mark.parametrize("line_end", [b"\n", b"\r\n"])
def test_two_branches_archive_changes_to_one_feature(project, docs, hub, branch, do, line_end):
    (docs / EXPORT).write_bytes((docs / EXPORT).read_bytes().replace(b"\n", line_end))
    for name in ("csv", "pdf"):
        branch(name)
        ship(project, name)
        do("archive")
        assert edited(project) == []
        assert do("confirm", page="export").page.meta["changes"] == [f"add-{name}"]
        assert edited(project) == []
    branch("main", "csv")
    do("refresh")
    branch("main", "pdf")
    assert findings(hub) == []
    do("refresh")
    page = (docs / EXPORT).read_bytes()
    assert b"changes: [add-csv, add-pdf]" + line_end in page
    assert b"code: [src/old.py, csv/export.py, pdf/export.py]" + line_end in page


@pytest.mark.usefixtures("shipped")
def test_an_item_that_is_pending_can_be_removed_and_put_back(project, docs, branch, do):
    def code(values):
        return do("set", page="export", values=values).page.meta["code"]

    branch("csv")
    ship(project, "csv")
    do("archive")
    assert code({"code-": "csv/export.py"}) == code({"tags+": "a"}) == ["src/old.py"]
    assert code({"code+": "csv/export.py"}) == code({"tags+": "b"})
    assert code({"code-": "src/old.py"}) == ["csv/export.py"]
    branch("main", "csv")
    do("refresh")
    assert "code: [csv/export.py]" in (docs / EXPORT).read_text()


@pytest.mark.parametrize(
    ("stored", "shown"),
    [
        ("code: [src/old.py]", "code: [src/old.py, b.py, c.py]"),
        ("code:\n  - src/old.py # why", "code:\n  - src/old.py # why\n  - b.py\n  - c.py"),
    ],
)
def test_pending_items_apply_in_order_and_keep_the_list_s_style(docs, branch, run, stored, shown):
    replace_in(docs / EXPORT, "code: [src/old.py]", stored)
    for number, line in enumerate(["+=a.py", "+=b.py", "-=a.py", "+=c.py", "+=b.py"]):
        write(docs, {f"wiki/pending/2027-01-16-{number}.txt": f"{EXPORT}:\n    code{line}\n"})
    assert f"\n{shown}\n" in run("show", "export")


def test_another_branch_s_handoff_says_whose_it_is(branch, do, run):
    do("handoff", next=["Fix it"])
    assert "another branch" not in run("context")
    for name in ("two", "main"):
        branch(name, "one")
        do("refresh")
        assert 'from another branch, "one"' in run("context")
        assert "active, on the branch one)" in run("resume")
    do("handoff", next=["Ship it"])
    assert "another branch" not in run("context")
    assert run("resume", "--json")["handoff"]["branch"] == ""


def test_undo_says_when_the_write_is_on_another_branch(branch, do, run):
    do("bug", **BUG)
    branch("two")
    assert "not pending here. Switch to that branch" in run("undo", code=2)
    branch("one")
    assert "Undid: bug" in run("undo")


def test_typed_words_in_a_view_are_still_reported_and_quoted(docs, hub, branch, do):
    do("bug", **BUG)
    replace_in(docs / EXPORT, "<!-- hub:end bugs -->", "Ask Dana first.\n\n<!-- hub:end bugs -->")
    assert findings(hub) == [("stale-view", EXPORT)]
    branch("main", "one")
    assert "Ask Dana first." in " ".join(do("refresh").notes)


def test_redacting_the_branch_s_own_text_touches_nothing_shared(
    project, docs, hub, branch, do, run
):
    do("bug", text="Quentin Marsh cannot export.", features=["export"])
    do("handoff", next=["Call Quentin Marsh"])
    run("redact", "Quentin Marsh")
    assert edited(project) == []
    assert b"quentin" not in b"".join(contents(docs).values()).lower()
    assert findings(hub) == []
    do("note", title="Back", text="Quentin Marsh again.")
    assert ("redacted-text", "wiki/notes/back.md") in findings(hub)


def test_redacting_on_a_branch_reaches_the_shared_files(docs, branch, do, run):
    branch("main")
    do("bug", text="Quentin Marsh cannot export.", features=["export"])
    do("note", title="Long", summary=f"{'word ' * 20}Quentin Marshmallow", text="So.")
    branch("two")
    run("redact", "Quentin Marsh")
    assert b"quentin" not in b"".join(contents(docs).values()).lower()


def test_a_merge_s_conflicts_are_resolved_with_entries_pending(project, docs, branch, do, run):
    do("feature", title="Export", code=["src/one.py"])
    branch("main")
    do("feature", title="Export", code=["src/main.py"])
    branch("one")
    with pytest.raises(Exception, match="merge"):
        git(project, "merge", "main")
    assert do("refresh").details["conflicts"] == []
    assert "`src/one.py`" in run("show", "export")
    assert "`src/main.py`" in run("show", "export")


def test_a_pending_file_can_be_written_by_hand(docs, hub, branch, do, run):
    text = (
        "\ufeffwiki/log.md:\r\n  ## [2027-01-16] note | By hand\r\n  - a detail\r\n\r\n"
        f"{EXPORT}:\r\n\tlast_updated: 2027-01-16\r\n"
    )
    bad = {
        "2027-01-16-bad.txt": "../../README.md:\n    x\n",
        "2027-01-16-words.txt": "Some words\n",
    }
    write(docs / "wiki/pending", {"2027-01-16-mine.txt": text, **bad})
    assert "By hand" in run("log")
    assert "last_updated: 2027-01-16" in run("show", "export")
    assert findings(hub) == [("log-format", f"wiki/pending/{name}") for name in bad]
    branch("main", "one")
    assert sum("cannot be folded in" in note for note in do("refresh").notes) == 2
    assert [file.name for file in pending(docs)] == list(bad)
    assert (docs / "wiki/log.md").read_text().endswith("By hand\n- a detail\n")


def test_a_released_hub_turns_it_on_and_off_with_nothing_lost(project):
    schema = next((Path(__file__).parents[1] / "fixtures/format-1").rglob("SCHEMA.md"))
    hubs = []
    for name in ("switched", "as-released"):
        docs = shutil.copytree(schema.parent, project / name / "docs")
        commit(docs.parent, "Start")
        git(docs.parent, "switch", "--create", "one")
        switch_setting(docs, name == "switched")
        hub = Hub.open(docs)
        hub.dispatch({"trigger": "feature", "title": "Zeppelins"})
        hub.dispatch({"trigger": "risk", "title": "They burn", "features": ["zeppelins"]})
        assert bool(pending(docs)) == (name == "switched")
        switch_setting(docs, False)
        hub.dispatch({"trigger": "refresh"})
        lines = {path: data.splitlines() for path, data in contents(docs).items()}
        hubs.append({p: [line.partition(b" <!-- ")[0] for line in lines[p]] for p in lines})
    assert hubs[0] == hubs[1]


def test_without_git_every_write_is_on_the_trunk(docs, do):
    switch_setting(docs, True)
    do("feature", title="Export")
    assert "[[export]]" in (docs / "index.md").read_text()
    assert not pending(docs)
