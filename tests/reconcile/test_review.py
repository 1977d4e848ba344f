import json
from urllib.parse import unquote

import pyromark
import pytest

from hub.agents.mcp.tools import call
from hub.store.location import locate
from tests.projects import commit, git, write

ROWS = "src/core/rows.py"
FILES = {
    ROWS: "def load_rows():\n    return []\n",
    "src/core/old.py": "cached = {0: 2 - 1}\n",
    "src/ui/view.py": "import vscode\n",
    "README.md": "# Shop\n\nCall `load_rows`.\n\nThe cache is in `src/core/old.py`.\n",
}
RENAMED = {ROWS: "def read_rows():\n    return []\n"}


@pytest.fixture
def found(run):
    """The file, line and target of each finding."""
    return lambda *flags: [
        (finding["file"], finding["line"], finding["target"])
        for finding in run("review", *flags, "--json")["findings"]
    ]


@pytest.fixture
def branch(project):
    """A project with no hub, on a branch that has just left the trunk."""
    commit(project, "Start", FILES)
    git(project, "switch", "-c", "work")
    return project


@pytest.fixture
def shop(project, do):
    """The same with a hub, and a rule that forbids text in `src/core`."""
    write(project, FILES)
    do("rule", title="Core is portable", forbid=["import vscode"], applies_to=["src/core"])
    commit(project, "Start")
    git(project, "switch", "-c", "work")
    return project


def clone(source, *flags):
    git(source.parent, "clone", *flags, source.as_uri(), "clone")
    return source.parent / "clone"


