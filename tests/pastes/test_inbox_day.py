from hub.gitmerge import install
from hub.store.location import locate
from tests.gitmerge.test_merge import conflicts
from tests.programs import CHECKOUT
from tests.projects import commit, git


def test_two_branches_make_one_page_of_a_committed_file(project, docs, hub, run, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(CHECKOUT))
    commit(project, "Mail", {"docs/inbox/a.txt": "The export crashes."}, date="2027-01-02")
    install.install(locate(docs), dry_run=False)
    for branch, day in (("theirs", "2027-01-10"), ("ours", "2027-01-12")):
        git(project, "switch", "--create", branch, "main")
        monkeypatch.setenv("HUB_TODAY", day)
        run("ingest")
        commit(project, branch)
    assert conflicts(project, "merge", "theirs") == []
    assert [page.meta["date"] for page in hub.pages(type="bug")] == ["2027-01-02"]


def test_a_file_that_changed_since_is_todays(project, docs, hub, run):
    commit(project, "Mail", {"docs/inbox/a.txt": "Old."}, date="2027-01-02")
    (docs / "inbox/a.txt").write_text("The export crashes.")
    run("ingest")
    assert [page.meta["date"] for page in hub.pages(type="bug")] == ["2027-01-15"]
