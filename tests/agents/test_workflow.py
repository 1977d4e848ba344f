"""The steps of the GitHub workflow, run against a local bare repository."""

import os
import re
import shutil
import subprocess
from dataclasses import dataclass

import pytest
import yaml

from tests.files import by_hand, replace_in
from tests.programs import install_program
from tests.projects import commit, git, write

URL = "git+https://example.com/acme/hub.git@v2"

pytestmark = pytest.mark.skipif(os.name == "nt", reason="the workflow runs on Linux")


@dataclass
class Job:
    log: str
    summary: str
    failed: list[str]  # the names of the steps that continued after an error


@pytest.fixture
def origin(shop, do, run, tmp_path):
    """The hosted repository. The project is its clone, on the branch `work`."""
    do("rule", title="Never print rows", forbid=["print("])
    commit(shop, "Start")
    run("install", "github", "--from", URL)
    commit(shop, "Install the workflow")
    bare = tmp_path / "origin.git"
    git(tmp_path, "clone", "--bare", str(shop), str(bare))
    git(shop, "remote", "add", "origin", str(bare))
    git(shop, "switch", "--create", "work")
    return bare


@pytest.fixture
def runner(shop, origin, tmp_path):
    """`runner("review")` runs that job as GitHub would, with this checkout's hub for pipx's."""
    path = install_program(tmp_path / "bin")
    write(tmp_path / "bin", {"pipx": '#!/bin/sh\necho "pipx $*"; exit "${PIPX_EXIT:-0}"\n'})
    (tmp_path / "bin/pipx").chmod(0o755)

    def run_job(name, **environment):
        checkout, summary = tmp_path / "checkout", tmp_path / "summary.md"
        shutil.rmtree(checkout, ignore_errors=True)
        summary.write_text("")
        git(tmp_path, "clone", str(origin), str(checkout))
        if name == "review":
            # A fork's branch is not in the repository. GitHub checks out its merge, detached.
            git(checkout, "switch", "--detach")
            git(checkout, "branch", "--delete", "main")
            git(checkout, "pull", "--no-rebase", "--no-ff", "--no-edit", str(shop), "work")
        workflow = yaml.safe_load((checkout / ".github/workflows/hub.yml").read_text("utf-8"))
        environment |= workflow["env"] | {"PATH": path, "GITHUB_STEP_SUMMARY": str(summary)}
        environment |= {"GITHUB_BASE_REF": "main", "GITHUB_REF_NAME": "main"}
        environment |= {"GITHUB_REF": "refs/heads/main", "HUB_TODAY": os.environ["HUB_TODAY"]}
        log, failed = run_steps(workflow["jobs"][name]["steps"], checkout, environment)
        return Job(log, summary.read_text("utf-8"), failed)

    return run_job


def run_steps(steps, checkout, environment):
    log, failed, succeeded = "", [], set()
    for step in (step for step in steps if "run" in step):
        if "if" in step:
            id, sign = re.fullmatch(r"steps\.(\w+)\.outcome (.)= 'success'", step["if"]).groups()
            if (id in succeeded) != (sign == "="):
                continue
        done = subprocess.run(
            ["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", f"exec 2>&1\n{step['run']}"],
            cwd=checkout / step.get("working-directory", "."),
            env=environment,
            capture_output=True,
            encoding="utf-8",
        )
        log += done.stdout
        if done.returncode:
            failed.append(step["name"])
        else:
            succeeded.add(step.get("id"))
    return log, failed


def test_a_pull_request_gets_the_review_and_lints_errors(shop, docs, runner):
    by_hand(docs, "brain/risks/odd.md", "risk", "100% sure", severity="low")
    commit(shop, "Debug", {"src/export/main.py": "rows = []\nprint(rows)\n"})
    job = runner("review")
    assert job.failed == []
    assert f"pipx install project-brain-hub @ {URL}\n" in job.log
    annotations = re.findall(r"(?m)^::(\w+) file=(.*?),line=\d+,title=([\w-]+)::", job.log)
    assert annotations[0] == ("warning", "src/export/main.py", "forbidden-text")
    assert {found[:2] for found in annotations[1:]} == {("error", "docs/brain/risks/odd.md")}
    assert "Never print rows" in job.summary
    assert re.search(r"(?m)^    docs/brain/risks/odd.md:\d+: .*100%.sure", job.summary)
    assert "could not" not in job.summary


def test_a_pull_request_that_only_records_has_no_annotation(shop, do, runner):
    do("bug", text="The export drops the last row.", features=["csv-export"])
    commit(shop, "Report a bug")
    job = runner("review")
    assert "::" not in job.log
    assert re.search(r"(?m)^    Checked \d+ pages", job.summary)


def test_a_broken_hub_is_named_in_the_summary(shop, docs, runner):
    replace_in(docs / "SCHEMA.md", "format: 1", "format: [")
    commit(shop, "Break the schema")
    assert "SCHEMA.md" in runner("review").summary


@pytest.mark.parametrize("name", ["review", "refresh"])
def test_a_failed_install_is_a_warning(name, runner):
    job = runner(name, PIPX_EXIT="1")
    assert job.failed == ["Install hub"]
    assert f"::warning::hub could not {name}" in job.log


@pytest.fixture
def merged(shop, do, origin):
    """The trunk's commit, once a branch that recorded a risk is merged."""
    do("risk", title="The disk fills up", severity="high")
    head = commit(shop, "Record a risk")
    git(shop, "push", "origin", "work:main")
    assert ".txt" in git(origin, "ls-tree", "main:docs/wiki/pending")
    return head


def test_the_trunk_is_refreshed_once(origin, merged, runner):
    assert runner("refresh").failed == []
    assert git(origin, "rev-parse", "main~") == merged
    assert ".txt" not in git(origin, "ls-tree", "main:docs/wiki/pending")
    assert "the-disk-fills-up" in git(origin, "show", "main:docs/index.md")
    assert runner("refresh").failed == []
    assert git(origin, "rev-parse", "main~") == merged


def test_a_trunk_that_refuses_the_push_gets_a_notice(origin, merged, runner):
    write(origin, {"hooks/pre-receive": "#!/bin/sh\necho Protected branch; exit 1\n"})
    (origin / "hooks/pre-receive").chmod(0o755)
    job = runner("refresh")
    assert job.failed == []
    assert "Protected branch" in job.log
    assert re.search("(?m)^::notice::The refresh was not pushed.*--as-trunk", job.log)
    assert git(origin, "rev-parse", "main") == merged
