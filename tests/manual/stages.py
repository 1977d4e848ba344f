"""The project that each page's examples take for granted."""

from openpyxl import Workbook

from hub import Hub
from hub.setup.init import init, init_workspace
from tests.changes import change, spec
from tests.projects import commit, git, write

ADR = """\
# 1. Record decisions

Date: 2026-03-01

## Status

Accepted

## Decision

We write each decision down.
"""


def record(project, *events):
    Hub.open(project).dispatch([{"trigger": trigger, **keys} for trigger, keys in events])


def bare_repository(project):
    commit(project, "Start", {"src/export.py": "", "src/search.py": ""})


def new_hub(project):
    bare_repository(project)
    init(str(project), None)


def product(project):
    new_hub(project)
    write(project, {"doc/adr/0001-record-decisions.md": ADR})
    write(project, {"package.json": '{"dependencies": {"drizzle-orm": "^0.30.0"}}'})
    record(
        project,
        ("feature", {"title": "CSV export", "code": ["src/export.py"]}),
        ("milestone", {"title": "v1"}),
    )
    commit(project, "Add the hub")


def workspace(folder, *names):
    for name in names:
        (folder / name).mkdir(parents=True)
        new_hub(folder / name)


def for_commands(project):
    product(project)
    spec(project, "csv-export", "CSV download")
    change(project, "add-csv-export", {"csv-export": ""})
    slow = {"text": "It is slow. Call 555 0100 7731.", "name": "2027-01-15-export-is-slow"}
    record(
        project,
        ("feature", {"title": "CSV download"}),
        ("feature", {"title": "Old importer"}),
        ("feedback", slow),
        ("risk", {"title": "Large exports time out"}),
        ("decision", {"title": "Store data in SQLite"}),
        ("decision", {"title": "Stream exports", "status": "accepted"}),
    )


def for_code(project):
    product(project)
    git(project, "tag", "v1.2")
    commit(project, "Quote fields", {"src/export.py": "QUOTE = True"})
    git(project, "tag", "v1.3")
    git(project, "switch", "--create", "csv-export")
    commit(project, "Stream rows", {"src/export.py": "STREAM = True"})


def for_intake(project):
    product(project)
    write(project, {"reviews.csv": "review\nToo slow.\n", "docs/inbox/mail.txt": "It crashes."})
    survey = Workbook()
    survey.active.append(["Q1", "What could be better?"])
    survey.active.append([6, "The export is slow."])
    survey.save(project / "survey.xlsx")


def for_lint(project):
    product(project)
    write(project.parent, {"notes/index.md": "[[plan]]", "notes/plan.md": "# Plan"})


def for_moving(project):
    product(project)
    workspace(project.parent, "shop", "blog")
    init_workspace(str(project.parent), None)


def for_search(project):
    product(project)
    sqlite = {"title": "Store notes in SQLite", "date": "2026-06-02", "status": "accepted"}
    browser = {"title": "Use IndexedDB", "supersedes": [sqlite["title"]], "status": "accepted"}
    bug = {"text": "The export drops the last row.", "date": "2026-11-02", "status": "fixed"}
    record(
        project,
        ("decision", sqlite | {"choice": "We keep every note in one SQLite file per account."}),
        ("decision", browser | {"choice": "IndexedDB, since we now run in the browser"}),
        ("bug", bug),
    )


def for_understanding(project):
    product(project)
    endings = ["", " again", " every day", " for us", " at night", " too"]
    slow = [f"Export times out on large accounts{ending}." for ending in endings]
    wishes = ["We need a Gantt chart.", "A Gantt chart would help."]
    record(
        project,
        *(("feedback", {"text": text, "features": ["csv-export"]}) for text in slow),
        *(("feedback", {"text": text, "date": "2026-06-01"}) for text in wishes),
    )


STAGES = {
    "README.md": bare_repository,
    "docs/concepts.md": new_hub,
    "docs/scripting.md": new_hub,
    "docs/code.md": for_code,
    "docs/intake.md": for_intake,
    "docs/lint.md": for_lint,
    "docs/moving.md": for_moving,
    "docs/search.md": for_search,
    "docs/understanding.md": for_understanding,
    "docs/workspace.md": lambda project: workspace(project.parent / "work", "api", "web"),
}
