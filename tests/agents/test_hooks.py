import json
import os
import time

import pytest

from hub.agents.hooks import EVENTS
from hub.agents.hooks.claims import is_unclaimed
from hub.store.location import locate
from hub.store.lock import locked
from tests.files import by_hand, contents, replace_in
from tests.projects import commit, git, write

MAIN = "src/export/main.py"


def context(reply):
    return reply["hookSpecificOutput"]["additionalContext"]


def long_ago(*files):
    for file in files:
        os.utime(file, (0, 0))


class TestSessionStart:
    def test_each_client_gets_the_context_in_its_own_shape(self, shop, hub, hook):
        inner = {"hookEventName": "SessionStart", "additionalContext": hub.context()}
        for client in ("claude", "codex", "gemini", "opencode"):
            assert hook("session-start", client) == {"hookSpecificOutput": inner}
        assert hook("session-start", "cursor") == {"additional_context": hub.context()}
        assert hook("session-start", "copilot") == {
            "additionalContext": hub.context(),  # for the CLI
            "hookSpecificOutput": inner,  # for VS Code
        }

    def test_it_comes_again_after_compaction(self, shop, hook):
        assert hook("session-start", source="startup") == hook("session-start", source="compact")

    def test_a_large_hub_stays_under_every_clients_cap(self, docs, hook):
        for n in range(200):
            by_hand(docs, f"brain/risks/{'é' * 60}{n}.md", "risk", "open", severity="critical")
        text = context(hook("session-start"))
        assert text.startswith("This project keeps")
        assert len(text.encode()) < 8000

    @pytest.mark.parametrize(
        ("path", "text"), [("docs/SCHEMA.md", "\0"), ("docs/SCHEMA.md", None), (".hub-path", "..")]
    )
    def test_a_broken_hub_still_gives_the_contract(self, path, text, project, docs, hook):
        write(project, {path: text})
        contract, _, problem = context(hook("session-start")).strip().rpartition("\n")
        assert "| trigger | when | writes |" in contract
        assert "could not be read" in problem

    def test_a_project_without_a_hub_hears_nothing(self, project, hook):
        assert [hook(event, file_path="a.py") for event in EVENTS] == [None] * 4
        assert not os.listdir(project)

    @pytest.mark.parametrize(
        ("client", "sign"), [("cursor", {"cursor_version": "3"}), ("copilot", {"timestamp": "now"})]
    )
    def test_a_client_that_borrows_claudes_hooks_hears_it_once(self, client, sign, docs, hook, run):
        assert hook("session-start", "claude", **sign) == hook("session-start", client, **sign)
        run("install", client)
        assert hook("session-start", "claude", **sign) is None
        assert hook("session-start", client, **sign)

    @pytest.mark.parametrize(
        "setting", ["[stop, session-start]", "session-start", "\n- stop\n- session-start\nx: ["]
    )
    def test_it_can_be_switched_off(self, setting, docs, hook):
        replace_in(docs / "SCHEMA.md", "format: 1", f"format: 1\nhooks_off: {setting}")
        assert hook("session-start") is None

    def test_switching_off_another_leaves_it_on(self, docs, hook):
        setting = "hooks_off: [stop] # not session-start\nremark: session-start"
        replace_in(docs / "SCHEMA.md", "format: 1", f"format: 1\n{setting}")
        assert hook("session-start")