class TestStaleLines:
    def test_commits_and_the_working_tree_count_and_nothing_is_written(self, branch, found):
        commit(branch, "Drop the cache", {"src/core/old.py": None})
        write(branch, RENAMED)
        assert found() == [("README.md", 3, "load_rows"), ("README.md", 5, "src/core/old.py")]
        assert git(branch, "status", "--porcelain", "--ignored") == f"M {ROWS}"

    def test_the_projects_own_files_in_the_hubs_folder_count(self, shop, do, found):
        do("rule", title="No shell", forbid=["os.system("])
        base = commit(shop, "Guide", {"docs/guide/rows.md": "# Rows\n\nCall `load_rows`.\n"})
        write(shop, RENAMED | {"docs/conf.py": "os.system('make')\n"})
        assert found("--base", base) == [
            ("docs/conf.py", 1, "os.system("),
            ("README.md", 3, "load_rows"),
            ("docs/guide/rows.md", 3, "load_rows"),
        ]

    def test_what_was_wrong_before_is_not_this_works(self, branch, found):
        base = commit(branch, "Rename", RENAMED)
        commit(branch, "Drop the cache", {"src/core/old.py": None})
        assert found("--base", base) == [("README.md", 5, "src/core/old.py")]

    def test_a_name_that_moved_or_came_back_is_not_lost(self, branch, found):
        commit(branch, "Move", {ROWS: "", "src/rows.py": FILES[ROWS], "src/core/old.py": None})
        write(branch, {"src/core/old.py": ""})
        assert found() == []

    def test_a_name_that_the_branch_both_added_and_dropped(self, branch, found):
        commit(branch, "Add", {"run.py": "dry_run = 1\n", "AGENTS.md": "Pass `--dry-run`.\n"})
        commit(branch, "Drop", {"run.py": "preview = 1\n"})
        assert found() == [("AGENTS.md", 1, "--dry-run")]

    def test_a_changelog_and_a_corrected_line_are_right(self, branch, found):
        commit(branch, "Note", {"CHANGELOG.md": "- Adds `load_rows`.\n"})
        write(branch, RENAMED | {"README.md": "Call `read_rows`.\n"})
        assert found() == []

    @pytest.mark.parametrize(
        ("file", "text", "counts"),
        [
            ("GUIDE.md", "Use a loader, such as `load_rows`.", True),
            ("GUIDE.md", "## Examples\n\nCall `load_rows`.", True),
            ("GUIDE.md", "- [x] Write `load_rows`", True),
            ("GUIDE.md", "- [ ] Split `load_rows`", False),
            ("GUIDE.md", "It was called `load_rows`.", False),
            ("DESIGN.md", "**Status:** Draft\n\nIt calls `load_rows`.", True),
            ("adr/1.md", "**Status:** Draft\n\nIt calls `load_rows`.", False),
        ],
    )
    def test_examples_count_and_plans_do_not(self, file, text, counts, branch, found):
        base = commit(branch, "Describe", {file: text, "README.md": None})
        write(branch, RENAMED)
        assert len(found("--base", base)) == counts

    @pytest.mark.parametrize(
        ("file", "text"),
        [
            ("README.md", "See [it](old%20db/v1/index.sql)."),
            ("README.md", "See `db/v1/index.sql`."),
            ("README.md", "See `db/v1/*.sql`."),
            ("db/v1/README.md", "See [it](index.sql)."),
            ("db/README.md", "See [it](./v1/index.sql)."),
        ],
    )
    def test_each_way_to_name_a_file_whose_name_others_have(self, file, text, branch, found):
        gone = ["old db/v1/index.sql", "db/v1/index.sql"]
        kept = ["new/v1/index.sql", "db/v1/a.py", "db/v1/b.py"]
        base = commit(branch, "Describe", dict.fromkeys(gone + kept, "") | {file: text})
        write(branch, dict.fromkeys(gone))
        assert [place[:2] for place in found("--base", base)] == [(file, 1)]

    def test_only_strict_fails(self, branch, run):
        assert "nothing to review" in run("review", "--strict")
        write(branch, {"src/new.py": ""})
        assert "Checked against 1 document: no findings." in run("review", "--strict")
        write(branch, RENAMED)
        assert run("review") == run("review", "--strict", code=1)

    def test_pages_their_code_lists_and_the_scope_of_a_rule(self, shop, do, run):
        code = [f"{ROWS}::load_rows", "src/core/old.py", "src/never.py"]
        do("feature", title="Rows", code=code, status="shipped")
        do("edit", page="rows", section="What it should do", text="`load_rows` reads them.")
        base = commit(shop, "Describe", {"README.md": None})
        write(shop, {ROWS: None, "src/core/old.py": None})
        findings = run("review", "--base", base, "--json")["findings"]
        assert {(f["rule"], f["path"], f["target"]) for f in findings} == {
            ("displaced-rule", "brain/rules/core-is-portable.md", "src/core"),
            ("missing-source", "wiki/features/rows.md", code[0]),
            ("missing-source", "wiki/features/rows.md", code[1]),
            ("missing-symbol", "wiki/features/rows.md", "load_rows"),
        }

    def test_confirm_settles_earlier_work_and_no_later_work(self, shop, do, found):
        do("confirm", page="README.md")
        commit(shop, "Rename", RENAMED)
        assert found() == [("README.md", 3, "load_rows")]
        do("confirm", page="README.md")
        write(shop, {"src/core/old.py": None})
        assert found() == [("README.md", 5, "src/core/old.py")]


