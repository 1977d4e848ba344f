"""Recall's verdicts from a project's documents and commits."""

import pytest

from hub.memory.objections import objections
from hub.search.sections import sections_of
from tests.files import replace_in
from tests.projects import commit, git

AGENTS = """\
# Working here

- **Do not edit `CHANGELOG.md` by hand.** The release job writes it.
- Tests that do not pass block the release of the invoice module.
"""
DESIGN = """\
# Job queue

## Storage

Jobs live in a table.

Alternative considered: a Kafka topic. Rejected because Zookeeper is a burden.
"""
MADR = """\
# Pick a template engine

## Considered Options

* Mustache
* Jinja

## Decision Outcome

Chosen option: "Jinja", because we know it.
"""


def subjects(kind, text):
    found = (one for section in sections_of(text) for one in objections(kind, section))
    return [one.subject.rstrip(". ") for one in found]


@pytest.mark.parametrize(
    ("kind", "text", "expected"),
    [
        ("agent", "Please don't commit secrets; rotate them.", ["commit secrets"]),
        ("agent", "Use the logger, never `print`.", ["`print`"]),
        ("agent", "Never use pip — use uv.", ["use pip"]),
        ("agent", "## Don't\n\n- Mock the clock\n- Skip hooks", ["Mock the clock", "Skip hooks"]),
        ("agent", "**Never:**\n\n- force-push\n\nThen:\n\n- rebase", ["force-push"]),
        ("agent", "Don't forget to sign. No idea is too big. If you do not know, ask.", []),
        ("agent", "Run `make quick` (format, lint; no tests).", []),
        ("contributing", "Binary files are not allowed.", ["Binary files"]),
        ("decision", "No change is made, and callers must not notice.", []),
        ("readme", "Do not run it as root.", []),
        ("design", "A cron job was rejected because it drifts.", ["A cron job"]),
        ("design", "We could poll. This was rejected as wasteful.", ["We could poll"]),
        ("design", "We decided against sharding because it is early.", ["sharding"]),
        ("design", "Alternatives considered:\n- gRPC: rejected, too new\n\nWe use REST.", ["gRPC"]),
        ("design", "## Alternatives\n\n- Polling. Rejected: it wastes power.", ["Polling"]),
        ("design", "## Alternatives\n\n- Polling\n- Push (chosen)", ["Polling"]),
        ("design", "| Alternative | Why |\n|-|-|\n| XML | Verbose |", ["XML"]),
        ("design", "## Why not Electron\n\nSize.", ["Electron"]),
        ("design", "## A table instead of a queue\n\nIt is simple.", ["a queue"]),
        ("design", "**대안**: Memcached 도입 → 복잡도 증가.", ["Memcached 도입"]),
        ("decision", "## Alternatives\n\n### Option B\n\nUse LDAP.", ["Option B", "Use LDAP"]),
        ("decision", "# Use GraphQL\n\n## Status\n\nRejected", ["Use GraphQL"]),
        ("spec", "- THEN the upload is rejected because it is too large", []),
        ("guide", "## Alternatives\n\nYou may also install it with Homebrew.", []),
    ],
)
def test_what_a_text_forbids_or_rejects(kind, text, expected):
    assert subjects(kind, text) == expected


@pytest.fixture
def verdicts(project, docs, run):
    files = {"AGENTS.md": AGENTS, "specs/queue/design.md": DESIGN, "adr/0001-engine.md": MADR}
    commit(project, "Start", {**files, "app.py": "one\n"})

    def verdicts(text):
        found = run("recall", text, "--json")["documents"]
        return [
            (one["verdict"], one.get("commit") or f"{one['file']}:{one['line']}")
            for one in found
            if "verdict" in one
        ]

    return verdicts


def head(project):
    return git(project, "rev-parse", "HEAD").strip()


def test_a_prohibition_and_a_rejected_option_are_cited(verdicts, hub, run):
    assert verdicts("add my fix to the changelog") == [("forbidden", "AGENTS.md:3")]
    assert verdicts("move the jobs to Kafka") == [("rejected", "specs/queue/design.md:7")]
    assert hub.recall("use Kafka") == run("recall", "use Kafka", "--json")
    assert run("recall", "edit the changelog").startswith("FORBIDDEN AGENTS.md:3 (Working here)\n")


def test_a_rejected_name_is_found_in_a_long_plan(verdicts):
    plan = "add Kafka so that billing, exports and mail share one stream of events between regions"
    assert verdicts(plan) == [("rejected", "specs/queue/design.md:7")]


def test_neither_a_reason_nor_a_description_gives_a_verdict(verdicts):
    assert verdicts("upgrade Zookeeper") == verdicts("release the invoice module") == []


def test_the_chosen_one_of_the_considered_options_is_not_rejected(verdicts):
    assert verdicts("use Mustache") == [("rejected", "adr/0001-engine.md:5")]
    assert verdicts("use Jinja") == []


def test_a_revert_holds_until_it_is_reverted(verdicts, project):
    commit(project, "Compress thumbnails with WebP", {"app.py": "two\n"})
    assert verdicts("compress the thumbnails") == []
    git(project, "revert", "--no-edit", "HEAD")
    assert verdicts("compress the thumbnails") == [("reverted", head(project))]
    git(project, "revert", "--no-edit", "HEAD")
    assert verdicts("compress the thumbnails") == []


def test_a_revert_that_names_nothing_is_traced_by_its_files(verdicts, project, run):
    commit(project, "Prefetch avatars", {"app.py": "two\n"})
    commit(project, "Translate the footer", {"footer.py": "kept\n"})
    commit(project, "Throttle webhooks", {"hooks.py": "new\n"})
    commit(project, "Revert two early merges", {"app.py": "one\n", "hooks.py": None})
    for work in ("prefetch avatars", "throttle the webhooks"):
        assert verdicts(work) == [("reverted", head(project))]
    assert verdicts("translate the footer") == []
    assert "Prefetch avatars" in run("recall", "prefetch avatars").split("\n")[1]


def test_a_credential_in_a_revert_is_masked(verdicts, project, run):
    token = "ghp_" + "a1B2c3D4e5F6" * 3
    commit(project, f"Revert the mirror upload\n\nIt printed {token}.", {"app.py": "two\n"})
    said = run("recall", "mirror upload")
    assert said.startswith("REVERTED")
    assert token not in said


def test_redacted_words_in_a_commit_stay_out(verdicts, project, do, run):
    do("note", title="Mirror", text="Ask Quentin Zabriskie.")
    commit(project, "Revert the mirror upload for Quentin Zabriskie", {"app.py": "two\n"})
    assert "Zabriskie" in run("recall", "mirror upload")
    run("redact", "Quentin Zabriskie")
    assert "Zabriskie" not in run("recall", "mirror upload") + run("why", "app.py")


def test_no_match_says_what_was_searched_and_is_no_clearance(verdicts, run):
    (note,) = run("recall", "add a dark theme", "--json")["notes"]
    assert "3 documents and 1 commit" in note
    assert "not permission" in note
    assert run("recall", "add a dark theme").startswith(note)


def test_the_setting_turns_off_documents_and_commits(verdicts, project, docs):
    commit(project, "Revert the mirror upload", {"app.py": "two\n"})
    replace_in(docs / "SCHEMA.md", "format: 1", "format: 1\ndocuments: []")
    assert verdicts("edit the changelog") == verdicts("mirror upload") == []
