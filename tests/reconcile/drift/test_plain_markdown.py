"""`hub audit` with no hub."""

import os

import pytest

from tests.projects import commit, git, write


@pytest.fixture
def found(run):
    def found(*paths):
        findings = run("audit", *paths, "--json")["findings"]
        return [finding["message"].partition(" in ")[0] for finding in findings]

    return found


@pytest.mark.parametrize(
    ("text", "before", "after", "message"),
    [
        ("`src/a.py`", {"src/a.py": "a"}, {"src/a.py": None}, "`src/a.py` was deleted"),
        ("`a.py`", {"src/a.py": "a"}, {"src/a.py": None}, "`a.py` was deleted"),
        (
            "[it](src/a.py)",
            {"src/a.py": "a"},
            {"src/a.py": None, "lib/b.py": "a"},
            "`src/a.py` moved to `lib/b.py`",
        ),
        (
            "`src/a.rs`",
            {"src/a.rs": "a"},
            {"src/a.rs": None, "src/a/one.rs": "1", "src/a/two.rs": "2"},
            "`src/a.rs` moved to `src/a/`",
        ),
        (
            "`old/`",
            {"old/a.go": "a", "old/b.go": "b"},
            {"old/a.go": None, "old/b.go": None, "new/x/c.go": "a", "new/y/d.go": "b"},
            "`old/` moved to `new`",
        ),
        (
            "`SaveAll()`",
            {"a.go": "func SaveAll(rows []Row) {}"},
            {"a.go": "func StoreAll(rows []Row) {}"},
            "`SaveAll` was renamed to `StoreAll`",
        ),
        (
            "`RowCache`",
            {"A.java": "class RowCache {}"},
            {"A.java": "// RowCache is gone\n"},
            "`RowCache` was removed from `A.java`",
        ),
        (
            "`MAX_ROWS`",
            {"a.yml": "MAX_ROWS: 5\nb: 1"},
            {"a.yml": "b: 1"},
            "`MAX_ROWS` was removed from `a.yml`",
        ),
        (
            "`--dry-run`",
            {"a.py": "add('--dry-run')"},
            {"a.py": ""},
            "`--dry-run` was removed from `a.py`",
        ),
        (
            "\n\n```sh\nmake check\n```\n",
            {"Makefile": "check:\n\truff check"},
            {"Makefile": "lint:\n\truff check"},
            "The task `check` was renamed to `lint`",
        ),
    ],
)
def test_finds_each_kind_of_name(project, found, text, before, after, message):
    commit(project, "Start", before | {"AGENTS.md": f"Use {text}"})
    assert found() == []
    commit(project, "Change", after)
    assert found() == [message]


def test_gives_the_line_and_the_commit_and_writes_nothing(project, run):
    guide = "\ufeff# Guide\r\n\r\nCall `save_all`.\r\n"
    commit(project, "Start", {"a.py": "def save_all(): ...", "docs/adr/1-save.md": guide})
    removal = commit(project, "Drop it", {"a.py": ""}, date="2026-02-03")
    files = sorted(project.rglob("*"))
    assert run("audit").splitlines() == [
        f"docs/adr/1-save.md:3: `save_all` was removed from `a.py` in {removal[:7]} on 2026-02-03.",
        "1 finding in 1 of 1 document.",
    ]
    assert sorted(project.rglob("*")) == files


def test_a_name_must_have_existed_while_the_text_stood(project, found):
    commit(project, "Start", {"a.py": "def save_all(): ...", "b.py": "b"})
    commit(project, "Drop both", {"a.py": "", "b.py": None})
    commit(project, "Write", {"AGENTS.md": "Mind `save_all`, `b.py` and `never_there`."})
    assert found() == []


def test_a_later_edit_of_the_text_hides_nothing(project, found):
    commit(project, "Start", {"a.py": "def save_all(): ...", "AGENTS.md": "Do call `save_all`."})
    commit(project, "Drop it", {"a.py": ""})
    commit(project, "Reflow", {"AGENTS.md": "# Guide\n\nDo\ncall `save_all`."})
    assert found() == ["`save_all` was removed from `a.py`"]


@pytest.mark.parametrize(
    ("sentence", "count"),
    [("Edit `a.py` to change them.", 1), ("Beware: a file named `a.py` breaks imports.", 0)],
)
def test_each_sentence_of_a_long_line_has_its_own_age(project, found, sentence, count):
    rest = "The hooks run once for each session, in the order in which they are listed here."
    link = "([why](https://example.com/shop/cart/issues/list/open/by/date/page/one))"
    before = f"{rest} Edit `a.py` {link} to change them."
    commit(project, "Start", {"a.py": "a", "AGENTS.md": before})
    after = f"{rest} {sentence.replace('`a.py`', f'`a.py` {link}')} They are quick."
    commit(project, "Drop it", {"a.py": None, "AGENTS.md": after})
    assert len(found()) == count


