"""A name that was released stays, and a new one is added on purpose."""

from pathlib import Path

import pytest

from tests.changes import change, delta
from tests.manual import stages
from tests.promises import surface

RECORD = Path(__file__).with_name("surface.txt")
DESIGN = "## Decisions\n\n### Stream rows\n\nMemory stays flat.\n"
# In this order, each finds something for every list that it prints.
CALLS = [
    "bug --text 'Export hangs.' --feature csv-export",
    "ingest --text 'The export hangs and crashes.'",
    "feedback reviews.csv --feature csv-export",
    "handoff --next Stream",
    "handoff --next Test",
    "rule 'Never use Prisma'",
    "ask 'stream exports'",
    "archive add-csv-export --dry-run",
    "audit",
    "refresh risks",
    "stack drizzle-orm --version 0.1",
    "refresh stack",
    "import doc/adr",
    "export",
    "site public",
    "init --scan",
    "changes",
    "context",
    "doctor",
    "graph",
    "lint --fix",
    "list",
    "log",
    "recall Prisma",
    "resume",
    "review",
    "search export",
    "show csv-export",
    "show v1",
    "themes",
    "triage",
    "why src/export.py",
]


@pytest.fixture
def today(project, run):
    stages.for_commands(project)
    change(project, "add-csv-export", {"csv-export": delta(added=["Rows"])}, design=DESIGN)
    stages.record(
        project,
        ("risk", {"title": "Rows get lost", "features": ["csv-export"], "review_by": "2027-01-01"}),
        ("feature", {"title": "Fax", "code": ["src/fax.py"]}),
        ("milestone", {"title": "v1", "features": ["csv-export"]}),
    )
    reviews = [f"Export times out on large accounts {end}." for end in ("again", "daily", "too")]
    (project / "reviews.csv").write_text("\n".join(["review", *reviews]))
    declared = [*surface.commands(), *surface.events(), *surface.python(), *surface.settings()]
    failure = surface.json_keys(run, "show nothing", code=2)
    return {*declared, *failure, *(pair for call in CALLS for pair in surface.json_keys(run, call))}


def test_the_surface_is_the_one_on_record(today):
    lines = (line.partition(": ") for line in RECORD.read_text("utf-8").splitlines())
    recorded = {(subject, name) for subject, _, names in lines for name in names.split()}
    assert sorted(recorded - today) == [], "These were released, so they must keep working."
    assert sorted(today - recorded) == [], f"These will be promised. Add them to {RECORD.name}."
