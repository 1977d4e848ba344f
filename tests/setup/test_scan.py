import pytest

from hub.codebase.documents import list_documents
from hub.codebase.repository import Repository
from hub.setup import proposals as module
from tests.exchange.samples import write
from tests.files import contents
from tests.projects import commit, git

README = """# Shop

## ✨ Features

- 🛒 **Cart**: keeps items between visits, in `src/cart.py`.
- Gift cards - can be bought and redeemed
- [ ] Export orders as CSV, for accountants
  - with [[tax]] too

## Installation

- pip install shop

## Roadmap

### Subscriptions

Monthly boxes.
"""


def proposals(project):
    return module.proposals(Repository(project), list_documents(project), [])


def test_features_are_proposed_once_and_marked(docs, project, run, do):
    design = "# Design: Refunds\n\nStatus: draft\n\nMoney goes back the way that it came.\n"
    guide = "# Deploying\n\nRun the script.\n"
    files = {"src/cart.py": "", "docs/design/refunds.md": design, "docs/deploying.md": guide}
    write(project, files | {"README.md": README})
    do("feature", title="Gift cards", text="Ours.")
    run("init", "--scan")
    pages = {page["title"]: page for page in run("list", "--type", "feature", "--json")["pages"]}
    assert {
        title: (page["status"], page["meta"].get("trust")) for title, page in pages.items()
    } == {
        "Cart": ("shipped", "inferred"),
        "Gift cards": ("planned", None),
        "Export orders as CSV": ("planned", "inferred"),
        "Subscriptions": ("planned", "inferred"),
        "Refunds": ("planned", "inferred"),
    }
    assert pages["Cart"]["meta"]["code"] == ["src/cart.py"]
    assert "Money goes back" in (docs / pages["Refunds"]["path"]).read_text("utf-8")
    assert "broken-link" not in run("lint")
    before = contents(docs)
    run("init", "--scan")
    assert contents(docs) == before


@pytest.mark.parametrize(
    ("readme", "titles"),
    [
        (
            "# A\n\n## Usage\n\nRun it.\n\n## Offline mode\n\nIt works on a train.\n",
            ["Offline mode"],
        ),
        ("# A\n\n## Features\n\n| Name | What |\n|---|---|\n| Sync | Both ways |\n", ["Sync"]),
        ("# A\n\n**Feature overview:**\n- Tags\n- Sync\n\n**Demo:** here\n", ["Tags", "Sync"]),
        ("# A\n\n## Features\n\n- Tags\n\n**More:**\n- Sync\n", ["Tags", "Sync"]),
        ("# A\n\n## Updating A\n\nUpgrade the package.\n", []),
        ("# A\n\nA tool.\n\n## Licence\n\nMIT\n", []),
    ],
)
def test_other_shapes_of_readme(readme, titles, project):
    assert [found.title for found in proposals(write(project, {"README.md": readme}))] == titles


def test_where_there_is_code_a_section_needs_some_named_after_it(project):
    readme = "# A\n\n## Offline mode\n\nIt works on a train.\n\n## Our mascot\n\nAn otter.\n"
    write(project, {"README.md": readme, "src/offline.py": ""})
    assert [found.title for found in proposals(project)] == ["Offline mode"]


def test_a_dry_run_names_the_features_before_there_is_a_hub(project, run):
    write(project, {"README.md": README})
    assert "Cart" in run("init", "--scan", "--dry-run", "--json")["proposed"]
    assert list(contents(project)) == ["README.md"]


def test_where_there_are_specs_they_are_the_features(project, run):
    spec = "## Purpose\nTBD\n## Requirements\n### Requirement: A\nIt SHALL add up. Twice.\n"
    files = {"openspec/specs/checkout/spec.md": spec, "src/checkout/pay.py": "", "src/cart.py": ""}
    write(project, files | {"README.md": README})
    assert run("init", "--scan", "--dry-run", "--json")["proposed"] == ["Checkout"]
    assert run("init", "--scan", "--json")["proposed"] == ["Checkout"]
    (page,) = run("list", "--type", "feature", "--json")["pages"]
    assert page["meta"]["summary"] == "It SHALL add up."
    assert page["meta"]["code"] == ["src/checkout/pay.py"]
    assert run("init", "--scan", "--json")["changed"] == []


def test_code_is_not_a_features_description(tmp_path):
    code = "````sh\nshop init\n\nshop refund 12\n````"
    write(tmp_path, {"README.md": f"# Shop\n\n## Refunds\n\n{code}\n\nMoney goes back.\n"})
    assert [(p.title, p.text) for p in proposals(tmp_path)] == [("Refunds", "Money goes back.")]


def features(run):
    return {page["title"]: page for page in run("list", "--type", "feature", "--json")["pages"]}


def test_one_page_a_thing_with_its_code_and_its_document(project, run):
    listed = (
        "# N\n\n## Features\n\n- Tag explorer: browse them\n- Map: [see](https://n.io/graph/)\n"
    )
    files = {
        "README.md": listed,
        "docs/features/tags.md": "# Tags\n\nTags sort your notes. Add any.\n",
        "docs/features/graph.md": "---\ntitle: Graph\n---\n\n## Use\n\nIt draws your links.\n",
        "docs/cli.md": "# CLI\n\nIt runs in a shell.\n",
        "docs/cli/search.md": "# Search\n\nIt finds a note.\n",
        "docs/team.md": "# Our team\n\nWe are four people.\n",
        "src/tags/index.ts": "",
        "src/canvas.ts": "",
        "src/graph.test.ts": "import { draw } from './canvas'",
        "test/graph.spec.ts": "import { draw } from '../src/canvas'",
        "cli/search.ts": "",
    }
    write(project, files)
    run("init", "--scan")
    pages = features(run)
    assert {title: page["meta"]["code"] for title, page in pages.items()} == {
        "Tags": ["src/tags/index.ts"],
        "Graph": ["src/canvas.ts"],
        "CLI": ["cli/search.ts"],
    }
    assert pages["Tags"]["meta"]["summary"] == "Tags sort your notes."
    assert "(../../features/tags.md)" in (project / "docs" / pages["Tags"]["path"]).read_text()
    assert run("lint", "--json")["findings"] == []

    run("rename", "tags", "labels")
    assert run("init", "--scan", "--json")["proposed"] == []


def test_code_that_changes_with_a_document_is_its_features(project, run):
    git(project, "init")
    write(project, {"src/other.py": ""})
    commit(project, "Work")
    for text in ("One", "Two"):
        page = f"# Footnotes\n\nThey sit below the text.\n\n{text}\n"
        write(project, {"docs/features/footnotes.md": page, "src/parser.py": text})
        commit(project, "Work")
    run("init", "--scan")
    assert features(run)["Footnotes"]["meta"]["code"] == ["src/parser.py"]


@pytest.mark.parametrize(
    ("files", "commands"),
    [
        ({}, ['hub feature "Its name"']),
        ({"README.md": README, "CLAUDE.md": ""}, ["hub init --scan", "hub install claude"]),
        ({"README.md": README, "openspec/specs/cart/spec.md": ""}, ["hub archive --all"]),
        ({"memory-bank/progress.md": ""}, ["hub init --scan", "hub import memory-bank"]),
        ({"adr/1-a.md": "# A", "adr/2-b.md": "# B"}, ["hub init --scan", "hub import adr"]),
    ],
)
def test_init_ends_with_the_commands_that_suit_the_project(project, run, files, commands):
    write(project, files)
    steps = run("init").partition("Next:\n")[2].splitlines()
    assert [step.partition("#")[0].strip() for step in steps] == commands
