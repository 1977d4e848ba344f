import itertools
import os
import subprocess

import pytest

from hub.exchange.importer.formats import FORMATS
from tests.exchange.samples import (
    ADRS,
    ALL,
    BRAIN,
    CLAUDE,
    CLINE,
    DOT_MEMORY,
    TRIO,
    WIKI,
    lost_sentences,
    write,
)
from tests.files import contents, document


@pytest.fixture
def bring(run, docs, project):
    """Imports files from a folder of the project, and returns the hub's pages by name."""

    def bring(files, *flags, into="old/stuff"):
        write(project / into, files)
        bring.result = run("import", into, *flags, "--json")
        return {page["name"]: page for page in run("list", "--json")["pages"]}

    return bring


def errors(run):
    return [found for found in run("lint", "--json")["findings"] if found["level"] == "error"]


@pytest.mark.parametrize("format", ALL)
def test_each_format_is_known_by_content_and_arrives_whole_and_once(format, run, docs, project):
    source = write(project / "old" / "stuff", ALL[format])
    before, empty = contents(source), contents(docs)
    assert run("import", "old", "--personal", "--dry-run", "--json")["diff"]
    assert contents(docs) == empty

    [found] = run("import", "old", "--personal", "--json")["sources"]
    assert (found["format"], found["path"]) == (format, "old/stuff")
    assert contents(source) == before
    assert set(before.values()) <= set(contents(docs / "raw" / "imports").values())
    assert errors(run) == []
    assert lost_sentences(source, docs) == []

    source.rename(project / "old" / "moved")
    assert run("import", "old", "--personal", "--json")["changed"] == []
    run("undo")
    assert contents(docs).keys() == empty.keys()


@pytest.mark.parametrize("format", ALL)
def test_files_saved_on_windows_read_the_same(format, bring, run):
    def gist(pages):
        return {
            name: (page["title"], {k: v for k, v in page["meta"].items() if k in keys})
            for name, page in pages.items()
        }

    keys = ("status", "aliases", "tags", "summary", "seal", "created", "alternatives")
    plain = gist(bring(ALL[format]))
    run("undo")
    encodings = itertools.cycle(["utf-16", "utf-8-sig"])
    saved = {
        path: text.replace("\n", "\r\n").encode(next(encodings)) if isinstance(text, str) else text
        for path, text in ALL[format].items()
    }
    assert gist(bring(saved)) == plain


def test_non_breaking_spaces_from_a_web_page_still_set_fields_apart(bring):
    record = ADRS["0002-use-sqlite.md"].replace(" ", "\xa0")
    page = bring(ADRS | {"0002-use-sqlite.md": record})["2021-03-04-use-sqlite"]
    assert (page["status"], page["meta"]["alternatives"]) == ("accepted", ["Postgres"])


def test_the_command_offers_every_format(run):
    assert f"--format {'|'.join(FORMATS)}\n" in run("import", "--help")


def test_a_brain_keeps_statuses_versions_trust_and_rejections(bring, docs, run):
    pages = bring(BRAIN)
    shop = pages["shop-cache"]["meta"]
    assert (shop["status"], shop["version"], shop["trust"]) == ("verified", 2, "preference")
    assert (shop["last_updated"], shop["allow_conflict"]) == ("2026-05-12", ["relational-db"])
    assert shop["summary"] == "Drop keys when a price > 0 [list] changes"
    assert shop["imported_from"] == "old/stuff/projects/shop/cache.md"
    assert (pages["cache"]["status"], pages["cache"]["meta"]["trust"]) == ("failed", "inferred")
    choice = pages["2026-04-01-ovh-over-fly-us-eu-render"]
    assert (choice["status"], choice["meta"]["alternatives"]) == (
        "accepted",
        ["Fly (US, EU)", "Render"],
    )
    assert (pages["dns-vendor"]["status"], pages["dns-vendor"]["meta"]["role"]) == (
        "paused",
        "vendor",
    )
    rules = {page["title"] for page in pages.values() if page["type"] == "rule"}
    assert rules == {"Never ship on a Friday", "Never log card numbers (in shop)"}
    assert document(docs, "wiki/handoff.md").section("Next") == "refunds"
    assert "the cart" in run("resume")
    assert bring.result["sources"][0]["unplaced"] == ["notes-from-the-project-index"]


