import dataclasses

import pytest

from hub.lint import rule as registry
from hub.lint.rule import all_rules
from tests.files import by_hand, contents, replace_in
from tests.projects import write

PURPOSE = (
    "Customers can download every table as a spreadsheet file, choosing the columns, the "
    "date range "
    "and the separator, and large tables arrive by mail within a few minutes so that nobody has to "
    "keep a browser window open while waiting."
)
REWORDED = " ".join("thing" if n % 10 == 5 else word for n, word in enumerate(PURPOSE.split()))
SHUFFLED = " ".join(sorted(PURPOSE.split()))
EXPORT, V1, NOTE = "wiki/features/export.md", "brain/milestones/v1.md", "wiki/notes/n.md"
RISK, OLD, NEW = "brain/risks/r.md", "brain/decisions/old.md", "brain/decisions/new.md"


@pytest.fixture
def clean(docs, do, hub):
    do("feature", title="Export", text=PURPOSE)
    do("milestone", title="v1", target_date="2027-03-01", features=["export"])
    do(
        "decision",
        title="Use Rollup",
        name="rollup",
        alternatives=["Webpack: slow to start"],
        status="accepted",
    )
    do(
        "bug",
        text="Since last Tuesday it hangs.\n1. I clicked it yesterday",
        name="hang",
        features=["export"],
    )
    assert hub.lint().findings == []
    return docs


def page(path, type, status, body="", **values):
    return lambda docs: by_hand(docs, path, type, status, body, **values)


def note(body="", **values):
    return page(NOTE, "note", "current", body, features=["[[export]]"], **values)


def risk(body="", **values):
    return page(RISK, "risk", "open", body, **values)


def edit(path, old, new):
    return lambda docs: replace_in(docs / path, old, new)


def add(path, text):
    def append(docs):
        with (docs / path).open("a", encoding="utf-8") as file:
            file.write(f"\n{text}\n")

    return append


def both(*steps):
    return lambda docs: [step(docs) for step in steps]