@pytest.mark.parametrize(
    ("name", "file", "code", "count"),
    [
        ("sign_file", "a.sh", 'sign_file "$1"', 0),
        ("sign_file", "a.sh", "sign_file() {\n  :\n}", 1),
        ("sign_file", "a.sh", "case $1 in\n  sign_file) go ;;\nesac", 1),
        ("--no-color", "a.ts", "const args = ['--no-color']", 0),
        ("--no-color", "a.py", "cmd.append('--no-color')", 0),
        ("--no-color", "a.rs", 'tool.arg("--no-color");', 0),
        ("--no-color", "a.ts", "if (args.includes('--no-color')) plain()", 1),
        ("--no-color", "a.ts", "help('To turn it off, give --no-color')", 1),
        ("team_chat", "a.ts", "help('The name of a room, as in team_chat')", 0),
        ("NodePort", "a.js", "log('Connecting through the NodePort')", 0),
        ("NodePort", "a.js", "log(`Connecting through the ${NodePort}`)", 1),
        ("NodePort", "a.js", "open('NodePort', 'and then go on')", 1),
    ],
)
def test_what_the_code_only_ran_or_spoke_of_was_not_its_own(
    project, found, name, file, code, count
):
    commit(project, "Start", {file: code, "AGENTS.md": f"Use `{name}`."})
    commit(project, "Drop it", {file: ""})
    assert len(found()) == count


@pytest.mark.parametrize(
    ("path", "count"),
    [
        ("docs/2026-01-05-queue-design.md", 0),
        ("docs/pr-12-notes.md", 0),
        ("docs/IMPLEMENTATION_SUMMARY.md", 0),
        ("docs/login-fix.md", 0),
        ("docs/SUMMARY.md", 1),
        ("docs/adr/2026-01-05-queue.md", 1),
        ("docs/gdpr-2.md", 1),
    ],
)
def test_a_paper_of_one_day_or_ticket_is_checked_only_if_named(project, found, path, count):
    commit(project, "Start", {"a.py": "def save_all(): ...", path: "Call `save_all`."})
    commit(project, "Drop it", {"a.py": ""})
    assert len(found("docs")) == count
    assert len(found(path)) == 1


@pytest.mark.parametrize(("row", "count"), [("| `a.py` | `b.py` |", 0), ("| `a.py` | `c.py` |", 1)])
def test_a_line_that_gives_the_new_name_too_is_current(project, found, row, count):
    commit(project, "Start", {"src/a.py": "a", "src/c.py": "c", "AGENTS.md": row})
    commit(project, "Rename", {"src/a.py": None, "src/b.py": "a"})
    assert len(found()) == count


def test_a_link_text_that_is_the_files_name_tells_of_no_move(project, found):
    commit(project, "Start", {"src/a.py": "a", "AGENTS.md": "See [`a.py`](src/a.py)."})
    commit(project, "Move", {"src/a.py": None, "lib/a.py": "a"})
    assert found() == ["`src/a.py` moved to `lib/a.py`"]


def test_what_is_still_there_in_another_way_is_not_gone(project, found):
    text = "See `a.py`, `save_all`, `code-checker`, `roles/*.txt`, `out/app.js`, `mise run lint`."
    before = {"src/a.py": "def save_all(): ...", "b.json": '"code-checker"', "out/app.js": "js"}
    before["mise.toml"] = "[tasks.lint]"
    commit(project, "Start", before | {"roles/x.txt": "x", "AGENTS.md": text})
    git(project, "mv", "src", "lib")
    git(project, "mv", "roles", "defaults")
    os.symlink("defaults", project / "roles")
    after = {"b.json": "", "agents/code-checker.md": "", "out/app.js": None, ".gitignore": "out/"}
    commit(project, "Move", after | {"mise.toml": "", "mise-tasks/lint/go": "#!/bin/sh"})
    assert found() == []


@pytest.mark.parametrize(
    ("document", "text"),
    [
        ("AGENTS.md", "Never call `utc_now` or `save_all`."),
        (".claude/skills/ship/SKILL.md", "Read `setup.cfg` and `utc_now`, then call `save_all`."),
    ],
)
def test_a_ban_or_a_skill_counts_only_the_projects_own_names(project, found, document, text):
    code = "def save_all():\n    clock.utc_now()"
    commit(project, "Start", {"a.py": code, "setup.cfg": "x", document: text})
    commit(project, "Drop them", {"a.py": "", "setup.cfg": None})
    assert found() == ["`save_all` was removed from `a.py`"]