class TestBase:
    def test_the_trunks_later_work_is_left_out(self, branch, run):
        commit(branch, "Add", {"src/new.py": ""})
        git(branch, "switch", "main")
        commit(branch, "Rename", RENAMED)
        git(branch, "switch", "--detach", "work")
        for flags in ((), ("--base", "main")):
            assert run("review", *flags, "--json")["files"] == ["src/new.py"]

    def test_on_the_trunk_the_work_is_what_is_not_pushed(self, project, run):
        commit(project, "Start", FILES)
        commit(project, "Add", {"src/new.py": ""})
        assert run("review", "--json")["files"] == []
        commit(copy := clone(project), "Rename", RENAMED)
        assert run("-C", str(copy), "review", "--json")["files"] == [ROWS]

    def test_with_no_trunk_it_says_what_it_left_out(self, branch, run):
        git(branch, "branch", "other")
        git(branch, "branch", "-D", "main")
        assert "only uncommitted work" in run("review")

    def test_the_setting_names_the_trunk(self, shop, docs, run):
        schema = (docs / "SCHEMA.md").read_text("utf-8")
        commit(shop, "Set", {"docs/SCHEMA.md": schema.replace("---\n", "---\ntrunk: work\n", 1)})
        git(shop, "switch", "-c", "more")
        commit(shop, "Add", {"src/new.py": ""})
        assert run("review", "--json")["files"] == ["src/new.py"]

    def test_before_the_first_commit_every_line_is_new(self, project, do, found):
        git(project, "init")
        write(project, FILES)
        do("rule", title="No editor", forbid=["import vscode"])
        assert found() == [("src/ui/view.py", 1, "import vscode")]

    def test_a_shallow_clone_compares_the_two_ends(self, branch, run):
        commit(branch, "Rename", RENAMED)
        commit(branch, "Add", {"src/new.py": ""})
        git(branch, "switch", "main")
        copy = str(clone(branch, "--depth=1", "--no-single-branch", "--branch=work"))
        assert "--unshallow" in run("-C", copy, "review", "--json")["notes"][0]
        review = run("-C", copy, "review", "--base", "origin/main", "--json")
        assert [finding["target"] for finding in review["findings"]] == ["load_rows"]
        assert "--unshallow" in review["notes"][0]

    def test_a_partial_clone_says_what_it_lacks(self, branch, run):
        commit(branch, "Rename", RENAMED)
        git(branch, "config", "uploadpack.allowFilter", "true")
        copy = str(clone(branch, "--filter=blob:none"))
        assert "partial" in run("-C", copy, "review", "--base", "HEAD^", "--json")["notes"][0]

    def test_a_clone_that_lacks_the_base_is_no_all_clear(self, branch, run):
        commit(branch, "Rename", RENAMED)
        git(branch, "config", "uploadpack.allowFilter", "true")
        copy = str(clone(branch, "--filter=tree:0"))
        assert "without `--filter`" in run("-C", copy, "review", "--base", "HEAD^", code=2)

    def test_a_clone_that_lacks_the_commits_between_says_so(self, branch, run):
        commit(branch, "Rename", RENAMED)
        commit(branch, "Add", {"src/new.py": ""})
        git(branch, "config", "uploadpack.allowFilter", "true")
        copy = clone(branch, "--filter=tree:0")
        git(copy, "diff", "--name-only", "origin/main", "HEAD")  # This fetches the base's tree.
        review = run("-C", str(copy), "review", "--base", "origin/main", "--json")
        assert "cannot read the commits" in review["notes"][0]

    def test_a_working_tree_that_git_cannot_read_is_no_all_clear(self, branch, run):
        write(branch, RENAMED | {".git/index": "damaged"})
        assert "index file" in run("review", code=2)

    @pytest.mark.parametrize("base", ["nowhere", "--all", "main..work", "^main", "HEAD:README.md"])
    def test_a_base_that_is_no_commit(self, base, branch, run):
        assert "git knows no commit" in run("review", f"--base={base}", code=2)

    def test_no_repository(self, project, run):
        assert "run it in a clone" in run("review", code=2)