def test_in_a_workspace_each_project_gets_its_own(run, docs, project):
    schema = document(docs, "SCHEMA.md").with_values({"workspace": "true"})
    (docs / "SCHEMA.md").write_bytes(schema.to_bytes().replace(b'"true"', b"true"))
    for name in ("shop", "blog"):
        (project / name / ".git").mkdir(parents=True)
        run("-C", name, "init")
    write(project / ".project-brain", BRAIN)
    write(project / "shop" / "adr", ADRS)
    run("import", ".")

    def titles(hub, type):
        return {page["title"] for page in run("-C", hub, "list", "--type", type, "--json")["pages"]}

    assert titles(".", "rule") == {"Never ship on a Friday"}
    assert titles("shop", "rule") == {"Never log card numbers"}
    assert titles("shop", "decision") == {"Use files", "Use SQLite", "Cache"}
    assert (project / "blog/docs/wiki/implementations/cache.md").is_file()
    settings = document(docs, "SCHEMA.md").values
    assert (settings["pinned"], settings["archived"]) == (["shop"], ["blog"])
    assert run("import", ".", "--json")["changed"] == []


def test_personal_notes_stay_out_of_every_file_until_asked_for(bring, docs):
    pages = bring(CLAUDE | {"MEMORY.md.bak-1": CLAUDE["MEMORY.md"]})
    assert bring.result["sources"][0]["withheld"] == ["user_me.md"]
    assert not any(b"moths" in data for data in contents(docs).values())
    assert pages["feedback-tests"]["meta"]["kind"] == "correction"
    assert pages["feedback-tests"]["meta"]["aliases"] == ["feedback_tests"]
    assert document(docs, "wiki/notes/feedback-tests.md").section("Why").startswith("A mock hid")
    later = bring(CLAUDE, "--personal")
    assert later.keys() - pages.keys() == {"user-me"}


def test_a_memory_folder_becomes_a_handoff_records_and_knowledge(bring, docs, run):
    pages = bring(DOT_MEMORY)
    assert (pages["handoff"]["status"], pages["handoff"]["meta"]["last_updated"]) == (
        "paused",
        "2026-02-10",
    )
    assert document(docs, "wiki/handoff.md").section("Guardrails") == "- Leave the schema as it is"
    [session] = (docs / "raw" / "handoffs").glob("2026-02-09*")
    assert "tags: [auth, ui]" in session.read_text()
    assert pages["2026-02-09-use-signed-cookies"]["status"] == "accepted"
    assert pages["user-preferences"]["meta"]["trust"] == "preference"
    assert "One process serves" in document(docs, "brain/architecture.md").body


def test_an_older_handoff_does_not_replace_the_hubs_own(bring, do, docs):
    do("handoff", next=["Our own step"])
    bring(TRIO)
    assert document(docs, "wiki/handoff.md").section("Next") == "Our own step"
    assert len(list((docs / "raw" / "handoffs").iterdir())) == 2


def test_the_stack_and_the_architecture_keep_what_they_said(bring, do, docs):
    do("stack", package="left-pad", version="1.3")
    bring(CLINE)
    stack = document(docs, "brain/stack.md").body
    assert "left-pad" in stack
    assert "runs on Deno" in stack
    assert "[[stack|techContext]]" in document(docs, "brain/architecture.md").body


def test_records_keep_their_numbers_lineage_and_links(bring, docs, run):
    pages = bring(ADRS, into="doc/adr")
    old, new = pages["2020-01-02-use-files"], pages["2021-03-04-use-sqlite"]
    assert (old["status"], old["meta"]["superseded_by"]) == ("superseded", f"[[{new['name']}]]")
    assert (new["status"], new["meta"]["supersedes"]) == ("accepted", [f"[[{old['name']}]]"])
    assert new["meta"]["alternatives"] == ["Postgres"]
    held = run("show", "ADR-3", "--json")["page"]
    assert (held["status"], held["meta"]["original_status"]) == ("proposed", "on hold")
    body = document(docs, old["path"]).body
    assert f"[[{new['name']}|the next one]]" in body
    assert "(../../../src/store.py)" in body
    assert "(../../raw/imports/doc-adr/plan-" in body
    run("edit", old["name"], "--section", "Decision", "--text", "No.", code=2)


def test_a_number_that_two_records_share_is_no_alias(bring):
    twin = ADRS["0003-cache.md"].replace("Cache", "Queue")
    pages = bring(ADRS | {"0003-queue.md": twin})
    assert not any("ADR-3" in page["meta"].get("aliases", []) for page in pages.values())


