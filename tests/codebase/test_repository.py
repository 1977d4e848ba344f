import pytest

from hub.codebase.anchors import Anchor
from hub.codebase.locate import Mentions, has_symbol, moved_entry
from hub.codebase.repository import Repository
from hub.codebase.shortlist import FOR_A_CHANGE, shortlist
from hub.errors import InputError
from tests.projects import commit, git, write


def test_follows_renames_committed_or_not(tmp_path):
    files = {"old/a.py": "def run(): ...", "old/b.py": "b", "naïve name.py": "n", "c.py": "c"}
    commit(tmp_path, "Start", files)
    git(tmp_path, "mv", "old", "middle")
    git(tmp_path, "mv", "naïve name.py", "wise.py")
    commit(tmp_path, "Move")
    git(tmp_path, "mv", "middle", "new")
    write(tmp_path, {"c.py": None, "lib/c.py": "c"})
    repository = Repository(tmp_path)
    entries = ["old/a.py::run", "old/", "old/*.py", "naïve name.py", "c.py", "never.py"]
    moved = ["new/a.py::run", "new/", "new/*.py", "wise.py", "lib/c.py", None]
    assert [moved_entry(repository, entry) for entry in entries] == moved
    assert has_symbol(repository, Anchor("new/", "run()"))
    assert not has_symbol(repository, Anchor("new/a.py", "ru"))


def test_a_name_used_twice_keeps_two_histories(tmp_path):
    commit(tmp_path, "First", {"a.py": "first"})
    commit(tmp_path, "Move", {"a.py": None, "b.py": "first"})
    commit(tmp_path, "Second", {"a.py": "second"})
    history = Repository(tmp_path).history
    assert [each.subject for each, _ in history.touching("a.py")] == ["Second"]
    assert [each.subject for each, _ in history.touching("b.py")] == ["Move", "First"]


def test_a_project_below_the_top_sees_only_itself(tmp_path):
    commit(tmp_path, "Start", {"app/a.py": "a", "other/b.py": "b"})
    write(tmp_path, {"app/c.py": "c", "other/d.py": "d"})
    repository = Repository(tmp_path / "app")
    assert repository.files == repository.history.paths == ["a.py", "c.py"]


def test_says_when_less_can_be_known(tmp_path):
    full = tmp_path / "full"
    write(full, {"a.py": "", "node_modules/b.js": ""})
    assert "no git history" in Repository(full).caveat
    assert Repository(full).files == ["a.py"]
    git(full, "init")
    assert "no commits" in Repository(full).caveat
    commit(full, "One")
    commit(full, "Two")
    git(full, "worktree", "add", "../worktree")
    git(tmp_path, "clone", "--depth=1", full.as_uri(), "shallow")
    assert Repository(full).caveat is Repository(tmp_path / "worktree").caveat is None
    assert "shallow" in Repository(tmp_path / "shallow").caveat


def test_says_that_git_cannot_read_the_working_tree(tmp_path):
    commit(tmp_path, "Start", {"a.py": ""})
    write(tmp_path, {"a.py": None, ".git/index": "damaged"})
    repository = Repository(tmp_path)
    assert not repository.uncommitted.edits
    assert "index file" in repository.caveat


def test_reads_a_branch_before_and_after_its_merge(tmp_path):
    def subjects(revisions):
        return sorted(each.subject for each in Repository(tmp_path).commits_of(revisions))

    commit(tmp_path, "Start")
    git(tmp_path, "switch", "-c", "topic")
    commit(tmp_path, "One", {"a.py": ""})
    commit(tmp_path, "Two", {"b.py": ""})
    assert subjects("topic") == subjects("main..topic") == ["One", "Two"]
    git(tmp_path, "switch", "main")
    git(tmp_path, "merge", "--no-ff", "topic")
    assert subjects("topic") == subjects("HEAD") == ["One", "Two"]
    with pytest.raises(InputError, match="git knows no"):
        subjects("--output=made..")
    assert sorted(path.name for path in tmp_path.iterdir()) == [".git", "a.py", "b.py"]


def test_finds_the_files_that_a_text_names(tmp_path):
    named = ["src/a.ts", "src/deep/b.ts", "src/c.ts", "src/small/d.ts", "src/e.ts", "src/f.ts"]
    write(tmp_path, dict.fromkeys([*named, "x/index.ts", "y/index.ts", "z/config.yaml"], ""))
    text = (
        "Edit src/a.ts, `deep/b.ts:12` and **c.ts**. Add `src/small/`, src/{e,f}.ts and gone.ts. "
        "Export from `index.ts`; read the user's config.yaml."
    )
    mentions = Mentions(Repository(tmp_path))
    assert mentions.files(text) == set(named) - {"src/small/d.ts"}
    assert mentions.files(text) | mentions.folders(text) == set(named)


def test_a_long_list_folds_into_the_folders_that_it_fills(tmp_path):
    filled = [f"src/export/f{n}.py" for n in range(20)]
    others = [f"src/other/f{n}.py" for n in range(100)]
    write(tmp_path, dict.fromkeys(filled + others, ""))
    repository = Repository(tmp_path)
    assert shortlist(repository, dict.fromkeys(filled[:3], 1), FOR_A_CHANGE) == filled[:3]
    assert shortlist(repository, dict.fromkeys([*filled, others[0]], 1), FOR_A_CHANGE) == [
        "src/export/",
        others[0],
    ]
    scattered = shortlist(repository, {path: n for n, path in enumerate(others[:20])}, FOR_A_CHANGE)
    assert set(scattered) == set(others[20 - FOR_A_CHANGE.longest : 20])
