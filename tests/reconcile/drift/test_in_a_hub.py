"""Rules and decisions that the code has left, and pages that are older than their code."""

import pytest

from tests.projects import commit, git

CORE = {f"src/core/m{n}.py": f"def model_{n}(): ...\n" for n in range(6)}
RULE, DECISION = "keep-the-core-pure", "save-in-batches"


@pytest.fixture
def flagged(run):
    return lambda: [(f["rule"], f["target"]) for f in run("audit", "--json")["findings"]]


@pytest.fixture
def overtaken(repo, run):
    saving = "def save_batch(): ...\ndef load_batch(): ...\n"
    commit(repo, "Code", CORE | {"src/main.py": saving})
    run("rule", "Keep the core pure", "--why", "It runs anywhere.", "--applies-to", "src/core")
    text = "Rows go through `save_batch` and `load_batch`."
    options = ("--status", "accepted", "--applies-to", "src/main.py", "--name", DECISION)
    run("decision", "Save in batches", "--choice", text, *options)
    commit(repo, "Decide")
    moved = {path.replace("src/core", "lib"): CORE[path] for path in list(CORE)[1:]}
    left = dict.fromkeys(list(CORE)[1:]) | {"src/main.py": "def load_batch(): ...\n"}
    commit(repo, "Overturn", moved | left)


@pytest.mark.usefixtures("overtaken")
def test_flags_them_and_edits_neither(repo, run, flagged, findings):
    assert flagged() == [("missing-symbol", "save_batch"), ("displaced-rule", "src/core")]
    assert "has 1 of its 6 files left: most moved to `lib`" in run("audit")
    assert git(repo, "status", "--porcelain") == ""
    assert [target for _, target in findings("displaced-rule")] == ["src/core"]
    assert [target for _, target in findings("missing-symbol")] == ["save_batch"]


@pytest.mark.usefixtures("overtaken")
@pytest.mark.parametrize(
    "arguments",
    [
        ["context"],
        ["why", "src/core/m0.py"],
        ["why", "src/main.py", "--json"],
        ["recall", "save in batches"],
        ["ask", "do we save in batches?"],
        ["search", "batches"],
        ["show", RULE],
        ["show", DECISION, "--json"],
    ],
)
def test_they_are_marked_wherever_they_are_handed_out(run, arguments):
    assert "doubt" in str(run(*arguments)).lower()


@pytest.mark.usefixtures("overtaken")
def test_confirm_settles_them_until_there_is_new_evidence(repo, run, flagged):
    run("confirm", RULE, DECISION)
    assert flagged() == []
    commit(repo, "Confirm")
    assert flagged() == []
    assert "doubted" not in run("context")
    commit(repo, "Drop loading", {"src/main.py": ""})
    assert flagged() == [("missing-symbol", "load_batch")]


def test_checks_and_confirms_an_agent_file(repo, run, flagged):
    commit(repo, "Guide", {"AGENTS.md": "Start at `src/other.py`."})
    commit(repo, "Drop it", {"src/other.py": None})
    assert flagged() == [("missing-path", "src/other.py")]
    run("confirm", "AGENTS.md")
    assert flagged() == []


def test_checks_and_confirms_a_record_that_shares_the_hubs_folder(repo, run, flagged):
    record = "docs/adr/0001-start.md"
    commit(repo, "Guide", {record: "# Start\n\nStart at `src/other.py`.\n"})
    commit(repo, "Drop it", {"src/other.py": None})
    assert flagged() == [("missing-path", "src/other.py")]
    for named in (record, "docs/adr", "docs"):
        assert [one["file"] for one in run("audit", named, "--json")["findings"]] == [record]
    run("confirm", record)
    assert flagged() == []


def module(changed=(), name="export"):
    return "".join(f"def {name}_{n}():\n    return {n + 100 * (n in changed)}\n" for n in range(12))


@pytest.mark.parametrize(
    ("text", "edit", "reason"),
    [
        ("Saves rows with `export_1`.", {"src/export.py": module([1])}, "`export_1`, which it"),
        ("Saves rows with `export_1`.", {"src/export.py": module([2])}, None),
        ("Saves the rows.", {"src/export.py": module(range(12))}, "% of its own code changed"),
        ("Saves the rows.", {"src/main.py": module(name="main")}, None),
        ("Saves the rows.", {"src/export.py": "import rows", "src/rows.py": module()}, None),
        ("", {"src/export.py": module(range(12))}, None),
    ],
)
def test_older_than_code_needs_evidence_on_the_page(repo, run, do, findings, text, edit, reason):
    commit(repo, "Code", {"src/export.py": module()})
    do(
        "feature",
        title="Export",
        text=text,
        code=["src/export.py", "src/main.py"],
        status="shipped",
    )
    do("feature", title="Start", text="It starts.", code=["src/main.py"], status="shipped")
    commit(repo, "Describe")
    commit(repo, "Edit", edit)
    messages = [finding["message"] for finding in run("audit", "--json")["findings"]]
    assert [reason in message for message in messages] == ([True] if reason else [])
    assert len(findings("older-than-code")) == len(messages)


@pytest.mark.parametrize(("subject", "count"), [("perf(export): stream", 0), ("perf!: stream", 1)])
def test_a_rewrite_that_says_it_keeps_behaviour_is_no_evidence(repo, do, findings, subject, count):
    commit(repo, "Code", {"src/export.py": module()})
    do("feature", title="Export", text="Saves the rows.", code=["src/export.py"])
    commit(repo, "Describe")
    commit(repo, subject, {"src/export.py": module(range(12))})
    assert len(findings("older-than-code")) == count


def spec(*requirements):
    listed = "".join(f"### Requirement: {name}\n\n{text}\n\n" for name, text in requirements)
    text = f"## Purpose\n\nSave rows\nto a file.\n\n## Requirements\n\n{listed}"
    return {"openspec/specs/export/spec.md": text}


@pytest.mark.parametrize(
    ("text", "later", "reason"),
    [
        ("Save rows to a file.", [("Saves", "As CSV."), ("Zips", "Always.")], None),
        ("Only CSV is written.", [("Saves", "As CSV."), ("Zips", "Always.")], 'added "Zips"'),
        ("Save rows to a file.", [("Saves", "As JSON.")], 'changed "Saves"'),
        ("Save rows to a file.", [], 'dropped "Saves"'),
    ],
)
def test_a_change_to_the_spec_is_evidence(repo, run, do, text, later, reason):
    commit(repo, "Specify", spec(("Saves", "As CSV.")))
    do("feature", title="Export", text=text, code=["src/main.py"])
    run("set", "export", "capabilities+=export")
    commit(repo, "Describe")
    commit(repo, "Specify more", spec(*later))
    found = run("audit", "--json")["findings"]
    messages = [finding["message"] for finding in found if finding["rule"] == "older-than-code"]
    assert [reason in message for message in messages] == ([True] if reason else [])