def test_a_later_run_adds_what_is_new_and_reports_what_changed(bring, docs):
    first = bring(TRIO)
    added = "\n## ADR-003: Use pixi\n**Status:** active\n**Decision:** Install with pixi.\n"
    text = TRIO["DECISIONS.md"].replace("active", "superseded by ADR-003") + added
    second = bring(TRIO | {"DECISIONS.md": text})
    [pixi] = second.keys() - first.keys()
    [uv] = (page for page in second.values() if page["title"] == "Use uv")
    assert (uv["status"], uv["meta"]["superseded_by"]) == ("superseded", f"[[{pixi}]]")

    bring(TRIO | {"DECISIONS.md": text.replace("It locks versions", "It is quick")})
    assert bring.result["sources"][0]["outdated"] == [uv["name"]]
    assert "It locks versions" in document(docs, uv["path"]).body


def test_a_wikis_links_lead_to_the_same_pages(bring, docs, run):
    pages = bring(WIKI)
    tides = pages["tide-tables"]
    assert (tides["status"], tides["meta"]["last_updated"]) == ("outdated", "2026-01-06")
    assert (tides["meta"]["tags"], tides["meta"]["original_seal"]) == (["concept"], "wax")
    assert tides["meta"]["summary"] == "when the water comes"
    body = document(docs, tides["path"]).body
    assert "[[moon#Phases|moon]]" in body
    assert "| [[tide-tables\\|Tide Tables]] |\n\n`[[Tide Tables]]`" in body
    assert ": yaml" in document(docs, pages["sources-moon"]["path"]).body
    rules = {found["rule"] for found in run("lint", "--json")["findings"]}
    assert not rules & {"broken-link", "ambiguous-link", "damaged-view"}
    assert "The harbour almanac" in run("log")


def test_secrets_are_masked_in_the_copy_too(bring, docs, run):
    files = CLINE | {"techContext.md": "# Tech\n\nDB_PASSWORD=swordfish99\n"}
    bring(files)
    assert not any(b"swordfish" in data for data in contents(docs).values())
    run("undo")
    bring(files, "--keep-secrets")
    assert b"swordfish" in (docs / "brain/stack.md").read_bytes()


def test_an_undated_record_is_as_old_as_its_first_commit(bring, project):
    write(project / "old/stuff", ADRS)
    commit = ["-c", "user.name=a", "-c", "user.email=a@example.com", "commit", "-qm", "."]
    for arguments in (["init", "-q"], ["add", "old"], [*commit, "--date=2019-05-06T12:00"]):
        subprocess.run(["git", *arguments], cwd=project, check=True)
    assert bring({})["2019-05-06-cache"]["meta"]["inferred"] == ["created"]


def test_a_source_outside_the_project_leaves_no_absolute_path(run, docs, tmp_path):
    source = write(tmp_path / "-home-someone-shop" / "memory", CLAUDE)
    run("import", str(source))
    assert (
        document(docs, "wiki/notes/staging.md").values["imported_from"] == "shop/memory/staging.md"
    )


def test_links_to_other_folders_are_not_followed(bring, project, tmp_path):
    write(tmp_path / "elsewhere", {"diary.md": "Not for the hub."})
    write(project / "old/stuff", WIKI)
    os.symlink(tmp_path / "elsewhere", project / "old/stuff/wiki/more")
    assert "diary" not in bring({})


@pytest.mark.parametrize(
    ("files", "path", "message"),
    [
        ({}, "nowhere", "does not exist"),
        ({}, "docs/wiki", "part of a hub"),
        ({"a/.project-brain/index.md": "# Unrelated\n"}, ".", "--format wiki"),
        ({"a/b.md": "Words.\n"}, "a/b.md", "no format"),
        ({f"a/{k}": v for k, v in CLINE.items()} | {"a/x.md": b"\0\1"}, "a", "x.md is binary"),
    ],
)
def test_what_cannot_be_imported_is_refused_whole(files, path, message, run, docs, project):
    write(project, files)
    before = contents(docs)
    assert message in run("import", path, code=2)
    assert contents(docs) == before


def test_records_beside_the_hub_are_found_and_the_hub_is_not(run, docs, project):
    write(docs / "adr", ADRS | {"0004-empty.md": ""})
    [found] = run("import", ".", "--json")["sources"]
    assert found["path"] == "docs/adr"
    assert sum(page["type"] == "decision" for page in found["imported"]) == 3


def test_any_markdown_comes_in_on_request(bring):
    assert bring({"plain.md": "Only words.\n"}, "--format", "wiki")["plain"]["type"] == "note"


def test_text_after_a_list_of_decisions_is_kept(bring, docs, project):
    log = "# Knowledge\n\n## Decisions\n\n- Use SQLite\n\nWe review all of these each spring.\n"
    pages = bring(DOT_MEMORY | {"knowledge.md": log})
    assert "Use SQLite" in {page["title"] for page in pages.values() if page["type"] == "decision"}
    assert "each spring" in (docs / pages["decisions"]["path"]).read_text("utf-8")
