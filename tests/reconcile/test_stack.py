import json

import pytest

from hub.codebase.versions import agree
from hub.text.technologies import in_use
from tests.files import by_hand, document

STACK = "brain/stack.md"


@pytest.fixture
def depend(project):
    def write(tools=None, **dependencies):
        manifest = {"name": "shop", "dependencies": dependencies, "devDependencies": tools or {}}
        (project / "package.json").write_text(json.dumps(manifest))

    return write


@pytest.fixture
def found(run):
    return lambda rule: [f for f in run("lint", "--json")["findings"] if f["rule"] == rule]


@pytest.mark.parametrize(
    ("locked", "declared", "agrees"),
    [
        ("18", "^18.2.0", True),
        ("18.x", "19.0.0", False),
        ("18.3.1", "^18.2.0", True),
        ("18.2.0", "^18.3.0", False),
        ("0.30", "^0.31.2", False),
        ("2.0", "==2.0.0", True),
        ("2.31.0", "==2.32.0", False),
        ("1.9", ">=1.10,<2", False),
        ("1.4", "~=1.2", True),
        ("7.1", "~> 6.1", False),
        (">=0.4.0", ">=0.3", False),
        (">=0.4.0", "==0.5.1", True),
        ("15+/16+", "^16.0.1", True),
        ("15+", "14.2.0", False),
        ("1.5", "1.2 - 2.0", True),
        ("3", "^2 || ^3", True),
        ("v1.9.1", "v1.9.1+incompatible", True),
        ("5.0.0-rc.1", "5.0.0-rc.1", True),
        ("latest", "1.0", True),
        ("2.0", "workspace:*", True),
    ],
)
def test_versions_agree_by_meaning(locked, declared, agrees):
    assert agree(locked, declared) is agrees


def test_refresh_makes_the_page_and_then_follows_the_manifest(do, docs, depend, found):
    depend(react="^18.2.0", zod=">=3 || ^4", lodash="4.17.21", tools={"vitest": "1.0.0"})
    do("refresh", what="stack")
    do("stack", package="zod", replaces=["yup"])
    assert found("stack-drift") == []
    assert not do("refresh", what="stack").changed
    depend(react="^18.3.0", zod=">=3 || ^4", hono="4.0.0")
    assert [f["target"] for f in found("stack-drift")] == ["react", "lodash"]
    assert "package.json asks for ^18.3.0" in do("refresh", what="stack").notes[0]
    assert document(docs, STACK).section("Locked versions").split("\n")[2:] == [
        "| react | ^18.3.0 |  | package.json |",
        r"| zod | >=3 \|\| ^4 | yup | package.json |",
        "| hono | 4.0.0 |  | package.json |",
    ]
    assert found("stack-drift") == []


def test_a_table_written_by_hand_keeps_its_shape(do, docs, depend, found):
    table = (
        "|Tool|Locked version|Replaces|\n|:--|--|--|\n|**Next.js**|14|Remix (too new)|\n"
        "|uv|latest|pip, venv|\n|`vitest`|1.x|jest|\n\nMy words."
    )
    file = by_hand(docs, STACK, "stack", "current", table, last_refreshed="2027-01-10")
    file.write_bytes(file.read_bytes().replace(b"\n", b"\r\n"))
    depend(next="15.1.0", tools={"vitest": "^1.2.0", "jest": "29.0.0"})
    assert [(f["line"], f["message"]) for f in found("stack-drift")] == [
        (13, "Next.js is locked at 14, but package.json asks for 15.1.0"),
        (15, "vitest replaces jest, but package.json depends on jest"),
    ]
    do("refresh", what="stack")
    assert table.replace("|14|", "| 15.1.0 |").replace("\n", "\r\n") in file.read_bytes().decode()
    assert len(found("stack-drift")) == 1


def test_a_broken_manifest_empties_nothing(do, docs, project, depend):
    depend(react="18.2.0")
    do("refresh", what="stack")
    (project / "package.json").write_text("{ <<<<<<<")
    do("refresh", what="stack")
    assert "| react |" in document(docs, STACK).text


@pytest.mark.parametrize(
    ("sentence", "names"),
    [
        ("Orders are stored in Postgres.", ["PostgreSQL"]),
        ("The database is MySQL 8.", ["MySQL"]),
        ("We migrated from MySQL to PostgreSQL.", ["PostgreSQL"]),
        ("Use SQLite instead of MySQL.", ["SQLite"]),
        ("It runs on Hetzner, with a MariaDB database.", ["Hetzner", "MariaDB"]),
        ("We do not use MySQL.", []),
        ("We used to run on Heroku.", []),
        ("Tests use SQLite.", []),
        ("Should we move to Postgres?", []),
        ("The importer reads MySQL dumps.", []),
        ("Images are stored in AWS S3.", []),
        ("See mysql-notes for what we use.", []),
    ],
)
def test_only_a_plain_statement_says_what_is_in_use(sentence, names):
    assert [technology.name for technology in in_use(sentence)] == names


def test_rival_facts_on_live_pages(do, docs, found):
    note = ("wiki/notes/backups.md", "note", "current", "Nightly.\n\nWe keep orders in MySQL.")
    by_hand(docs, *note)
    do("feedback", text="We use MariaDB at my company, and your app is slow.")
    do("decision", title="Use SQLite")
    do("save", title="Storage", approach="Store it in MongoDB", status="failed")
    do("save", title="Storage", approach="Store it in files", status="done")
    assert found("conflicting-facts") == []
    keys = {"context": "We run on MySQL.", "alternatives": ["MySQL"], "status": "accepted"}
    decision = do("decision", title="Postgres", **keys).page
    (finding,) = found("conflicting-facts")
    assert (finding["path"], finding["line"], finding["target"]) == (note[0], 11, decision.path)
    by_hand(docs, *note, allow_conflict=["host"])
    assert len(found("conflicting-facts")) == 1
    by_hand(docs, *note, allow_conflict=["relational-db"])
    assert found("conflicting-facts") == []


def test_a_test_oracle_and_a_flaw_in_a_database_say_nothing_of_what_is_in_use():
    assert in_use("Existing reimpl is the oracle: run both") == []
    assert in_use("We use it to find CVE-2024-7592 in SQLite") == []
    assert [one.name for one in in_use("Orders are stored in Oracle")] == ["Oracle Database"]