SUPERSEDED = both(
    page(OLD, "decision", "superseded", superseded_by="[[new]]"),
    page(NEW, "decision", "accepted", "See [[old]].", supersedes=["[[old]]"]),
)
FAULTS = [
    ("unreadable", NOTE, lambda docs: (docs / NOTE).write_bytes(b"\0\1")),
    ("missing-field", EXPORT, edit(EXPORT, "status: planned\n", "")),
    ("invalid-status", EXPORT, edit(EXPORT, "status: planned", "status: soon")),
    ("invalid-field", RISK, risk(severity="huge")),
    ("invalid-field", RISK, risk(review_by="03/04/2027")),
    ("invalid-field", RISK, risk(lint_ignore=["orphans"])),
    ("broken-link", NOTE, note("[[gone]]")),
    ("broken-link", EXPORT, edit(EXPORT, "{v1:", "{v9:")),
    ("relative-link", NOTE, note("[it](../features/export.md)")),
    ("orphan", NOTE, page(NOTE, "note", "current", "[[export]]")),
    ("duplicate-truth", EXPORT, risk(PURPOSE.replace(", ", ",\n"))),
    ("duplicate-truth", EXPORT, risk(REWORDED)),
    ("duplicate-truth", V1, add(V1, "- [ ] Export")),
    ("duplicate-truth", V1, add(V1, "| Feature | State |\n| - | - |\n| [[export]] | done |")),
    ("duplicate-truth", RISK, risk(readiness={"v1": "ready"})),
    ("duplicate-truth", RISK, risk("[[export]] is blocked for v1.")),
    (
        "duplicate-truth",
        EXPORT,
        add(EXPORT, "We decided to queue all jobs in Redis instead of Kafka."),
    ),
    (
        "duplicate-truth",
        EXPORT,
        add(EXPORT, "## Decision\n\nAll jobs go through one shared queue."),
    ),
    ("duplicate-truth", "brain/architecture.md", add("brain/architecture.md", SHUFFLED)),
    ("wrong-layer", NOTE, page(NOTE, "risk", "open", created="2027-01-10")),
    ("duplicate-page", NOTE, page(NOTE, "feature", "planned", "# Exports")),
    (
        "duplicate-page",
        NOTE,
        page(NOTE, "feature", "planned", f"## What it should do\n\n{PURPOSE}"),
    ),
    ("contradiction", EXPORT, edit(EXPORT, "status: planned", "status: shipped")),
    ("contradiction", V1, edit(V1, "status: active", "status: done")),
    ("contradiction", NOTE, both(SUPERSEDED, note("As [[old]] says."))),
    ("contradiction", NEW, page(NEW, "decision", "accepted", "# Use Webpack")),
    ("contradiction", EXPORT, add(EXPORT, "**Status:** In progress")),
    ("contradiction", EXPORT, add(EXPORT, "This feature has shipped.")),
    ("contradiction", NOTE, note("This page is outdated.")),
    (
        "lineage",
        OLD,
        both(
            page(OLD, "decision", "accepted"), page(NEW, "decision", "accepted", supersedes="old")
        ),
    ),
    ("lineage", OLD, page(OLD, "decision", "superseded")),
    (
        "lineage",
        NEW,
        both(
            *(
                page(a, "decision", "accepted", supersedes=b)
                for a, b in ((OLD, "new"), (NEW, "old"))
            )
        ),
    ),
    ("stale", V1, edit(V1, "2027-03-01", "2027-01-14")),
    ("stale", RISK, risk(last_refreshed="2026-12-01")),
    ("stale", NOTE, note(review_by="2027-01-01")),
    ("stale", NOTE, note(last_updated="2026-07-01")),
    ("stale", NOTE, page(NOTE, "bug", "in-progress", features="export", last_updated="2026-12-01")),
    ("relative-date", NOTE, note("We met last\nTuesday.")),
    ("stale-view", EXPORT, edit(EXPORT, "<!-- hub:end risks -->", "")),
    ("unprocessed", "inbox/a.txt", lambda docs: write(docs, {"inbox/a.txt": "Hi"})),
    ("unprocessed", "raw/a.txt", lambda docs: write(docs, {"raw/a.txt": "Hi"})),
    ("log-format", "wiki/log.md", add("wiki/log.md", "## [2027-02-30] note | Never")),
    ("conflict-marker", NOTE, note("<<<<<<< HEAD\na\n=======\nb\n>>>>>>> other")),
    ("secret", NOTE, note("Use ghp_" + "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8")),
    ("too-long", NOTE, note("word " * 2100)),
    (
        "raw-modified",
        "wiki/bugs/hang.md",
        lambda docs: next(docs.glob("raw/bugs/*")).write_text("x"),
    ),
    ("raw-modified", "wiki/bugs/hang.md", lambda docs: next(docs.glob("raw/bugs/*")).unlink()),
    (
        "decision-edited",
        "brain/decisions/rollup.md",
        edit("brain/decisions/rollup.md", "Webpack", "Vite"),
    ),
]
INNOCENT = [
    risk(f"> {PURPOSE}"),
    risk(f'The feature says "{PURPOSE}"'),
    risk("It starts once [[export]] is ready."),
    add(V1, "- [ ] Book the launch party\n- [[export]] matters most"),
    add(EXPORT, "We chose Rollup for this, see [[rollup]]."),
    add(EXPORT, "This feature is planned. Its bugs are fixed quickly."),
    note('She said "last Tuesday". `tomorrow`\n\n> next week'),
    page(NOTE, "note", "current", "Staging resets at night.", kind="project"),
    note("It fails on the last week of a month."),
    note("```\n<<<<<<< HEAD\n```"),
    both(SUPERSEDED, note("[[old]] gave way to [[new]].")),
    page(NEW, "decision", "accepted", "# Use Vite instead of Webpack"),
    page(NEW, "decision", "proposed", "# Use Webpack", supersedes=["[[rollup]]"]),
    page(NOTE, "note", "current", "[[gone]]", lint_ignore=["orphan", "broken-link"]),
    both(note("[[gone]]"), edit("SCHEMA.md", "format: 1", "format: 1\nlint_ignore: [broken-link]")),
    both(
        risk(last_refreshed="2026-12-01"),
        edit("SCHEMA.md", "format: 1", "format: 1\nrefresh_days: 60"),
    ),
    lambda docs: [
        f.write_bytes(f.read_bytes().replace(b"\n", b"\r\n"))
        for f in docs.rglob("*.*[dt]")
        if f.is_file()
    ],
]


@pytest.mark.parametrize(("rule", "path", "plant"), FAULTS, ids=[fault[0] for fault in FAULTS])
def test_each_fault_is_found_and_nothing_else(clean, do, hub, rule, path, plant):
    plant(clean)
    do("refresh")
    (finding,) = [f for f in hub.lint().findings if (rule, f.rule) != ("unreadable", "orphan")]
    assert (finding.rule, finding.path) == (rule, path)
    assert finding.line >= 1
    assert finding.fix