class TestASourceFile:
    def test_its_feature_is_told_once_a_conversation(self, shop, do, edited):
        do("bug", text="It crashes.", title='A "crash" <b>', features=["csv-export"])
        do("rule", title="Never log rows", applies_to=["src/export"])
        told = edited(MAIN)
        assert "[[csv-export]]" in told
        assert "Never log rows" in told
        assert "\"A 'crash' ‹b›\"" in told
        assert len(told.splitlines()) == 4
        assert edited("src/export/more.py") == ""
        assert edited(MAIN, session_id="../two") == told

    def test_what_its_decisions_rule_out_is_told(self, shop, do, edited):
        keys = {"features": ["csv-export"], "status": "accepted"}
        do("decision", title="Stream", name="stream", never="Hold a table in memory", **keys)
        assert '- Decided: "Stream", never: "Hold a table in memory" [[stream]]' in edited(MAIN)

    @pytest.mark.parametrize(
        ("client", "payload"),
        [
            ("codex", {"tool_input": {"command": f"*** Add File: a\n+\n*** Update File: {MAIN}"}}),
            ("gemini", {"tool_name": "replace", "tool_input": {"file_path": MAIN}}),
            ("cursor", {"file_path": MAIN}),
            ("copilot", {"toolName": "edit", "toolArgs": json.dumps({"path": MAIN})}),
            ("copilot", {"tool_name": "insert_edit_into_file", "tool_input": {"filePath": MAIN}}),
            (
                "copilot",
                {
                    "tool_name": "multi_replace_string_in_file",
                    "tool_input": {"replacements": [{"filePath": "a"}, 7, {"filePath": MAIN}]},
                },
            ),
            ("opencode", {"tool_input": {"patchText": f"*** Update File: {MAIN}"}}),
        ],
    )
    def test_each_clients_edit_is_understood(self, client, payload, shop, hook):
        assert "[[csv-export]]" in json.dumps(hook("after-edit", client, **payload))

    @pytest.mark.parametrize("tool", ["list_dir", "read_file", "view_image", "run_notebook_cell"])
    def test_a_tool_that_edits_nothing_does_not_use_up_the_notice(self, tool, shop, edited):
        assert edited(MAIN, tool_name=tool) == ""
        assert "[[csv-export]]" in edited(MAIN, tool_name="create_file")

    def test_other_files_get_no_word(self, shop, edited, tmp_path):
        assert edited("src/other.py") == edited(tmp_path / "elsewhere.py") == ""

    @pytest.mark.parametrize(
        "claim",
        [
            lambda docs: replace_in(
                docs / "wiki/features/csv-export.md", "src/export", "src/oth*.*"
            ),
            lambda docs: by_hand(docs, "wiki/features/a/b.md", "feature", "planned", code=["*.py"]),
            lambda docs: by_hand(docs, "brain/rules/r.md", "rule", "active", applies_to=["src"]),
        ],
    )
    def test_the_shortcut_sees_a_new_claim(self, claim, shop, docs, edited):
        other = str(shop / "src/other.py")
        time.sleep(0.1)
        edited(other)
        assert is_unclaimed(other, str(shop))
        assert not is_unclaimed(str(shop / MAIN), str(shop))
        claim(docs)
        time.sleep(0.1)
        assert edited(other)
        assert edited(other, session_id="two")


class TestAHubPage:
    def test_views_follow_a_link_that_moved(self, shop, docs, do, edited):
        do("feature", title="Search")
        bug = docs / do("bug", text="It crashes.", features=["csv-export"]).page.path
        replace_in(bug, "[[csv-export]]", "[[search]]")
        assert edited(bug) == ""
        assert bug.stem in (docs / "wiki/features/search.md").read_text()
        assert bug.stem not in (docs / "wiki/features/csv-export.md").read_text()

    def test_only_its_own_errors_are_reported(self, shop, docs, edited):
        by_hand(docs, "wiki/notes/other.md", "note", "nonsense")
        replace_in(docs / "wiki/features/csv-export.md", "status: planned", "status: finished")
        told = edited("docs/wiki/features/csv-export.md")
        assert "docs/wiki/features/csv-export.md:3: invalid-status" in told
        assert "nonsense" not in told

    def test_broken_seals(self, docs, do, edited):
        decision = do("decision", title="Use SQLite", why="Small", status="accepted").page
        replace_in(docs / decision.path, "Small", "Large")
        assert "decision-edited" in edited(docs / decision.path)
        raw = docs / do("feedback", text="Too slow.").page.meta["raw"]
        raw.write_text("So fast!")
        assert "raw-modified" in edited(raw)

    def test_a_mistake_in_the_schema(self, docs, edited):
        replace_in(docs / "SCHEMA.md", "| bug | wiki |", "| bug | attic |")
        assert "attic" in edited(docs / "SCHEMA.md")

    def test_a_held_lock_is_not_waited_for(self, docs, edited):
        page = by_hand(docs, "wiki/notes/new.md", "note", "nonsense")
        with locked(locate(docs), 0):
            assert "invalid-status" in edited(page)
        assert "[[new]]" not in (docs / "index.md").read_text()


