import subprocess
from pathlib import Path

import pytest

from hub.gitmerge import install
from hub.gitmerge.files import merge_file
from hub.gitmerge.lines import merge_listing
from hub.store.location import locate
from tests.files import document, replace_in
from tests.projects import commit, git

EXPORT = "wiki/features/export.md"


@pytest.fixture
def diverge(project, docs, do, monkeypatch):
    """Two branches that each do a day's work on one hub. `extra` adds to each."""
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]))
    do("feature", title="Export")
    do("feature", title="Search")
    do("milestone", title="v1", features=["export", "search"])
    commit(project, "Start")

    def diverge(extra=lambda branch: None):
        for branch, day, feature in (("theirs", 20, "search"), ("ours", 18, "export")):
            git(project, "switch", "--create", branch, "main")
            monkeypatch.setenv("HUB_TODAY", f"2027-01-{day}")
            said = f"The export is far too slow for the very large tables that {branch} has."
            do("feedback", text=said, features=["export"], date="2027-01-15")
            do("bug", text=f"It hangs for {branch}.", features=["export"])
            do("decision", title=f"Choice of {branch}", features=["export"], status="accepted")
            do("risk", title=f"Risk of {branch}", severity="high", milestones=["v1"])
            do("set", page=feature, values={"readiness.v1": "ready"})
            do("set", page="export", values={"tags+": branch})
            extra(branch)
            commit(project, branch)

    return diverge


def conflicts(project, *command):
    try:
        git(project, *command)
    except subprocess.CalledProcessError:
        return git(project, "diff", "--name-only", "--diff-filter=U").split("\n")
    return []


def assert_both_are_in(docs, hub, run):
    assert [finding for finding in hub.lint().findings if finding.level == "error"] == []
    export = document(docs, EXPORT)
    assert (sorted(export.values["tags"]), export.values["last_updated"]) == (
        ["ours", "theirs"],
        "2027-01-20",
    )
    assert export.view("feedback").count("- [[") == 2
    assert document(docs, "brain/milestones/v1.md").view("scope").count("| ready |") == 2
    assert len(run("log", "--json")["entries"]) == 4 + 2 * 6
    run("refresh")
    assert hub.lint().findings == []


@pytest.mark.parametrize("command", ["merge", "rebase"])
def test_with_the_driver_there_is_no_conflict(project, docs, hub, run, diverge, command):
    diverge()
    install.install(locate(docs), dry_run=False)
    assert conflicts(project, command, "theirs") == []
    assert hub.lint().findings == []
    assert_both_are_in(docs, hub, run)


def test_a_view_that_needs_both_branches_says_why_it_is_behind(project, docs, hub, do, diverge):
    do("milestone", title="v2")
    commit(project, "Plan")
    diverge(lambda branch: branch == "ours" and do("milestone", title="v2", features=["export"]))
    install.install(locate(docs), dry_run=False)
    assert conflicts(project, "merge", "theirs") == []
    (finding,) = hub.lint().findings
    assert (finding.rule, finding.path) == ("stale-view", "brain/milestones/v2.md")
    assert "after a merge" in finding.fix


@pytest.mark.parametrize(
    ("base", "ours", "theirs", "merged"),
    [
        ("", "## A\n\na\n\n## B\n\nb", "## A\n\nc\n\n## B\n\nd", "## A\n\na\nc\n\n## B\n\nb\nd"),
        ("## A\n\na", "## B\n\nb", "## A\n\na\nc", "## B\n\nb\n\n## A\n\nc"),
        ("## A\n\na\nb", "## A\n\na", "## A\n\nb", ""),
        ("_None._", "a", "b", "a\nb"),
        ("a", "a\nb", "a\n\n## W\n## N\n1\n## N\n2", "a\nb\n\n## W\n\n## N\n\n1\n\n2"),
        (
            "# T\n\nnote\n\na\n",
            "# T\n\nnote\n\nb\na\n",
            "# T\n\nnote\n\na\nc\n",
            "# T\n\nnote\n\nb\na\nc\n",
        ),
    ],
)
def test_generated_lines_stay_under_their_heading(base, ours, theirs, merged):
    assert merge_listing(base, ours, theirs) == merged


