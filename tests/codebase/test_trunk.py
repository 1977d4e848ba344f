import pytest

from hub.codebase.trunk import current_branch, is_on_trunk, trunk_name
from tests.projects import commit, git


def start(project, trunk):
    git(project, "init", "--initial-branch", trunk)
    commit(project, "Start")


def test_a_project_without_git_or_without_commits_is_on_its_trunk(project):
    assert is_on_trunk(project)
    git(project, "init", "--initial-branch", "stable")
    assert is_on_trunk(project)


@pytest.mark.parametrize("trunk", ["main", "master", "release/stable"])
def test_the_trunk_is_found_without_a_remote(project, trunk):
    start(project, trunk)
    assert is_on_trunk(project)
    git(project, "switch", "--create", "a-fix")
    commit(project, "Fix")
    assert (trunk_name(project), current_branch(project)) == (trunk, "a-fix")
    assert not is_on_trunk(project)
    assert is_on_trunk(project, "a-fix")


def test_the_default_branch_of_the_remote_beats_a_usual_name(project, tmp_path):
    start(project, "main")
    git(project, "switch", "--create", "next/up")
    git(tmp_path, "clone", str(project), "clone")
    assert is_on_trunk(tmp_path / "clone")
    git(tmp_path / "clone", "switch", "main")
    assert not is_on_trunk(tmp_path / "clone")


def test_a_clone_of_one_other_branch_has_no_trunk(project, tmp_path):
    start(project, "main")
    git(project, "branch", "a-fix")
    git(tmp_path, "clone", "--single-branch", "--branch", "a-fix", str(project), "clone")
    assert not is_on_trunk(tmp_path / "clone")


def test_each_worktree_has_its_own_branch_and_a_detached_head_is_not_the_trunk(project, tmp_path):
    start(project, "main")
    git(project, "worktree", "add", "-b", "a-fix", str(tmp_path / "named"))
    git(project, "worktree", "add", "--detach", str(tmp_path / "detached"))
    folders = (project, tmp_path / "named", tmp_path / "detached")
    assert [is_on_trunk(folder) for folder in folders] == [True, False, False]