@pytest.mark.parametrize("plant", INNOCENT)
def test_no_false_alarm(clean, do, hub, plant):
    plant(clean)
    do("refresh")
    assert hub.lint().findings == []


def test_a_copied_passage_names_both_places(clean, hub):
    risk(f"Intro.\n\n{REWORDED}")(clean)
    (finding,) = [f for f in hub.lint().findings if f.rule == "duplicate-truth"]
    assert (finding.line, finding.target) == (12, RISK)
    assert f"{RISK}:12" in finding.message


def test_an_island_in_a_hub(clean, do, hub):
    by_hand(clean, "wiki/notes/x.md", "note", "current", "[[y]]")
    by_hand(clean, "wiki/notes/y.md", "note", "current", "[[x]]")
    do("refresh")
    assert [(f.rule, f.path) for f in hub.lint().findings] == [("island", "wiki/notes/x.md")]


def test_fix_makes_the_mechanical_repairs_once(clean, run):
    note("[why](../features/export.md#what-it-should-do) [[../features/export|it]] [[gone]]")(clean)
    page(OLD, "decision", "accepted")(clean)
    page(NEW, "decision", "accepted", supersedes=["[[old]]"])(clean)
    edit("wiki/bugs/hang.md", "status: open", "Status: WontFix  # why")(clean)
    before = contents(clean)
    rules = {finding["rule"] for finding in run("lint", "--json", code=1)["findings"]}
    assert rules >= {
        "relative-link",
        "lineage",
        "invalid-status",
        "stale-view",
        "unindexed",
        "broken-link",
    }
    assert "+Status: wont-fix  # why" in run("lint", "--fix", "--dry-run", code=1)
    assert contents(clean) == before
    assert [f["target"] for f in run("lint", "--fix", "--json")["findings"]] == ["gone"]
    assert "[[export#What it should do|why]] [[export|it]] [[gone]]" in (clean / NOTE).read_text()
    assert run("lint", "--fix", "--json")["changed"] == []


def test_fix_adds_what_the_folder_determines_and_says_how_to_add_the_rest(clean, run):
    bare = {NOTE: "# Mine\n", "brain/stack.md": "# Stack\n", "wiki/misc/m.md": "# Loose\n"}
    write(clean, bare)

    def fixes(*flags):
        findings = run("lint", "--json", *flags, code=1)["findings"]
        return {(f["path"], f["target"]): f["fix"] for f in findings if f["level"] == "error"}

    assert fixes()[NOTE, "type"] == "Run `hub lint --fix`, which adds `type: note`."
    left = fixes("--fix")
    assert set(left) == {(NOTE, "status"), ("wiki/misc/m.md", "type"), ("wiki/misc/m.md", "status")}
    assert left[NOTE, "status"] == "Run `hub set n status=STATUS`, with one of current, outdated."
    assert (clean / NOTE).read_text("utf-8") == "---\ntype: note\n---\n\n# Mine\n"
    run("set", "n", "status=current")
    assert NOTE not in {path for path, _ in fixes()}


def test_a_path_inside_the_hub_filters_its_findings(clean, do, run):
    both(note("[[gone]]"), risk("[[lost]]"))(clean)
    do("refresh")
    report = run("lint", "docs/wiki/notes", "--json")
    assert (report["checked"], [f["target"] for f in report["findings"]]) == (1, ["gone"])
    assert run("lint", NOTE, "--json") == report


def test_a_crashing_rule_is_one_finding_and_the_rest_run(clean, hub, monkeypatch):
    note("[[gone]]")(clean)
    crashing = dataclasses.replace(all_rules()[0], id="crash", on_hub=lambda subject: 1 / 0)
    monkeypatch.setattr(registry, "all_rules", lambda: (crashing, *all_rules()))
    rules = [finding.rule for finding in hub.lint().findings]
    assert (rules.count("crash"), rules.count("broken-link")) == (1, 1)


def test_a_line_under_the_wrong_heading_is_stale(clean, hub):
    text = (clean / "index.md").read_text("utf-8")
    export, hang = (
        next(k for k in text.split("\n") if name in k) for name in ("[[export", "[[hang")
    )
    (clean / "index.md").write_text(
        text.replace(export, "?").replace(hang, export).replace("?", hang), "utf-8"
    )
    assert [(f.rule, f.path) for f in hub.lint().findings] == [("stale-view", "index.md")]
