"""`hub install github`: what it writes, and where the workflow gets hub."""

import json
import shutil
import subprocess

import pytest
import yaml

from tests.files import contents, replace_in
from tests.projects import commit, git, write

WORKFLOW = ".github/workflows/hub.yml"
URL = "git+https://example.com/acme/hub.git@v2"
COMMIT = "0123456789abcdef0123456789abcdef01234567"
FROM_GIT = {"vcs_info": {"vcs": "git", "commit_id": COMMIT, "requested_revision": "main"}}
TOKEN = "ghp_" + "a1B2c3D4e5F6" * 3


@pytest.fixture
def came_from(tmp_path, monkeypatch):
    """Records this copy's origin, as pip does when it installs from a URL."""
    folder = tmp_path / "site/project_brain_hub-1.0.dist-info"
    write(folder, {"METADATA": "Name: project-brain-hub\n"})
    monkeypatch.syspath_prepend(folder.parent)
    return lambda **origin: write(folder, {"direct_url.json": json.dumps(origin)})


@pytest.fixture
def repo(project, docs, came_from):
    commit(project, "Start")
    return project


def workflow_in(top, path=WORKFLOW):
    return yaml.load((top / path).read_text("utf-8"), yaml.BaseLoader)


def verdict(run, code=0):
    checks = run("doctor", "--json", code=code)["checks"]
    return "".join(f"{c['status']}: {c['message']}" for c in checks if c["client"] == "github")


def test_install_is_idempotent_and_uninstall_leaves_no_trace(repo, docs, run):
    before = contents(repo)
    assert f"+++ b/{WORKFLOW}" in run("install", "github", "--from", URL, "--dry-run")
    assert contents(repo) == before
    assert URL in run("install", "github", "--from", URL)
    assert "\nviews: trunk\n" in (docs / "SCHEMA.md").read_text("utf-8")
    assert run("install", "github", "--json")["changed"] == []
    run("uninstall", "github")
    assert contents(repo) == before
    assert not (repo / ".github").exists()


def test_the_workflow_is_safe_for_forks_and_cannot_fail(repo, run):
    run("install", "github", "--from", URL)
    workflow = workflow_in(repo)
    assert workflow["on"] == {"pull_request": "", "push": {"branches": ["main"]}}
    assert workflow["permissions"] == {"contents": "read"}
    assert "permissions" not in workflow["jobs"]["review"]
    assert "secrets" not in str(workflow)
    for step in (step for job in workflow["jobs"].values() for step in job["steps"]):
        assert step["continue-on-error"] == "true"
        assert "${{" not in step.get("run", "")


@pytest.mark.skipif(not shutil.which("actionlint"), reason="actionlint is not installed")
@pytest.mark.parametrize("trunk", ["main", "c++/déjà"])
def test_actionlint_accepts_it(trunk, repo, run):
    git(repo, "branch", "--move", trunk)
    run("install", "github", "--from", URL)
    done = subprocess.run(["actionlint", WORKFLOW], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, "")


@pytest.mark.parametrize(
    ("origin", "source"),
    [
        ({"url": "https://example.com/a/hub", **FROM_GIT}, "git+https://example.com/a/hub@"),
        ({"url": "https://me:p@ss@example.com/hub", **FROM_GIT}, "git+https://example.com/hub@"),
        ({"url": f"https://{TOKEN}@example.com/hub", **FROM_GIT}, "git+https://example.com/hub@"),
        ({"url": "https://${TOKEN}@example.com/hub", **FROM_GIT}, "git+https://example.com/hub@"),
        (
            {"url": "ssh://git@example.com:22/hub.git", **FROM_GIT},
            "git+https://example.com/hub.git@",
        ),
        ({"url": "https://me:pw@example.com/hub.whl"}, "https://example.com/hub.whl"),
        (
            {"url": "https://example.com/all.zip", "subdirectory": "hub"},
            "https://example.com/all.zip#subdirectory=hub",
        ),
    ],
)
def test_it_installs_this_copy_without_its_credentials(origin, source, repo, came_from, run):
    came_from(**origin)
    run("install", "github")
    pinned = source + COMMIT if source.endswith("@") else source
    assert workflow_in(repo)["env"] == {"HUB_SOURCE": pinned}
    run("install", "github", "--from", URL)
    assert workflow_in(repo)["env"] == {"HUB_SOURCE": URL}


@pytest.mark.parametrize(
    "origin",
    [
        {},
        {"url": "file:///home/me/hub", "dir_info": {"editable": True}},
        {"url": "file:///home/me/hub", **FROM_GIT},
        {"url": "https://example.com/hub.whl?x=signed"},
        {"url": f"https://example.com/{TOKEN}/hub.whl"},
    ],
)
def test_an_origin_that_github_cannot_use_needs_a_url(origin, repo, came_from, run):
    came_from(**origin)
    before = contents(repo)
    said = run("install", "github", code=2)
    assert "--from" in said
    assert TOKEN not in said
    assert contents(repo) == before


