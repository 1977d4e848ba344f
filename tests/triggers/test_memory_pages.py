import pytest

from hub.errors import InputError
from tests.files import by_hand, document, replace_in

CACHE = "wiki/implementations/cache.md"


def test_a_rule_records_never_why_and_instead(do, docs):
    keys = {"title": "Never log tokens", "why": "Logs are shared", "instead": "Log the id"}
    page = do("rule", **keys, applies_to=[".\\src\\auth"]).page
    assert (page.status, page.meta["applies_to"]) == ("active", ["src/auth"])
    assert "trust" not in page.meta
    assert not do("rule", **keys).changed
    do("rule", title="Never log tokens", instead="Log a hash")
    written = document(docs, page.path)
    assert (written.section("Why"), written.section("Instead")) == ("Logs are shared", "Log a hash")


def test_a_rule_that_does_not_read_as_one_gets_advice(do):
    assert "--never" in do("rule", title="Store PII in Redis", why="Law").notes[0]


def test_saving_again_keeps_the_earlier_approach_and_why(do, docs):
    do("save", title="Cache", approach="A TTL", effort="A day", risks=["a", "b"], status="failed")
    page = do("save", title="cache", approach="By key", why="Too slow", status="verified").page
    assert (page.meta["version"], page.status) == (2, "verified")
    assert document(docs, CACHE).body == (
        "\n# Cache\n\n## Approach\n\nBy key\n\n## Earlier versions\n\n"
        "### Version 1 (failed, 2027-01-15)\n\n**Approach:** A TTL\n\n**Effort:** A day\n\n"
        "**Risks:**\n\n- a\n- b\n\n**Dropped because:** Too slow\n"
    )
    assert not do("save", title="Cache", approach="By key", why="Too slow").changed
    assert do("save", title="Cache", approach="Tags", text="Third try").page.meta["version"] == 3
    headings = [heading.text[:9] for heading in document(docs, CACHE).structure.headings]
    assert headings == ["Cache", "Summary", "Approach", "Earlier v", "Version 2", "Version 1"]


def test_a_new_approach_inherits_neither_result_nor_trust(do):
    do("save", title="Cache", approach="A TTL", status="verified", trust="human")
    page = do("save", title="Cache", approach="By key").page
    assert (page.status, page.meta.get("trust")) == ("in-progress", None)
    assert do("save", title="Cache", approach="Tags", trust="human").page.meta["trust"] == "human"


def test_saving_a_page_written_by_hand_keeps_its_words(do, docs):
    body = "Intro.\n\n## Approach\n\nOld way\n\n## Mine\n\nKept."
    file = by_hand(docs, CACHE, "implementation", "done", body, owner="me")
    file.write_bytes(file.read_bytes().replace(b"\n", b"\r\n"))
    assert do("save", title="Cache", approach="New way", status="done").page.meta["version"] == 2
    text = file.read_bytes()
    assert all(words in text for words in (b"Intro.", b"Old way", b"Kept.", b"owner: me"))
    assert text.count(b"\n") == text.count(b"\r\n")


def test_a_heading_in_the_text_is_not_taken_for_a_section(do, docs, run):
    do("save", title="Cache", approach="A TTL\n\n# Risks\n\nStampede\n\n## Steps\n\nOne")
    do("save", title="Cache", approach="By key", risks=["Misses"])
    do("save", title="Cache", approach="Tags")
    text = document(docs, CACHE).text
    assert [text.count(word) for word in ("Stampede", "Misses", "#### Steps")] == [1, 1, 1]
    do("handoff", goal="Auth\n\n## Next\n\nNot this", next="This")
    assert run("resume", "--json")["handoff"]["next"] == "This"


def test_agreements_are_dated_newest_first(do, docs):
    do("person", title="DNS vendor", role="vendor", text="Net 30", date="2026-06-01")
    do("person", title="DNS vendor", text="Net 60")
    do("person", title="DNS vendor", text="A trial", date="2026-01-01")
    page = do("person", title="DNS vendor", text="Two\n# zones", date="2026-09-01").page
    assert (page.meta["version"], page.meta["role"]) == (4, "vendor")
    assert document(docs, page.path).section("Agreements").split("\n") == [
        "- 2027-01-15: Net 60",
        "- 2026-09-01: Two # zones",
        "- 2026-06-01: Net 30",
        "- 2026-01-01: A trial",
    ]
    assert not do("person", title="DNS vendor", text="Net 60").changed


def test_a_correction_needs_its_why_and_how(do, docs, run):
    with pytest.raises(InputError, match="Add --apply"):
        do("note", title="Squash", kind="correction", why="Bisect")
    page = do("note", title="Squash", kind="correction", why="Bisect", apply="On merge").page
    assert document(docs, page.path).section("How to apply") == "On merge"
    replace_in(docs / page.path, "## Why\n\nBisect\n", "")
    by_hand(
        docs,
        "wiki/notes/b.md",
        "note",
        "current",
        "**Why:** a\n**How to apply:** b",
        kind="correction",
    )
    findings = run("lint", "--json")["findings"]
    faults = [(f["path"], f["target"]) for f in findings if f["rule"] == "incomplete-correction"]
    assert faults == [(page.path, "Why")]


def test_a_hub_that_only_these_triggers_wrote_is_clean(do, run):
    do("rule", title="Never log tokens", why="Logs are shared")
    do("save", title="Cache", approach="A TTL", status="failed")
    do("save", title="Cache", approach="By key", status="done")
    do("person", title="DNS vendor", text="Net 30")
    do("note", title="Prefers short answers", text="No preamble.", kind="user")
    do("stack", package="uv", replaces=["pip"])
    do("handoff", next=["One"])
    do("handoff", next=["Two"])
    assert run("lint", "--strict", "--json")["findings"] == []


def test_a_plain_note_is_about_the_project_and_no_orphan(do, hub):
    assert do("note", title="Staging resets at night").page.meta["kind"] == "project"
    assert hub.lint().findings == []
    do("note", title="The style guide", kind="reference")
    assert do("note", title="The style guide").page.meta["kind"] == "reference"
