import pytest

from hub.setup.scan import proposals
from tests.exchange.samples import write
from tests.files import contents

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


def test_openspecs_specs_are_left_to_archive_and_a_guide_on_specs_is_none(project, run):
    guide = "# Writing good specs\n\nBe brief.\n"
    write(project, {"openspec/specs/cart/spec.md": "# Cart\n", "docs/writing-specs.md": guide})
    result = run("init", "--scan", "--json")
    assert (result["proposed"], "hub archive --all" in result["notes"][-1]) == ([], True)


def test_code_is_not_a_features_description(tmp_path):
    code = "````sh\nshop init\n\nshop refund 12\n````"
    write(tmp_path, {"README.md": f"# Shop\n\n## Refunds\n\n{code}\n\nMoney goes back.\n"})
    assert [(p.title, p.text) for p in proposals(tmp_path)] == [("Refunds", "Money goes back.")]
