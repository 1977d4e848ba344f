import pytest

from hub.exchange.exporter.mask_hosts import masked
from tests.exchange.samples import TRIO, write
from tests.files import by_hand, contents, document


@pytest.fixture
def filled(do, docs):
    do("rule", title="Never store PII in Redis", why="It is not encrypted")
    do("handoff", goal="Refunds", next=["Call the bank"], deferred=[f"Thing {n}" for n in range(9)])
    do("note", title="About me", kind="user", text="Afraid of moths.")
    text = "It is db1.example.com:5432, with PASSWORD=swordfish99."
    by_hand(docs, "wiki/notes/servers.md", "note", "current", text)
    for n in range(20):
        by_hand(
            docs,
            f"brain/decisions/choice-{n:02}.md",
            "decision",
            "accepted",
            "## Why\n\n" + "Ünïcode reasons. " * 40,
        )
        by_hand(
            docs,
            f"brain/rules/ban-{n:02}.md",
            "rule",
            "active",
            "## Why\n\nIt broke.\n\n## Instead\n\nAsk.",
        )


def test_one_file_has_the_map_then_the_pages(filled, run, project):
    run("export")
    text = (project / "hub-export.md").read_text("utf-8")
    order = ["Map: hard rules", "Map: note pages", "It is not encrypted", "Ünïcode", "It is [host]"]
    assert sorted(order, key=text.index) == order
    assert not any(
        word in text for word in ("swordfish", "example.com", "5432", "moths", "hub:view")
    )
    assert "No updates needed" in run("export")
    whole = run("export", "--stdout", "--include-infra")
    assert "db1.example.com:5432" in whole
    assert "swordfish" not in whole


@pytest.mark.parametrize("tokens", [100, 150, 400, 1000, 3000])
def test_the_budget_holds_and_rules_go_last(tokens, filled, run, project):
    result = run("export", "--max-tokens", str(tokens), "--json")
    assert (project / "hub-export.md").stat().st_size <= tokens * 4
    assert "Never store PII in Redis" in result["text"]
    assert f"{result['left_out_count']} pages left out" in result["text"]


def test_a_file_that_someone_wrote_is_never_replaced(filled, run, project):
    run("export", "--as", "three-files")
    with (project / "STACK.md").open("a") as file:
        file.write("Mine.\n")
    before = contents(project)
    assert "would be lost" in run("export", "--as", "three-files", code=2)
    assert contents(project) == before


def test_the_three_files_keep_their_budgets_and_archive_the_rest(filled, run, project):
    run("export", "--as", "three-files", "--out", "out")
    files = {path: data.decode() for path, data in contents(project / "out").items()}
    for name, budget in {"DECISIONS.md": 60, "CONTEXT.md": 20, "STACK.md": 80}.items():
        assert budget - 10 < files[name].count("\n") <= budget
    assert "Thing 8" in files["CONTEXT.md"]
    assert (files["DECISIONS.md"] + files["references/decisions-archive.md"]).count("## ADR-") == 20
    assert (files["STACK.md"] + files["references/stack-archive.md"]).count("**Never:**") == 21


def test_the_archives_are_imported_with_the_three_files(filled, run, do):
    do("handoff", next=["Call the bank"], guardrails=["Leave the schema"])
    run("export", "--as", "three-files", "--out", "out")
    [source] = run("import", "out", "--dry-run", "--json")["sources"]
    types = [page["type"] for page in source["imported"]]
    assert (types.count("decision"), types.count("rule")) == (20, 21)
    assert "context-archive" in source["unplaced"]


def test_the_three_files_come_back_as_they_went_in(run, docs, project):
    write(project / "in", TRIO)
    run("import", "in")
    run("export", "--as", "three-files", "--out", "out")
    for name, text in TRIO.items():
        lines = (project / "out" / name).read_text("utf-8").split("\n")
        assert lines[1:] == text.split("\n")[1:]


