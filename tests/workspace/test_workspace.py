import shutil

import pytest

from hub import Hub, NotFoundError
from hub.agents.mcp.tools import call
from hub.context.sections import size
from hub.setup.init import init
from hub.store.location import locate
from tests.files import by_hand, contents, replace_in


@pytest.fixture(scope="module")
def blank(tmp_path_factory):
    """A project with a new hub, to copy."""
    folder = tmp_path_factory.mktemp("blank")
    (folder / ".git").mkdir()
    init(str(folder), None)
    return folder


@pytest.fixture
def add(project, blank):
    def add(name, *events):
        shutil.copytree(blank, project / name)
        if events:
            Hub.open(project / name).dispatch(list(events))
        return project / name / "docs"

    return add


@pytest.fixture
def configure(project):
    file = project / "docs/SCHEMA.md"
    return lambda line: replace_in(file, "format: 1\n", f"format: 1\n{line}\n")


@pytest.fixture
def trio(add, run):
    add(
        "api",
        {"trigger": "rule", "title": "Never store PII in Redis"},
        {"trigger": "save", "title": "Cache invalidation", "status": "failed"},
    )
    add("apps/web", {"trigger": "handoff", "next": "Cache the fonts"})
    add("_old", {"trigger": "rule", "title": "Never cache in PHP"})
    run("init", "--workspace")
    run("rule", "Never deploy outside the EU")


def headings(text):
    return [line[3:].partition(" (")[0] for line in text.split("\n") if line.startswith("## ")]


def test_init_finds_the_projects_and_writes_in_none(add, project, run):
    add("api")
    add("docs")
    (project / "bare/.git").mkdir(parents=True)
    before = contents(project)
    run("init", "--workspace", "--dry-run")
    assert contents(project) == before
    result = run("init", "--workspace", "--json")
    assert (result["projects"], result["folder"]) == (["api", "docs"], "hub-docs")
    assert "No hub yet in bare" in result["notes"][1]
    assert before.items() <= contents(project).items()
    assert run("init", "--workspace", "--json")["changed"] == []


def test_a_folder_below_a_workspace_gets_its_own_hub(trio, project, run):
    (project / "new").mkdir()
    run("-C", "new", "init")
    assert "new" in headings(run("context"))


def test_the_context_spans_the_projects_and_every_line_names_one(trio, run):
    state = run("context").partition("## Hard rules")[2]
    lines = [line for line in state.split("\n") if line.startswith("- ")]
    assert {line[2:].partition(":")[0] for line in lines} == {"workspace", "api", "web"}
    assert '- api: "Never store PII in Redis" [[api:never-store-pii-in-redis]]' in lines
    assert '- web: handoff (active, 2027-01-15) next: "Cache the fonts"' in lines
    assert "PHP" not in state


def test_a_project_sees_its_own_state_and_the_shared_rules(trio, run):
    run("question", "Who pays for hosting?")
    text = run("-C", "apps/web", "context")
    assert '- workspace: "Never deploy outside the EU"' in text
    assert ["fonts" in text, "Redis" in text, "Who pays" in text] == [True, False, False]
    assert "outside the EU" in run("-C", "apps/web", "context", "--since", "2027-01-15")
    found = run("-C", "apps/web", "recall", "deploy Redis outside the EU", "--json")["matches"]
    assert [(m["project"], m["name"]) for m in found] == [
        ("workspace", "never-deploy-outside-the-eu")
    ]


def test_a_hub_above_that_is_no_workspace_shares_nothing(do, add, run):
    do("rule", title="Never deploy outside the EU")
    add("api", {"trigger": "rule", "title": "Never store PII in Redis"})
    assert "outside the EU" not in run("-C", "api", "context")
    assert "Redis" not in run("context")


def test_search_recall_log_and_changes_span_the_projects(trio, run):
    hits = run("search", "cache invalidation", "--json")["pages"]
    assert (hits[0]["project"], hits[0]["name"]) == ("api", "cache-invalidation")
    assert {hit["project"] for hit in hits} == {"api", "web"}
    assert run("recall", "cache invalidation", "--json")["matches"][0]["project"] == "api"
    for command in ("search", "recall"):
        lines = run(command, "invalidation").splitlines()
        assert {line.split()[0] for line in lines} == {"api:"}
    entries = [e for e in run("log", "--json")["entries"] if e["operation"] != "init"]
    assert [entry["project"] for entry in entries] == ["api", "api", "web", "workspace"]
    changes = run("context", "--since", "2027-01-15")
    assert '- api: 2027-01-15 implementation, failed: "Cache invalidation"' in changes


