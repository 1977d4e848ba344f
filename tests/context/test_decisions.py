"""The context says what the product is, and states the accepted decisions."""

import pytest

from hub.context.sections import size
from tests.projects import write


def accepted(title, **keys):
    return {"trigger": "decision", "title": title, "status": "accepted", **keys}


def lines(hub):
    return hub.context().partition("## Accepted decisions")[2].partition("\n\n")[0].split("\n")[1:]


def test_a_decision_is_stated_once_and_before_the_logs(hub):
    keys = {"choice": "Use SQLite.", "why": "No server", "alternatives": ["Postgres: too heavy"]}
    hub.dispatch([accepted("Storage", name="db", **keys), accepted("Use uv", choice="Use uv.")])
    assert sorted(lines(hub)) == [
        '- "Storage": "Use SQLite." [[db]] Rejected: "Postgres" Why: "No server"',
        '- "Use uv" [[2027-01-15-use-uv]]',
    ]
    context = hub.context()
    assert context.count("[[db]]") == 1
    assert context.index("Storage") < context.index("## Recent brain log")


def test_fifteen_long_decisions_are_all_stated(hub):
    keys = {"choice": "Keep every row in one table, and never split it. " * 9, "why": "So. " * 50}
    hub.dispatch([accepted(f"The choice that has the number {n}", **keys) for n in range(15)])
    assert len(lines(hub)) == 15
    assert all("in one table" in line for line in lines(hub))


def test_those_that_bind_most_widely_are_kept(hub, do):
    for name in "ab":
        do("feature", title=name)
    hub.dispatch(
        [
            accepted("Everywhere", date="2020-01-01"),
            accepted("Two features", features=["a", "b"], date="2021-01-01"),
            *(accepted(f"Narrow {n} {'word ' * 15}", features=["a"]) for n in range(90)),
        ]
    )
    first, second, *narrow, last = lines(hub)
    assert (first, second) == ('- "Everywhere"', '- "Two features"')
    assert last.startswith(f"- {90 - len(narrow)} more left out")
    assert size(hub.context()) < 8000


BADGES = '<picture><img src="a.svg"></picture>\n\n[![CI for it all](b.svg)](https://c.example)\n\n'
MANIFEST = '[project]\nname = "shop"\ndescription = "{}"\n'


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (
            {"README.md": f"{BADGES}# Shop\n\n> See our offer!\n\nSells **hats** to you. A. B."},
            'README.md: "Sells hats to you. A."',
        ),
        (
            {
                "README.md": "Try our cloud for free.",
                "pyproject.toml": MANIFEST.format("A shop for hats"),
            },
            'pyproject.toml: "A shop for hats"',
        ),
        (
            {
                "readme.md": "# Shop\n\nWe are hiring this year.\n\nShop is a store for hats.",
                "pyproject.toml": MANIFEST.format("The root of a monorepo"),
            },
            'readme.md: "Shop is a store for hats."',
        ),
        (
            {"README.md": "# Shop", "pyproject.toml": MANIFEST.format("Add your description here")},
            "",
        ),
    ],
)
def test_the_product_is_described_in_its_own_words(files, expected, project, hub):
    assert "The product" not in hub.context()
    write(project, files)
    assert hub.context().partition("The product, from ")[2].partition("\n")[0] == expected