@pytest.mark.parametrize("attributes", [True, False])
def test_without_it_refresh_settles_every_conflict(project, docs, hub, run, diverge, attributes):
    diverge(lambda branch: attributes or (docs / ".gitattributes").unlink())
    assert ("docs/wiki/log.md" in conflicts(project, "merge", "theirs")) != attributes
    assert run("refresh", "--json")["conflicts"] == []
    assert_both_are_in(docs, hub, run)


@pytest.mark.parametrize("has_driver", [True, False])
def test_a_real_disagreement_stays_a_conflict(project, docs, do, run, diverge, has_driver):
    statuses = {"ours": "shipped", "theirs": "deprecated"}
    diverge(lambda branch: do("set", page="export", values={"status": statuses[branch]}))
    if has_driver:
        install.install(locate(docs), dry_run=False)
    assert f"docs/{EXPORT}" in conflicts(project, "merge", "theirs")
    assert run("refresh", "--json")["conflicts"] == [EXPORT]
    text = (docs / EXPORT).read_text("utf-8")
    assert text.count("<<<<<<<") == 1
    assert "<<<<<<< ours\nstatus: shipped\n=======\nstatus: deprecated\n>>>>>>> theirs\n" in text
    assert "conflict-marker" in run("lint", code=1)


def test_refresh_spares_what_someone_typed_into_a_conflict(project, docs, run, diverge):
    diverge()
    conflicts(project, "merge", "theirs")
    replace_in(docs / EXPORT, "# Export", "# Export\n\nMine.")
    assert run("refresh", "--json")["conflicts"] == [EXPORT]
    assert "Mine." in (docs / EXPORT).read_text("utf-8")


def test_where_hub_is_gone_git_merges_as_usual(project, docs, diverge, monkeypatch):
    diverge()
    with monkeypatch.context() as patch:
        patch.setattr(install.sys, "executable", "/gone/python")
        install.install(locate(docs), dry_run=False)
    assert f"docs/{EXPORT}" in conflicts(project, "merge", "theirs")
    assert "tags: [theirs]" in (docs / EXPORT).read_text("utf-8")


def test_installing_is_local_idempotent_and_reversible(project, docs):
    commit(project, "Start")
    settings, hub = (project / ".git/config").read_bytes(), locate(docs)
    assert install.install(hub, dry_run=False).changed
    assert not install.install(hub, dry_run=False).changed
    assert git(project, "status", "--porcelain") == ""
    install.uninstall(hub, dry_run=False)
    assert (project / ".git/config").read_bytes() == settings
    assert not (project / ".git/info/attributes").exists()


@pytest.mark.parametrize(
    ("base", "ours", "theirs", "merged"),
    [
        ("a: 1", "a: 1\nb: 2", "a: 1\n# why\nc: 3", "a: 1\nb: 2\nc: 3\n# why"),
        ("tags: [a, b]", "tags: [b, c]", "tags: [a, b, d]", "tags: [b, c, d]"),
        ("r: {v1: a, v2: a}", "r: {v1: b, v2: a}", "r: {v1: a, v2: c}", "r: {v1: b, v2: c}"),
        ("a: 1\nb: 1", "a: 2\nb: 1", "a: 1", "a: 2"),
        ("target_date: 2027-01-01", "target_date: 2027-02-01", "target_date: 2027-03-01", None),
        ("r: {v1: a}", "r: {v1: b}", "r: {v1: c}", None),
        ("a: 1\nb: 1", "a: 1\nb: 2", "a: 1", None),
    ],
)
def test_frontmatter_merges_by_key(base, ours, theirs, merged):
    def page(block):
        return f"---\n{block}\n---\n# Title\n".replace("\n", "\r\n").encode()

    result, is_clean = merge_file(EXPORT, page(base), page(ours), page(theirs))
    assert is_clean == bool(merged)
    assert result == page(merged) if merged else b"<<<<<<<" in result