def test_links_cross_projects_and_lint_spans_them(trio, project, run):
    body = "[[api:cache-invalidation]] [[workspace:architecture]]\n[[api:cache-invalid]] [[apy:x]]"
    by_hand(project / "apps/web/docs", "wiki/notes/n.md", "note", "current", body, kind="user")
    assert "index.md" in run("lint", "--fix")
    report = run("lint", "--json")
    assert [(f["project"], f["path"], f["rule"], f["fix"]) for f in report["findings"]] == [
        ("web", "apps/web/docs/wiki/notes/n.md", "broken-link", fix)
        for fix in ("Did you mean [[api:cache-invalidation]]?", "The workspace has no project apy.")
    ]
    assert "# Cache invalidation" in run("-C", "apps/web", "show", "api:cache-invalidation")
    by_hand(project / "api/docs", "wiki/notes/n.md", "note", "nonsense")
    assert "api/docs/wiki/notes/n.md" in run("lint", code=1)


def test_cross_project_is_opt_in_and_heeds_cross_refs(trio, project, run, configure):
    def targets():
        findings = run("-C", "api", "lint", "--json")["findings"]
        return [finding["target"] for finding in findings if finding["rule"] == "cross-project"]

    run("-C", "api", "note", "Fonts", "--text", "The api serves Web its fonts, and webhooks.")
    assert targets() == []
    configure("lint_enable: [cross-project]")
    assert targets() == ["web"]
    run("-C", "api", "set", "fonts", "cross_refs+=web")
    assert targets() == []


def test_a_broken_project_hides_no_other(trio, project, run):
    replace_in(project / "api/docs/SCHEMA.md", "format: 1", "format: [")
    text = run("context")
    assert ("- api: its hub, and its rules, cannot be read" in text, "fonts" in text) == (
        True,
        True,
    )
    assert "api was left out" in run("log")
    assert "api/docs/SCHEMA.md" in run("lint", "--fix", code=1)


def test_a_project_is_told_when_the_shared_rules_cannot_be_read(trio, project, run):
    replace_in(project / "docs/SCHEMA.md", "format: 1", "format: [")
    assert "The shared rules could not be read" in run("-C", "api", "context")
    assert '- api: "Never store PII in Redis"' in run("context")


def test_forty_projects_fit_with_all_their_rules(add, run, configure):
    for n in range(40):
        docs, day = add(f"service-{n:02}"), f"2026-{n // 28 + 11}-{n % 28 + 1:02}"
        pages = [
            ("brain/rules/r.md", "rule", "active", f"# Never write to table {n} without a lock"),
            ("wiki/handoff.md", "handoff", "active", f"## Next\n\n{'Finish the thing. ' * 9}"),
            *((f"brain/risks/r{k}.md", "risk", "open", f"# {'Grave ' * 12}") for k in range(3)),
        ]
        for page in pages:
            by_hand(docs, *page, last_updated=day, severity="high")
    run("init", "--workspace")
    configure("pinned: [service-05]\narchived: [service-39]")
    text = run("context")
    assert size(text) < 8000
    assert [name for name in headings(text) if name.startswith("service")] == [
        "service-05",
        "service-38",
        "service-37",
    ]
    assert "service-39" not in text
    for n in range(39):
        assert f'- service-{n:02}: "Never write to table {n} without a lock"\n' in text
    others = text.partition("## Other projects")[2]
    assert others.count("\n- service-") == 36


def test_a_command_that_reads_only_the_shared_hub_says_so(trio, run):
    for command in (["ask", "why drizzle"], ["redact", "some private words"]):
        assert "Only the shared hub" in run(*command)
    assert "hub -C PROJECT" in run("set", "api:architecture", "tags=a", code=2)


def test_mcp_shows_a_projects_page_from_the_top_and_not_from_another_project(trio, project):
    shown = call(locate(project), "show", {"page": "api:architecture"})
    assert shown["page"]["type"] == "architecture"
    with pytest.raises(NotFoundError, match="no page"):
        call(locate(project / "apps/web"), "show", {"page": "api:architecture"})
