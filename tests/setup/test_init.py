import pytest

from hub import Hub
from tests.files import contents, document
from tests.projects import git, write


def test_a_new_hub_is_whole_and_clean(project, run):
    write(project, {"package.json": '{"name": "shop", "dependencies": {"react": "19"}}'})
    write(project, {"src/app.ts": "", "node_modules/x/a.js": "", "dist/app.js": ""})
    run("init")
    components = document(project / "docs", "brain/architecture.md").view("components")
    assert "`src/`" in components
    assert "react" in components
    assert "node_modules" not in components
    assert "dist" not in components
    assert (project / "docs/wiki/features").is_dir()
    assert "docs/SCHEMA.md" in (project / "AGENTS.md").read_text()
    assert not (project / "CLAUDE.md").exists()
    assert run("lint", "--json") == {"checked": 1, "findings": []}


def test_git_ignores_the_cache_and_knows_raw_files_and_logs(project, run):
    git(project, "init")
    run("init")
    run("list")
    assert ".hub" not in git(project, "status", "--porcelain", "--untracked-files")
    assert git(project, "check-attr", "text", "docs/raw/a/b.txt").endswith("unset")
    assert git(project, "check-attr", "merge", "docs/wiki/log.md").endswith("union")


def test_a_second_run_restores_only_what_is_missing(project, docs, run, do):
    do("feature", title="Export")
    with (docs / "SCHEMA.md").open("a") as guide:
        guide.write("\nOur own rule.\n")
    before = contents(project)
    assert "No updates needed" in run("init")
    (docs / "index.md").unlink()
    assert run("init", "--json")["changed"] == [{"path": "docs/index.md", "action": "created"}]
    assert contents(project) == before


def test_files_that_are_there_keep_their_bytes(project, run):
    theirs = {"docs/guide.md": "[[nowhere]]", "docs/.gitattributes": "*.png binary"}
    write(project, theirs | {"CLAUDE.md": "# Ours\r\n"})
    run("init")
    assert (project / "docs/guide.md").read_text() == "[[nowhere]]"
    assert (project / "docs/.gitattributes").read_text().startswith("*.png binary\n")
    assert (
        (project / "CLAUDE.md").read_bytes().startswith(b"# Ours\r\n\r\n<!-- hub:pointer -->\r\n")
    )
    assert run("lint", "--json")["findings"] == []


@pytest.mark.parametrize(
    ("file", "reason"),
    [
        ("mkdocs.yml", "MkDocs"),
        ("docs/conf.py", "Sphinx"),
        ("docs/source/conf.py", "Sphinx"),
        ("website/docusaurus.config.ts", "Docusaurus"),
        ("docs/_config.yml", "Jekyll"),
        ("docs/index.md", "its own index"),
        ("docs/SCHEMA.md", "already in use"),
    ],
)
def test_a_published_or_occupied_docs_folder_is_left_alone(project, run, file, reason):
    write(project, {file: "theirs"})
    assert reason in run("init")
    assert (project / ".hub-path").read_text() == "hub-docs\n"
    assert Hub.open(project).path.name == "hub-docs"
    assert not (project / "docs/wiki").exists()
    assert "No updates needed" in run("init")


def test_the_hub_is_found_from_below_by_flag_and_by_variable(project, run, monkeypatch, tmp_path):
    run("init", "--dir", "team/knowledge")
    (project / "src").mkdir()
    monkeypatch.chdir(project / "src")
    assert len(run("list", "--json")["pages"]) == 1
    monkeypatch.chdir(tmp_path)
    assert "hub init" in run("list", code=2)
    assert len(run("-C", str(project), "list", "--json")["pages"]) == 1
    monkeypatch.setenv("HUB_DIR", str(project / "team/knowledge"))
    assert len(run("list", "--json")["pages"]) == 1


def test_a_second_hub_in_one_project_is_refused(docs, run):
    assert "already has a hub" in run("init", "--dir", "other", code=2)


def test_a_dry_run_leaves_no_trace(project, run):
    assert "+++ b/docs/SCHEMA.md" in run("init", "--dry-run")
    assert list(project.iterdir()) == []