class TestForbiddenText:
    def test_only_added_lines_in_the_scope(self, shop, found):
        base = commit(shop, "Old", {ROWS: FILES[ROWS] + "import vscode\nfirst()\n"})
        moved = "import vscode\nif x:\n" + FILES[ROWS] + "import vscode\nfirst()\n"
        write(shop, {ROWS: moved, "src/ui/new.py": "import vscode\n"})
        assert found("--base", base) == [(ROWS, 1, "import vscode")]
        write(shop, {ROWS: "if x:\r\n    import vscode\r\n" + FILES[ROWS]})
        assert found("--base", base) == []

    def test_a_rule_that_cannot_be_read_is_named(self, shop, docs, run):
        rule = docs / "brain/rules/core-is-portable.md"
        rule.write_bytes(rule.read_bytes().replace(b"status: active", b"status: [active"))
        write(shop, {ROWS: "import vscode\n", "docs/brain/rules/plain.md": "# No frontmatter\n"})
        (note,) = run("review", "--json")["notes"]
        assert note.startswith("hub cannot read [[core-is-portable]], so this review is incomplete")

    def test_untracked_files_count_and_ignored_or_binary_ones_do_not(self, shop, found):
        text = "\ufeff# é\r\nimport\tvscode\r\n"
        write(shop, {"src/core/né w.py": text, "src/core/out.js": text, ".gitignore": "out.js"})
        write(shop, {"src/core/a.bin": "\0import vscode"})
        assert found() == [("src/core/né w.py", 2, "import vscode")]

    def test_a_move_counts_only_into_the_scope(self, shop, found):
        git(shop, "mv", "src/ui/view.py", "src/core/view.py")
        assert found() == [("src/core/view.py", 1, "import vscode")]
        base = commit(shop, "Move")
        git(shop, "mv", "src/core/view.py", "src/core/panel.py")
        assert found("--base", base) == []

    @pytest.mark.parametrize(
        ("text", "line", "holds"),
        [
            ("eval(", "x = safe_eval(y)", True),
            ("eval(", "retrieval(y)", False),
            ("var", "variable = 1", False),
            ("Sync(", "readFileSync(path)", True),
            ("a, b", "f(a, b)", True),
            ("a, b", "f(a)", False),
            ("(a+)+$", "a" * 10_000 + "!", False),
            ("(a+)+$", "re = '(a+)+$'", True),
            ("$(touch x): #y", "$(touch x): #y", True),
        ],
        ids=lambda value: str(value)[:20],
    )
    def test_the_text_is_literal(self, text, line, holds, shop, run, found):
        run("rule", "Never this", "--forbid", text)
        write(shop, {"run.py": line, "NOTES.md": line})
        assert found() == [("run.py", 1, text)] * holds

    def test_a_decision_binds_once_accepted_and_its_seal_holds(self, shop, run, found):
        write(shop, {"run.py": "eval(x)\nexec(x)\n", "tools/a.py": "exec(x)\n"})
        run("decision", "Parse input", "--name", "parse", "--forbid", "eval(")
        assert found() == []
        run("accept", "parse")
        run("set", "parse", "forbid+=exec(", "applies_to=run.py")
        assert found() == [("run.py", 1, "eval("), ("run.py", 2, "exec(")]
        assert [f for f in run("lint", "--json")["findings"] if f["level"] == "error"] == []
        run("decision", "Allow it", "--supersedes", "parse", "--status", "accepted")
        assert found() == []

    def test_a_lifted_rule_forbids_nothing(self, shop, run, found):
        write(shop, {"src/core/new.py": "import vscode\n"})
        run("set", "core-is-portable", "status=lifted")
        assert found() == []


def test_what_bears_on_the_changed_files(shop, do, run):
    do("feature", title="Rows", code=[ROWS])
    do("feature", title="Views", code=["src/ui"])
    do("rule", title="Secrets", never="Log a token.")
    do("rule", title="Views are thin", applies_to=["src/ui"])
    for name, keys in {
        "scoped": {"applies_to": ["src/core"], "choice": "Rows are **lists**."},
        "linked": {"features": ["rows"]},
        "elsewhere": {"features": ["rows"], "applies_to": ["src/ui"]},
        "unrelated": {},
    }.items():
        do("decision", title=name, name=name, status="accepted", **keys)
    do("decision", title="Only proposed", applies_to=["src/core"])
    for severity in ("low", "high", "critical"):
        do("bug", text=f"A {severity} crash", name=severity, severity=severity, features=["rows"])
    do("risk", title="Loss", severity="high", features=["rows"])
    write(shop, {ROWS: FILES[ROWS] + "more = 1\n"})
    review = run("review", "--json")
    assert {kind: [one["name"] for one in review[kind]] for kind in list(review)[5:10]} == {
        "rules": ["core-is-portable", "secrets"],
        "decisions": ["scoped", "linked"],
        "features": ["rows"],
        "bugs": ["critical", "high"],
        "risks": ["loss"],
    }
    assert review["rules"][1]["statement"] == "Never: Log a token."
    assert "[[scoped]] scoped. Rows are lists." in run("review")


