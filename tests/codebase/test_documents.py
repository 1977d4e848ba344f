import pytest

from hub.codebase.documents import kind_of, list_documents
from tests.projects import commit, write


def listed(project, *arguments):
    return [document.path for document in list_documents(project, *arguments)]


@pytest.mark.parametrize(
    ("path", "kind"),
    [
        ("AGENTS.md", "agent"),
        (".claude/rules/testing.md", "agent"),
        (".github/copilot-instructions.md", "agent"),
        (".claude/skills/react/AGENTS.md", "skill"),
        (".github/CONTRIBUTING.md", "contributing"),
        ("packages/cli/CHANGELOG.md", "changelog"),
        ("README.zh-CN.md", "readme"),
        ("docs/adr/0001-use-sqlite.md", "decision"),
        ("openspec/changes/add-export/proposal.md", "proposal"),
        ("openspec/changes/add-export/design.md", "design"),
        ("openspec/changes/add-export/tasks.md", "tasks"),
        ("openspec/specs/frontend-architecture/spec.md", "spec"),
        ("openspec/specs/skills/spec.md", "spec"),
        ("docs/skills/install.md", "guide"),
        ("docs/features/history.md", "guide"),
    ],
)
def test_kinds(path, kind):
    assert kind_of(path) == kind


def test_only_the_projects_own_tracked_prose_counts(project):
    own = [
        *(".archgate/adrs/one.md", ".cursorrules", "README", "docs/build/linux.rst"),
        *("docs/guide.mdx", "docs/notes.txt", "tests/e2e/README.md"),
    ]
    others = [
        *("LICENSE.md", "app.py", "requirements.txt", "docs/requirements.txt", "dist/README.md"),
        *("vendor/lib/README.md", "web/node_modules/a/README.md", "docs/generated/api.md"),
        *("docs/_build/guide.txt", "src/test-data/README.md", "tests/sample.md", "docs/cli/run.md"),
        "ignored.md",
    ]
    rules = {".gitattributes": "docs/cli/* linguist-generated\n", ".gitignore": "ignored.md\n"}
    commit(project, "Start", dict.fromkeys(own + others, "Text.") | rules)
    write(project, {"untracked.md": "Text."})
    assert listed(project) == own


def test_globs_add_and_take_away_in_order(project):
    commit(project, "Start", dict.fromkeys(["a.md", "old/b.md", "old/c.md", "d.org"], "Text."))
    assert listed(project, ["*.org", "!old", "old/c.md"]) == ["a.md", "d.org", "old/c.md"]
    assert listed(project, []) == []


def test_with_no_git_the_files_on_disk_count(project):
    files = ["README.md", ".claude/rules/a.md", ".venv/README.md", "docs/wiki/page.md"]
    write(project, dict.fromkeys(files, "Text."))
    assert listed(project, None, ["docs/wiki"]) == [".claude/rules/a.md", "README.md"]


def test_a_translation_knows_its_original(project):
    originals = {
        "README.zh-CN.md": "README.md",
        "README_ja.md": "README.md",
        "docs/pt-br/use.md": "docs/use.md",
        "site/fr/use.md": "site/en/use.md",
        "docs/why-no.md": "docs/why-no.md",
    }
    originals |= {path: path for path in originals.values()}
    write(project, dict.fromkeys(originals, "Text."))
    assert {found.path: found.original for found in list_documents(project)} == originals