def test_a_workspace_exports_the_chosen_projects_and_what_is_shared(run, docs, project, do):
    schema = document(docs, "SCHEMA.md").with_values({"workspace": "true"})
    (docs / "SCHEMA.md").write_bytes(schema.to_bytes().replace(b'"true"', b"true"))
    do("rule", title="Never deploy at night")
    for name in ("shop", "blog"):
        (project / name / ".git").mkdir(parents=True)
        run("-C", name, "init")
        run("-C", name, "note", f"Fact of {name}", "--text", "So.")
    for arguments in (("export", "--project", "shop"), ("-C", "shop", "export")):
        text = run(*arguments, "--stdout")
        assert "Fact of shop" in text
        assert "Never deploy at night" in text
        assert "blog" not in text
    assert "[[blog:fact-of-blog]]" in run("export", "--stdout")
    assert "Did you mean shop" in run("export", "--project", "shoq", code=2)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("at 10.0.0.7:8080, or 192.168.0.0/16.", "at [ip]:[port], or [ip]."),
        ("on 2001:db8::7 and [::1]:80", "on [ip] and [[ip]]:[port]"),
        ("https://git.example.org/a/b and db.internal.", "https://[host]/a/b and [host]."),
        (
            "postgres://app:s3cr3t!@db:5432/shop",
            "postgres://app:[masked password]@[host]:[port]/shop",
        ),
        (
            "localhost:3000, redis:6379, port 22, PORT=8080",
            "[host]:[port], redis:[port], port [port], PORT=[port]",
        ),
        ("DB_HOST=pg01 and ssh -p 2222 deploy@web1", "DB_HOST=[host] and ssh -p [port] [host]"),
        ("https://github.acme.com/a, github.com.acme.io", "https://[host]/a, [host]"),
        ("https://acme.cloudflare.com and docs.acme.com", "https://[host] and [host]"),
        ("https://me:s3cr3t!@github.com/a", "https://me:[masked password]@github.com/a"),
        ("mail ops@example.com.", "mail [email]."),
        ("in /var/log/app.log, `/data/x` and ~/.ssh/id.", "in [path], `[path]` and [path]."),
        (r"C:\Users\someone\app and \\files\share", "[path] and [path]"),
    ],
)
def test_infrastructure_is_masked(text, expected):
    assert masked(text, include_infra=False) == expected


@pytest.mark.parametrize(
    "text",
    [
        "src/app.py:273, README.md, Node.js, run.sh and ../lib/a/b.rs",
        "v1.2.3.4 and 3.11.7 at 12:30:45 on 2026-05-12, 16:9, std::vec, node:20",
        "GET /users/7, /api/orders/new, /compact and read/write/delete",
        "logger.info(x), react@18.2.0, the report 2026, [[shop:2026-04-01-use-files]]",
        "https://github.com/a/b/issues/7, https://docs.python.org/3/library/re.html and pypi.org.",
        "The host: a small box. Support 4500 users.",
    ],
)
def test_ordinary_text_is_not(text):
    assert masked(text, include_infra=False) == text


def test_the_map_says_when_a_milestone_is_due_and_how_grave_a_risk_is(do, run):
    do("milestone", title="v1", status="active", target_date="2027-03-01")
    do("milestone", title="v2", status="planned")
    do("risk", title="Exports leak", severity="high")
    text = run("export", "--stdout")
    for expected in ("(active, due 2027-03-01)", "(planned, no target date)", "high severity)"):
        assert expected in text


def test_an_imported_status_of_verified_goes_out_again(docs, project, run):
    context = "# Context\n\n## Current Layer\nLayer 2. Status: verified\n\n## Next Action\nShip\n"
    (project / "old").mkdir()
    (project / "old/CONTEXT.md").write_text(context)
    run("import", "old")
    run("export", "--as", "three-files", "--out", "out")
    assert "Layer 2. Status: verified" in (project / "out/CONTEXT.md").read_text()