def test_records_outside_the_hub_govern_by_scope_folder_or_name(project, run):
    decision = "# Rows\n\n## Status\n\n{}\n\n## Decision\n\nKeep lists in `core/rows.py`.\n"
    records = {
        "adr/1.md": decision.format("Accepted"),
        "adr/2.md": decision.format("Superseded"),
        "adr/3.md": "# Views\n\nSee `src/ui/view.py`.\n",
        ".claude/rules/core.md": '---\npaths:\n  - "src/core/**"\n---\n# Core\n',
        ".cursor/rules/python.mdc": "---\nglobs: *.py, *.pyi\n---\nUse types.\n",
        ".cursor/rules/web.mdc": "---\nglobs: *.ts\n---\nUse types.\n",
        "AGENTS.md": "# All\n",
        "src/AGENTS.md": "# Sources\n",
    }
    commit(project, "Start", FILES | records)
    write(project, {ROWS: FILES[ROWS] + "more = 1\n"})
    review = run("review", "--json")
    assert [one["title"] for one in review["rules"]] == ["Core", "python.mdc", "Sources"]
    (record,) = review["decisions"]
    assert (record["file"], record["files"]) == ("adr/1.md", [ROWS])
    assert record["statement"] == "Keep lists in core/rows.py."
    run("init")
    run("import", "adr")
    (page,) = run("review", "--json")["decisions"]
    assert page["file"].startswith("docs/brain/decisions/")


class TestFormats:
    ODD = "src/a,b (1)%[x] é.py"

    @pytest.fixture(autouse=True)
    def _a_project_in_a_subfolder(self, project, do, monkeypatch):
        monkeypatch.delenv("GITHUB_SHA", raising=False)
        title = "No <img src=x> [here](http://example.com) 100%"
        do("rule", title=title, name="plain", forbid=["<b>`[x]"], never="# Use <script>")
        commit(project.parent, "Start")
        write(project, {self.ODD: "\n<b>`[x]\n"})

    def test_annotations(self, run):
        annotation, summary = run("review", "--format", "github").splitlines()
        place = "file=project/src/a%2Cb (1)%25[x] é.py,line=2,title=forbidden-text"
        assert annotation.startswith(f"::warning {place}::")
        assert "100%25" in annotation
        assert summary.endswith("1 finding.")

    def test_sarif(self, run):
        (log,) = json.loads(run("review", "--format", "sarif"))["runs"]
        (result,) = log["results"]
        place = result["locations"][0]["physicalLocation"]
        assert unquote(place["artifactLocation"]["uri"]) == f"project/{self.ODD}"
        assert place["region"] == {"startLine": 2}
        assert result["ruleId"] in [rule["id"] for rule in log["tool"]["driver"]["rules"]]

    def test_markdown_has_ordinary_links_and_no_markup_of_the_users(self, run, monkeypatch):
        html = pyromark.html(run("review", "--format", "markdown"))
        assert 'href="project/docs/brain/rules/plain.md"' in html
        assert 'href="project/src/a%2Cb%20%281%29%25%5Bx%5D%20%C3%A9.py#L2"' in html
        assert html.count("<a ") == 2
        assert not any(tag in html for tag in ("<img", "<script", "<b>", "<h1"))
        for name, value in {"SERVER_URL": "https://example.com", "REPOSITORY": "a/b"}.items():
            monkeypatch.setenv(f"GITHUB_{name}", value)
        monkeypatch.setenv("GITHUB_SHA", "abc")
        assert "(https://example.com/a/b/blob/abc/project/" in run("review", "--format", "markdown")


def test_python_and_mcp_give_what_the_command_prints(shop, hub, docs, run):
    commit(shop, "Rename", RENAMED)
    review = run("review", "--base", "main", "--json")
    assert review["findings"]
    assert hub.review("main") == call(locate(docs), "review", {"base": "main"}) == review


def test_archive_says_where_the_work_of_a_merged_branch_began(shop, do, run, found):
    do("feature", title="Rows", code=[ROWS])
    base = commit(shop, "Describe")
    git(shop, "branch", "-f", "main")
    commit(shop, "Rename", RENAMED)
    commit(shop, "More", {"src/core/new.py": ""})
    git(shop, "switch", "main")
    git(shop, "merge", "--no-ff", "work")
    archived = run("archive", "work", "--json")
    assert archived["base"] == base
    assert f"hub review --base {base[:10]}" in " ".join(archived["notes"])
    assert found("--base", base) == [("README.md", 3, "load_rows")]