@pytest.mark.parametrize(
    ("given", "source"),
    [
        ("https://example.com/acme/hub", "git+https://example.com/acme/hub"),
        ("https://example.com/hub-2.0-py3-none-any.whl", None),
        ("https://example.com/archive.tar.gz?sha=v2", None),
        ("git+ssh://git@example.com/acme/hub.git", None),
        ("git+file:///srv/hub.git", None),
    ],
)
def test_a_given_url_is_written_as_pip_wants_it(given, source, repo, run):
    run("install", "github", "--from", given)
    assert workflow_in(repo)["env"] == {"HUB_SOURCE": source or given}


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        *((text, "needs the URL") for text in ("hub", "", "../hub", "git@example.com:a/hub.git")),
        ("https://example.com/${{ github.token }}", "needs the URL"),
        ('https://example.com/a"\nb: c', "needs the URL"),
        ("git+https://me:hunter2@example.com/hub.git", "credential"),
        ("https://example.com/hub.whl?private_token=hunter2", "credential"),
    ],
)
def test_an_unfit_url_is_refused_and_not_repeated(given, cause, repo, run):
    said = run("install", "github", "--from", given, code=2)
    assert cause in said
    assert "hunter2" not in said
    assert git(repo, "status", "--porcelain") == ""


def test_from_is_for_github_alone(repo, run):
    assert "only with `hub install github`" in run("install", "git", "--from", URL, code=2)


def test_outside_git_the_reason_is_passed_on(docs, run):
    assert "not a git repository" in run("install", "github", "--from", URL, code=2)


def test_a_repository_without_commits_takes_its_first_branch(project, docs, run):
    git(project, "init", "--initial-branch=master")
    git(project, "remote", "add", "origin", "https://github.com/acme/shop")
    run("install", "github", "--from", URL)
    assert workflow_in(project)["on"]["push"] == {"branches": ["master"]}


def test_each_project_in_a_repository_has_its_workflow_at_the_top(project, run, monkeypatch):
    write(project, {"apps/shop/main.py": ""})
    monkeypatch.chdir(project / "apps/shop")
    run("init")
    commit(project, "Start")
    before = contents(project)
    run("install", "github", "--from", URL)
    steps = workflow_in(project, ".github/workflows/hub-apps-shop.yml")["jobs"]["review"]["steps"]
    assert {step.get("working-directory") for step in steps} == {None, "apps/shop/docs"}
    assert verdict(run).startswith("ok")
    run("uninstall", "github")
    assert contents(project) == before


def test_someone_elses_workflow_of_that_name_is_kept(repo, run):
    commit(repo, "Publish", {WORKFLOW: "name: Push to Docker Hub\n"})
    assert "Move it away" in run("install", "github", "--from", URL, code=2)
    run("uninstall", "github")
    assert verdict(run) == ""
    assert git(repo, "status", "--porcelain") == ""


def test_a_workflow_that_was_taken_over_keeps_its_edits_and_its_setting(repo, run):
    run("install", "github", "--from", URL)
    replace_in(repo / WORKFLOW, "# Written by `hub install`", "# Ours")
    before = contents(repo)
    assert "left alone" in run("install", "github")
    run("uninstall", "github")
    assert contents(repo) == before
    assert verdict(run).startswith("note")


def test_doctor_follows_the_install(repo, docs, run):
    assert verdict(run) == ""
    git(repo, "remote", "add", "origin", "git@github.com:acme/shop.git")
    assert verdict(run).startswith("note: Not installed. `hub install github --from URL`")
    run("install", "github", "--from", URL)
    assert verdict(run).startswith("ok")
    replace_in(docs / "SCHEMA.md", "\nviews: trunk\n", "\n")
    assert "lacks `views: trunk`" in verdict(run, code=1)
    run("install", "github")
    git(repo, "branch", "--move", "master")
    assert "out of date" in verdict(run, code=1)


@pytest.mark.parametrize(
    ("remote", "is_suggested"),
    [
        ("https://github.com/acme/shop", True),
        ("git@github.com:acme/shop.git", True),
        ("https://gitlab.com/acme/github.com", False),
    ],
)
def test_init_suggests_it_on_github(remote, is_suggested, project, came_from, run):
    came_from(url="https://example.com/hub", **FROM_GIT)
    git(project, "init")
    git(project, "remote", "add", "origin", remote)
    assert ("`hub install github`" in run("init")) == is_suggested