class TestForbiddenText:
    def test_an_edit_is_reported_at_once_and_again_only_if_it_adds_more(self, shop, do, edited):
        do("rule", title="Core is portable", forbid=["import vscode"], applies_to=["src/export"])
        commit(shop, "Start", {MAIN: "import vscode as old\n"})
        assert "forbidden" not in edited(MAIN)
        write(shop, {MAIN: "import vscode as old\nimport vscode\n"})
        said = edited(MAIN).splitlines()[0]
        assert f"`{MAIN}:2`: forbidden-text: `import vscode`" in said
        assert "Core is portable" in said
        write(shop, {MAIN: "\nimport vscode as old\nimport vscode\n"})
        assert edited(MAIN) == ""
        write(shop, {MAIN: "import vscode as old\nimport vscode\nimport vscode as new\n"})
        assert f"{MAIN}:3" in edited(MAIN)

    def test_with_no_scope_no_claim_and_no_git(self, shop, do, edited):
        do("decision", title="Parse input", forbid=["eval("], status="accepted")
        time.sleep(0.1)
        assert edited("src/other.py") == ""  # This fills the cache of claimed files.
        write(shop, {"src/other.py": "eval(text)\n"})
        assert "src/other.py:1" in edited("src/other.py")


class TestStop:
    PAGE = "docs/wiki/features/csv-export.md"

    @pytest.fixture(autouse=True)
    def _started(self, shop, do, hook, monkeypatch):
        monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
        do("edit", page="csv-export", section="What it should do", text="Call `write_rows`.")
        do("set", page="csv-export", values={"status": "shipped"})
        do("rule", title="Parse input", forbid=["eval("], applies_to=["src/export"])
        commit(shop, "Start", {MAIN: "def write_rows(): ...\n", "src/other.py": "eval(x)\n"})
        long_ago(*(file for file in shop.rglob("*") if ".git" not in file.parts))
        hook("session-start")

    def test_each_finding_comes_once_for_the_person_and_no_page_is_written(self, shop, hook):
        assert hook("stop") is None
        write(shop, {MAIN: "def save_rows(): ...\n"})
        before = contents(shop)
        assert hook("stop", stop_hook_active=True) is None
        ((key, reminder),) = hook("stop").items()
        assert key == "systemMessage"
        for words in (f"{self.PAGE}:", "`write_rows` was renamed to `save_rows`", "hub review"):
            assert words in reminder
        assert hook("stop") is None
        assert contents(shop) == before
        git(shop, "mv", "src/other.py", "src/export/other.py")
        assert "`src/export/other.py:1`: `eval(`" in (later := hook("stop")["systemMessage"])
        assert "write_rows" not in later

    @pytest.mark.parametrize("text", ["changed", None])
    def test_a_commit_made_meanwhile_counts(self, text, shop, hook):
        commit(shop, "Work", {MAIN: text}, date=f"{time.gmtime().tm_year + 1}-01-01")
        assert self.PAGE in hook("stop")["systemMessage"]

    def test_no_reminder_if_no_line_is_wrong(self, shop, do, hook):
        write(shop, {MAIN: "def write_rows(more): ...\n"})
        assert hook("stop") is None
        write(shop, {MAIN: "changed"})
        do("edit", page="csv-export", section="What it should do", text="Stream.")
        assert hook("stop") is None

    def test_no_reminder_for_earlier_work(self, shop, hook):
        write(shop, {MAIN: "eval(x)", "src/other.py": "changed"})
        long_ago(shop / MAIN)
        assert hook("stop") is None

    def test_an_archive_that_waits(self, shop, hook):
        write(shop, {"openspec/changes/archive/2027-01-15-add-pdf/proposal.md": "## Why\n"})
        reminder = hook("stop", "codex")["systemMessage"]
        assert "`add-pdf`" in reminder
        assert "`hub archive`" in reminder
