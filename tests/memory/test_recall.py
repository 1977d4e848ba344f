import pytest

from tests.files import by_hand, contents


@pytest.fixture
def remembered(hub):
    events = []

    def do(trigger, **keys):
        events.append({"trigger": trigger, **keys})

    do("rule", title="Never store PII in Redis", why="It is not encrypted", instead="Keep ids")
    do("rule", title="Never deploy outside the EU", trust="human")
    do("rule", title="Generated client", never="Edit it by hand", applies_to=["src/api/gen"])
    do(
        "decision",
        title="Use Drizzle for database access",
        why="We own the SQL",
        alternatives=["Prisma: it needs an engine binary", "raw SQL strings"],
        never="Run migrations at start-up",
        status="accepted",
        name="drizzle",
    )
    do("decision", title="Keep orders in SQLite", alternatives=["PostgreSQL"], name="sqlite")
    do("decision", title="Rewrite the billing worker in Rust", name="rust")
    do("reject", page="rust", why="Nobody here knows it")
    do("save", title="Ad cache", approach="Expire entries with a TTL of 60 s", status="failed")
    do("save", title="Ad cache", approach="Invalidate on write", why="Stale ads", status="verified")
    do("save", title="Swap the logo", status="done")
    do("save", title="Websocket notifications", text="The proxy drops them.", status="failed")
    do("stack", package="uv", replaces=["pip", "poetry"])
    do("note", title="Squash commits before merging", kind="correction", why="Bisect", apply="PRs")
    hub.dispatch(events)


@pytest.fixture
def recall(run):
    return lambda text: run("recall", text, "--json")["matches"]


EXPECTED = [
    ("switch to Prisma", "drizzle", "rejected", "We own the SQL"),
    ("could we try prisma for the new reporting tables", "drizzle", "rejected", "engine binary"),
    ("run the migrations on start-up", "drizzle", "forbidden", "at start-up"),
    ("adopt drizzle", "drizzle", "decided", "already decided"),
    ("move to postgres", "sqlite", "opposed", "only proposed"),
    ("rewrite billing in rust", "rust", "rejected", "Nobody here knows it"),
    ("cache email addresses in redis", "never-store-pii-in-redis", "forbidden", "Keep ids"),
    ("deploy to us-east-1", "never-deploy-outside-the-eu", "forbidden", "outside the EU"),
    ("fix a typo in src/api/gen/users.ts", "generated-client", "forbidden", "by hand"),
    ("expire entries with a TTL", "ad-cache", "failed", "Stale ads"),
    ("invalidate the ad cache", "ad-cache", "done", "verified"),
    ("did we already swap the logo?", "swap-the-logo", "done", "already done"),
    ("push notifications over websockets", "websocket-notifications", "failed", "proxy drops"),
    ("install it with poetry", "stack", "rejected", "uv in place of poetry"),
    ("merge without squashing", "squash-commits-before-merging", "advised", "Bisect"),
]


def test_it_finds_what_stands_against_an_intention(remembered, recall):
    for text, name, verdict, reason in EXPECTED:
        found = {match["name"]: match for match in recall(text)}
        assert name in found, text
        assert (found[name]["verdict"], reason in found[name]["reason"]) == (verdict, True), text


def test_a_common_word_makes_no_match(remembered, recall):
    for text in (
        "store invoices in S3",
        "add a dark theme",
        "switch to pnpm",
        "use MySQL",
        "run the linter",
        "write release notes for the next version",
        "never",
        "?!",
    ):
        assert recall(text) == [], text


def test_the_gravest_comes_first_with_date_and_trust(remembered, do, recall):
    do("save", title="Deploy to the EU", status="done")
    first, second = recall("deploy outside the EU")
    assert (first["verdict"], first["date"], first["trust"]) == ("forbidden", "2027-01-15", "human")
    assert (second["verdict"], second["trust"], second["stale"]) == ("done", "unknown", False)


