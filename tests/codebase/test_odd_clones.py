"""Clones that are partial, shallow, sparse or someone else's, and names in either Unicode form."""

import unicodedata

import pytest

from hub import Hub
from tests.projects import commit, git

LONG = "".join(f"line_{n} = {n}\n" for n in range(30))
GUIDE = "Faxes go through `src/fax.py`. Sheets use `save_sheet`. See `lib/util.py::tidy_up`.\n"


@pytest.fixture
def origin(tmp_path_factory):
    origin = tmp_path_factory.mktemp("origin")
    code = {"src/fax.py": "fax", "src/sheet.py": f"def save_sheet(): ...\n{LONG}"}
    code |= {"lib/util.py": "def tidy_up(): ...\n", "src/same.py": "same = 1\n"}
    commit(origin, "Start", code | {"AGENTS.md": GUIDE})
    commit(origin, "Say more", {"AGENTS.md": f"{GUIDE}\nBe brief.\n"})
    git(origin, "mv", "src/same.py", "src/moved.py")
    commit(origin, "Tidy", {"src/fax.py": None, "src/sheet.py": None, "src/table.py": LONG})
    git(origin, "config", "uploadpack.allowFilter", "true")
    return origin


@pytest.fixture
def clone(origin, project):
    return lambda *options: git(project, "clone", *options, origin.as_uri(), ".")


def targets(result):
    return [finding["target"] for finding in result["findings"]]


def test_a_whole_clone_has_no_caveat(clone, run):
    clone()
    result = run("audit", "--json")
    assert targets(result) == ["src/fax.py", "save_sheet"]
    assert "This clone" not in " ".join(result["notes"])


def test_a_partial_clone_finds_paths_and_says_what_it_lacks(clone, project, run):
    clone("--filter=blob:none")
    packs = sorted((project / ".git/objects/pack").iterdir())
    result = run("audit", "--json")
    assert targets(result) == ["src/fax.py"]
    assert "This clone is partial" in result["notes"][-1]
    assert sorted((project / ".git/objects/pack").iterdir()) == packs, "it fetched"
    run("init")
    run("feature", "Same", "--code", "src/same.py")
    assert "has moved to `src/moved.py`" in run("audit")


def test_a_shallow_clone_gives_no_all_clear(clone, run):
    clone("--depth=1")
    said = run("audit")
    assert "This clone is shallow: it has 1 commit" in said
    assert "git fetch --unshallow" in said
    assert "no name in them" not in said


def test_files_outside_a_sparse_checkout_exist(clone, project, run):
    clone()
    git(project, "sparse-checkout", "set", "src", "docs")
    assert not (project / "lib").exists()
    run("init")
    run(
        "feature", "Tidying", "--status=shipped", "--code", "lib/util.py::tidy_up", "--code", "lib/"
    )
    assert targets(run("audit", "--json")) == ["src/fax.py", "save_sheet"]
    assert "missing-source" not in {f.rule for f in Hub.open(project).lint().findings}


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        (["audit"], 0),
        (["doctor"], 1),
        (["install", "git"], 2),
        (["implement", "main"], 2),
        (["archive", "main"], 2),
        (["review"], 2),
    ],
)
def test_passes_on_why_git_refuses(clone, run, monkeypatch, arguments, code):
    clone()
    run("init")
    monkeypatch.setenv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")
    said = run(*arguments, code=code)
    assert "safe.directory" in said
    assert "git init" not in said


def test_passes_on_why_git_cannot_read_the_history(project, run):
    first = commit(project, "Start", {"a.py": "a"})
    run("init")
    commit(project, "Adopt")
    lost = project / ".git/objects" / first[:2] / first[2:]
    lost.chmod(0o600)
    lost.unlink()
    assert first in run("audit")
    assert first in run("implement", "main", code=2)


def test_passes_it_on_with_no_hub_too(clone, run, monkeypatch):
    clone()
    monkeypatch.setenv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")
    assert "safe.directory" in run("audit", code=2)


@pytest.mark.parametrize(("stored", "typed"), [("NFD", "NFC"), ("NFC", "NFD")])
def test_a_name_matches_in_either_unicode_form(project, run, stored, typed):
    file = unicodedata.normalize(stored, "src/café/menü.py")
    entry = unicodedata.normalize(typed, file)
    commit(project, "Start", {file: "def serve(): ...\n"})
    run("init")
    folder = entry.rpartition("/")[0]
    run(
        "feature",
        "Menu",
        "--status=shipped",
        *(f"--code={e}" for e in (f"{entry}::serve", folder, f"{folder}/*.py")),
    )
    commit(project, "Adopt")
    assert targets(run("audit", "--json")) == []
    assert "menu" in run("why", file)
    commit(project, "Rename", {file: None, "src/menu.py": "def serve(): ...\n"})
    assert "has moved to `src/menu.py::serve`" in run("audit")