@pytest.mark.parametrize(
    ("subject", "count"),
    [("Queue saves (ADR-7)", 0), ("Queue saves (ADR-70)", 1), ("Supersede ADR-0007", 1)],
)
def test_a_commit_that_carries_out_a_decision_is_no_drift(project, found, subject, count):
    record = {"docs/adr/0007-queue.md": "`save_all` gives way to a queue."}
    commit(project, "Decide", record | {"a.py": "def save_all(): ..."})
    commit(project, subject, {"a.py": ""})
    assert len(found()) == count


@pytest.mark.parametrize(("date", "count"), [("2026-01-20", 0), ("2026-06-01", 1)])
def test_nor_is_what_soon_follows_a_decision_on_removals(project, found, date, count):
    text = "## Decision\n\nWe migrate to queues, delete the pool and retire its API.\n\n`save_all`"
    commit(project, "Decide", {"a.py": "def save_all(): ...", "docs/adr/queue.md": text})
    commit(project, "Queue saves", {"a.py": ""}, date=date)
    assert len(found()) == count


def test_a_file_that_the_code_still_names_may_be_written_by_it(project, found):
    files = {"state.json": "{}", "old.json": "[]", "a.py": "open('state.json', 'w')"}
    commit(project, "Start", files | {"AGENTS.md": "See `state.json` and `old.json`."})
    commit(project, "Drop them", {"state.json": None, "old.json": None})
    assert found() == ["`old.json` was deleted"]


def test_a_method_that_was_only_called_may_be_a_librarys(project, found):
    text = (
        "The server offers `add_route`, an `io.ReadCloser`, is `read-only`, and reads `max_rows`."
    )
    commit(
        project,
        "Start",
        {
            "a.py": "app.add_route(config.max_rows, io.ReadCloser, 'is read-only')",
            "AGENTS.md": text,
        },
    )
    commit(project, "Drop it", {"a.py": ""})
    assert found() == ["`max_rows` was removed from `a.py`"]


@pytest.mark.parametrize(("months", "count"), [([2] * 6, 1), (range(2, 8), 0)])
def test_a_folder_is_displaced_unless_its_files_come_and_go(project, found, months, count):
    files = {f"queue/{n}.sql": str(n) for n in range(7)}
    commit(project, "Start", files | {"adr/1.md": "Keep `queue/` small."})
    for path, month in zip(files, months, strict=False):
        commit(project, "Drop one", {path: None}, date=f"2026-0{month}-01")
    assert len(found()) == count


def test_reads_the_guides_or_what_is_named(project, found, run, tmp_path_factory):
    text = "Call `save_all`.\n"
    guides = ["CLAUDE.md", "memory-bank/tech.md", "docs/architecture.md", ".cursor/rules/a.mdc"]
    files = dict.fromkeys([*guides, "README.md", "notes/a.md", "notes/CHANGELOG.md"], text)
    files |= dict.fromkeys([".claude/issues/12.md", "specs/003-export/design.md"], text)
    files["docs/adr/1.md"] = f"## Status\n\nSuperseded by 2\n\n## Decision\n\n{text}"
    files["docs/adr/2.md"] = f"---\nstatus: proposed\n---\n{text}"
    commit(project, "Start", files | {"a.py": "def save_all(): ..."})
    write(project, {"a.py": ""})

    def flagged(*paths):
        return [finding["file"] for finding in run("audit", *paths, "--json")["findings"]]

    assert flagged() == sorted(guides)
    assert flagged("README.md", "notes") == ["README.md", "notes/a.md"]
    assert flagged("docs/adr") == flagged("docs/adr/1.md") == []
    assert flagged("docs/adr/2.md") == ["docs/adr/2.md"]
    memory = tmp_path_factory.mktemp("memory")
    write(memory, {"MEMORY.md": text})
    assert found(str(memory)) == ["`save_all` was removed from `a.py`"]


def test_bad_input_names_the_cause(project, run):
    assert "no git repository" in run("audit", code=2)
    commit(project, "Start", {"a.py": ""})
    assert "as in `hub audit README.md`" in run("audit")
    write(project, {"broken.md": "`a`\0"})
    assert "Checked 0 documents" in run("audit", "broken.md")
    assert "does not exist" in run("audit", "nothing.md", code=2)
    assert "is not markdown" in run("audit", "a.py", code=2)