def test_a_word_that_the_whole_hub_uses_matches_only_in_part(docs, recall):
    for subject in ("zip", "copy", "sign", "nest", "inline"):
        by_hand(docs, f"brain/rules/{subject}.md", "rule", "active", f"# Never {subject} a plugin")
    matches = recall("sign the plugin")
    assert [m["name"] for m in matches if "only in part" not in m["reason"]] == ["sign"]
    assert (matches[0]["name"], len(matches)) == ("sign", 5)


def test_work_ages_and_rules_do_not(remembered, do, recall, run, monkeypatch):
    do("rule", title="Never call Stripe from a test", review_by="2027-02-01")
    monkeypatch.setenv("HUB_TODAY", "2028-01-15")
    assert [m["stale"] for text in ("logo", "Redis", "Stripe") for m in recall(text)] == [
        True,
        False,
        True,
    ]
    assert "may be stale" in run("recall", "swap", "the", "logo")


def test_what_no_longer_holds_no_longer_forbids(remembered, do, recall):
    do("set", page="never-store-pii-in-redis", values={"status": "lifted"})
    do("decision", title="Use Prisma", supersedes=["drizzle"], status="accepted", name="prisma")
    assert recall("store PII in Redis") == []
    assert [(m["name"], m["verdict"]) for m in recall("switch to Prisma")] == [
        ("prisma", "decided")
    ]
    assert "superseded by [[prisma]]" in recall("go back to Drizzle")[0]["reason"]


def test_it_reads_labels_written_by_hand_and_sees_edits(docs, recall):
    body = "**Never:** unzip a bundle blindly\n**Why:** stray files\n**Instead:** list it first"
    by_hand(docs, "brain/rules/bundles.md", "rule", "active", body)
    assert recall("unzip the bundle")[0]["reason"].endswith("stray files. Instead: list it first.")
    by_hand(docs, "brain/rules/bundles.md", "rule", "active", body.replace("stray", "lost"))
    assert "lost files" in recall("unzip the bundle")[0]["reason"]


def test_it_writes_nothing_and_refuses_an_empty_question(remembered, docs, run):
    before = contents(docs)
    assert "FORBIDDEN" in run("recall", "store PII in Redis")
    assert "Say what you are about to do" in run("recall", " ", code=2)
    assert contents(docs) == before


def test_a_rule_does_not_forbid_what_it_asks_for_instead(do, run):
    do("rule", title="Never log API keys", why="Logs leak.", instead="Log the key id")
    verdicts = [
        run("recall", text, "--json")["matches"][0]["verdict"]
        for text in ("log the key id", "log the API key", "log the API key with its id")
    ]
    assert verdicts == ["advised", "forbidden", "forbidden"]


def test_trust_is_named_only_where_a_page_has_it(remembered, do, run):
    do("rule", title="Never bundle Moment")
    assert "2027-01-15, from a person)" in run("recall", "deploy outside the EU")
    assert "(rule, active, 2027-01-15)" in run("recall", "bundle Moment")


def test_the_verdict_stands_beside_what_it_is_about(remembered, run):
    assert run("recall", "switch to Prisma").startswith("REJECTED Prisma · see Use Drizzle")
    assert run("recall", "install it with poetry").startswith("REJECTED poetry · see Stack")
    assert run("recall", "swap the logo").startswith("DONE Swap the logo (")


@pytest.mark.parametrize("trigger", ["rule", "decision"])
def test_forbidden_code_is_recalled(do, recall, trigger):
    keys = {"forbid": ["import aiohttp", "fetchall("], "applies_to": ["src"]}
    status = {"status": "accepted"} if trigger == "decision" else {}
    do(trigger, title="Stay small", why="Memory is short", **keys, **status)
    [match] = recall("read the rows with cursor.fetchall()")
    assert match["verdict"] == "forbidden"
    assert match["reason"] == f"A {trigger} forbids `fetchall(` in `src`. Why: Memory is short."
    [match] = recall("download them with aiohttp")
    assert match["reason"].startswith(f"It matches only in part. A {trigger} forbids `import")
    assert recall("add a CSV import") == []
