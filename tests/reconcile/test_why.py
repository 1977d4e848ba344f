import pytest

from tests.files import by_hand, document
from tests.projects import commit, git, write


@pytest.fixture
def known(project, docs, do):
    write(project, {"src/export/csv.py": "from src.util import quote", "src/util/quote.py": ""})
    do("feature", title="Files", code=["src/export/"])
    do("feature", title="Export", code=["src/export/csv.py::save"], text="Saves a table.")
    do("feature", title="Search", code=["lib/search.py"])
    do("decision", title="Stream rows", name="stream", features=["export"], status="accepted")
    do("decision", title="Use XML", features=["export"], status="rejected")
    do("risk", title="Leak", features=["files"])
    do("bug", text="It crashes.", name="crash", features=["export"])
    do("bug", text="It was slow.", features=["export"], status="fixed")
    by_hand(docs, "brain/rules/no-eval.md", "rule", "active", applies_to=["**/*.py"])
    by_hand(docs, "brain/rules/no-jquery.md", "rule", "active", applies_to=["web/"])


@pytest.mark.usefixtures("known")
def test_tells_what_is_known_of_a_file_from_any_folder(project, run, monkeypatch):
    monkeypatch.chdir(project / "src")
    for path in ("export/csv.py", "src/export/csv.py", str(project / "src/export/csv.py")):
        found = run("why", path, "--json")
        assert found.pop("path") == "src/export/csv.py"
        assert {key: [page["name"] for page in pages] for key, pages in found.items()} == {
            "features": ["export", "files"],
            "rules": ["no-eval"],
            "decisions": ["stream"],
            "bugs": ["crash"],
            "risks": ["leak"],
            "documents": [],
        }


@pytest.mark.usefixtures("known")
def test_a_folder_an_unclaimed_file_and_one_outside(run):
    assert {page["name"] for page in run("why", "src", "--json")["features"]} == {"export", "files"}
    assert "No feature claims src/util/quote.py" in run("why", "src/util/quote.py")
    assert "outside the project" in run("why", "../elsewhere.py", code=2)


@pytest.mark.usefixtures("known")
def test_the_architecture_shows_imports_features_and_unclaimed_code(docs, do):
    do("refresh", what="architecture")
    view = document(docs, "brain/architecture.md").view("components")
    assert "c_src_export --> c_src_util" in view
    assert "| `src/export/` | Python | [[export]], [[files]] |" in view
    assert "no feature claims:\n\n- `src/util/`" in view
    assert "Saves a table" not in view
    assert not do("refresh", what="architecture").changed


def test_a_vision_shows_what_gathered_since(do):
    do("feature", title="Export")
    do("vision", text="Own your data.", name="own", features=["export"], date="2027-01-10")
    for name, day in (("before", "2027-01-01"), ("after", "2027-01-12")):
        do("feedback", text=f"Said {name}.", name=name, features=["export"], date=day)
    assert do("refresh", what="own").details == {"features": ["export"], "feedback": ["after"]}


@pytest.mark.usefixtures("known")
def test_several_paths_each_get_the_object_of_one(hub, run):
    paths = ("src/export/csv.py", "lib/search.py")
    assert run("why", *paths, "--json") == {"paths": [run("why", p, "--json") for p in paths]}
    assert hub.why(*paths) == run("why", *paths, "--json")
    assert "\n# lib/search.py\nFeatures\n  [[search]]" in run("why", *paths)


def test_an_unclaimed_file_has_its_documents_decisions_and_commits(project, do, run):
    notes = "# Guide\n\nWe quote cells.\n\nSee `quote.py` first.\n\n## More\n\nSee unquote.py."
    commit(project, "Add quoting", {"src/quote.py": "a\n", "GUIDE.md": notes})
    commit(project, "Touch another file", {"src/unquote.py": "a\n"})
    commit(project, "Quote numbers", {"src/quote.py": "b\n"})
    git(project, "revert", "--no-edit", "HEAD")
    do("decision", title="Quote all", name="all", choice="In src/quote.py.", status="accepted")
    found = run("why", "src/quote.py", "--json")
    assert [page["name"] for page in found["decisions"]] == ["all"]
    guide, *commits = found["documents"]
    assert (guide["file"], guide["line"], guide["heading"]) == ("GUIDE.md", 5, "Guide")
    subjects = ['Revert "Quote numbers"', "Quote numbers", "Add quoting"]
    assert [one["passage"] for one in commits] == subjects
