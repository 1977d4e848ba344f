import subprocess

import pytest

from hub import Hub
from tests.changes import change, said
from tests.files import replace_in
from tests.projects import commit, git, write

PAGE = "wiki/features/export.md"


@pytest.fixture
def shipped(repo, do):
    write(repo, {"src/export.py": "def save(): ...\n" + "# Padding\n" * 9, "src/fax.py": "fax"})
    text = "Saves with `src/fax.py`, in `and/or` mode, to `~/.config/x.toml`."
    code = ["src/export.py::save", "src/fax.py"]
    do("feature", title="Export", text=text, code=code, status="shipped")
    commit(repo, "Ship")


def kinds(result):
    return [finding["rule"] for finding in result.details["findings"]]


@pytest.mark.usefixtures("shipped")
def test_corrects_renames_and_lists_the_rest(repo, do, meta, findings, monkeypatch):
    assert kinds(do("audit")) == []
    git(repo, "mv", "src/export.py", "src/saving.py")
    deletion = commit(repo, "Reorganise", {"src/fax.py": None})
    assert findings("missing-source") == [(PAGE, "src/export.py::save"), (PAGE, "src/fax.py")]
    monkeypatch.setenv("HUB_TODAY", "2027-02-01")
    result = do("audit", page="export")
    assert kinds(result) == ["moved-source", "missing-source", "missing-path", "older-than-code"]
    assert [f["corrected"] for f in result.details["findings"]] == [True, False, False, False]
    gone = result.details["findings"][1]
    linted = next(f for f in Hub.open(repo).lint().findings if f.rule == "missing-source")
    assert gone.keys() == {*vars(linted), "corrected"}
    assert (gone["path"], gone["line"], gone["target"]) == (PAGE, linted.line, "src/fax.py")
    assert f"`src/fax.py` was deleted in {deletion[:7]}" in said(result)
    assert meta("export")["code"] == ["src/saving.py::save", "src/fax.py"]
    assert meta("export")["last_updated"] == "2027-01-15"
    write(repo, {"src/saving.py": "def store(): ..."})
    again = do("audit")
    assert "no longer has `save`" in said(again)
    assert not again.changed


@pytest.mark.usefixtures("shipped")
def test_views_and_corrections_do_not_make_a_page_current(repo, do, findings):
    commit(repo, "Quote fields", {"src/fax.py": "changed"})
    git(repo, "mv", "src/fax.py", "src/telefax.py")
    commit(repo, "Only rename")
    do("bug", text="The export crashes.", features=["export"])
    do("audit")
    commit(repo, "Bookkeeping")
    notes = said(do("audit"))
    assert "Only rename" not in notes
    assert "Quote fields" in notes
    assert len(findings("older-than-code")) == 1


@pytest.mark.usefixtures("shipped")
@pytest.mark.parametrize("review", ["confirm", "edit"])
def test_an_edit_or_a_confirmation_does_even_on_the_same_day(repo, docs, do, findings, review):
    for round in ("first", "second"):
        commit(repo, "Work", {"src/fax.py": round})
        assert len(findings("older-than-code")) == 1
        if review == "confirm":
            do("confirm", page="export")
        else:
            replace_in(docs / PAGE, "Saves", "Saves quickly")
        assert findings("older-than-code") == []
        commit(repo, "Review")
        assert findings("older-than-code") == []


@pytest.mark.usefixtures("shipped")
def test_an_older_commit_merged_later_counts(repo, docs, do):
    git(repo, "switch", "-c", "topic")
    commit(repo, "Old work", {"src/fax.py": "changed"}, date="2026-02-01")
    git(repo, "switch", "main")
    replace_in(docs / PAGE, "Saves", "Writes")
    commit(repo, "Reword", date="2026-03-01")
    git(repo, "merge", "topic", date="2026-04-01")
    assert "Old work" in said(do("audit"))


@pytest.mark.parametrize(
    ("status", "code", "folder", "evidence"),
    [
        ("planned", ["src/main.py"], None, "its source files exist"),
        ("shipped", ["src/gone.py"], None, "none of its source files exists"),
        ("in-progress", [], "archive/2027-01-15-c", "all its changes are archived"),
        ("planned", [], "c", "work has been done in c"),
    ],
)
def test_names_a_status_that_the_evidence_contradicts(
    repo, do, meta, status, code, folder, evidence
):
    do("feature", title="Export", status=status, code=code)
    if folder:
        change(repo, folder)
        do("set", page="export", values={"changes": ["c"]})
    assert f"It is {status}, but {evidence}" in said(do("audit"))
    assert meta("export")["status"] == status


def test_git_is_called_as_often_for_many_pages_as_for_one(repo, do, monkeypatch):
    calls, start = [], subprocess.Popen
    monkeypatch.setattr(subprocess, "Popen", lambda *a, **k: calls.append(a) or start(*a, **k))

    def calls_with(numbers):
        for n in numbers:
            write(repo, {f"src/f{n}.py": str(n)})
            do("feature", title=f"F{n}", text="Counts.", code=[f"src/f{n}.py", f"src/gone{n}.py"])
        commit(repo, "Pages")
        commit(repo, "Code", {f"src/f{n}.py": "changed" for n in numbers})
        calls.clear()
        assert kinds(do("audit")).count("older-than-code") == numbers.stop
        return len(calls)

    assert calls_with(range(1)) == calls_with(range(1, 8))


def test_works_without_git_and_says_so(project, do):
    do("feature", title="Export", code=["src/export.py"])
    write(project, {"lib/export.py": ""})
    notes = said(do("audit"))
    assert "does not exist. Is it `lib/export.py` now?" in notes
    assert "no git history" in notes


@pytest.mark.usefixtures("hub")
def test_a_hub_takes_no_document_out_of_the_audit(project, run):
    guides = ["CONTRIBUTING.md", "adr/0001-cache.md", "architecture/cache.md"]
    text = "# Cache\n\n## Status\n\nAccepted\n\n## Decision\n\nIt is in `src/cache/store.py`.\n"
    commit(project, "Start", dict.fromkeys(guides, text) | {"src/cache/store.py": "kept = {}\n"})
    commit(project, "Drop the cache", {"src/cache/store.py": None, "src/main.py": "run()\n"})

    def flagged():
        return sorted(finding["file"] for finding in run("audit", "--json")["findings"])

    assert flagged() == guides
    run("import", "adr")
    assert guides[1] not in flagged()


def test_confirming_is_advised_only_where_it_would_help(project, do, run):
    commit(project, "Start", {"src/rows.py": "rows = []\n"})
    do("feature", title="Rows", code=["src/rows.py"])
    *_, last = said = run("audit").splitlines()
    assert "It is planned, but its source files exist" in said[0]
    assert last.endswith("stays listed until you correct it with `hub set`.")
    assert "hub confirm" not in last
