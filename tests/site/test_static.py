import re
from html import unescape
from urllib.parse import unquote

import pytest

from tests.files import by_hand, contents


def published(folder):
    return b"\n".join(name.encode() + data for name, data in contents(folder).items()).lower()


def test_every_link_is_relative_and_leads_to_a_file(product, build):
    by_hand(product, "wiki/notes/100% é & co.md", "note", "odd/status", "[[../gone]] [[index]]")
    by_hand(product, "wiki/misc/stray.md", "../up", "new", "[[100% é & co]] [[SCHEMA]] [[log]]")
    out = build("--include-raw")
    links = {
        (file.parent, unescape(link))
        for file in out.rglob("*.html")
        for link in re.findall(r'(?:href|src)="([^"#]+)', file.read_text("utf-8"))
    }
    assert len(links) > 100
    for folder, link in links:
        target = (folder / unquote(link)).resolve()
        assert target.is_file(), link
        assert target.is_relative_to(out), link


def test_the_promised_addresses(product, do, build):
    raw = do("bug", text="It crashes.").page.meta["raw"]
    promised = [
        *("index", "feedback", "decisions", "risks", "graph", "pages", "activity", "health"),
        *("wiki/features/export", "brain/architecture", "SCHEMA", raw, "wanted/audit-trail"),
        *("types/risk", "types/risk/open", "types/vision", "types/decision/rejected"),
    ]
    out = build("--include-raw")
    assert [address for address in promised if not (out / f"{address}.html").is_file()] == []


def test_feedback_about_no_feature_comes_last_and_no_feature_is_cut(docs, do, build):
    for number in range(25):
        by_hand(docs, f"wiki/features/f{number}.md", "feature", "planned")
        by_hand(docs, f"wiki/feedback/a{number}.md", "feedback", "new", features=[f"f{number}"])
        by_hand(docs, f"wiki/feedback/b{number}.md", "feedback", "new")
    html = (build() / "feedback.html").read_text("utf-8")
    rows = re.findall(r">(F\d+|No feature)<", html)
    assert (len(rows), rows[-1]) == (26, "No feature")


def test_a_pages_details_are_set_for_people(docs, build):
    values = {"rating": "2", "source": "https://tracker.invalid/?a&b", "tags": ["javascript:go()"]}
    by_hand(docs, "wiki/feedback/slow.md", "feedback", "new", **values)
    html = (build() / "wiki/feedback/slow.html").read_text("utf-8")
    assert "2 of 5 stars" in html
    assert 'href="https://tracker.invalid/?a&amp;b"' in html
    assert "<div>javascript:go()</div>" in html


def test_the_timeline_quotes_the_choice_of_a_madr_record(docs, build):
    body = "## Context\n\nIt is slow.\n\n## Decision Outcome\n\nUse a cache."
    by_hand(docs, "brain/decisions/cache.md", "decision", "proposed", body)
    assert '"choice">Use a cache.<' in (build() / "decisions.html").read_text("utf-8")


def test_a_long_list_goes_on_over_several_sheets(docs, build):
    for number in range(201):
        by_hand(docs, f"wiki/notes/n{number:03}.md", "note", "current")
    out = build()
    assert 'href="../types/note.2.html"' in (out / "types/note.html").read_text("utf-8")
    assert "N200" in (out / "types/note.2.html").read_text("utf-8")


def test_raw_files_and_people_are_left_out_unless_asked_for(product, do, run, build):
    do("person", title="Zelda Undone", text="Left.")
    run("undo")
    by_hand(
        product, "wiki/people/zelda.md", "person", "active", "Pays 900. [[x]]", features=["sync"]
    )
    do("set", page="zelda", values={"status": "paused"})
    do("feedback", text="Too slow.\n\nQuokka", title="Slow", points=["Slow"], author="Yorick")
    do("refresh")
    (product / "inbox/waiting.txt").write_text("Narwhal")
    private = (b"zelda", b"pays 900", b"quokka", b"yorick")

    everything = published(build("--include-raw", "--include-people"))
    assert [word for word in (*private, b"narwhal") if word in everything] == list(private)
    default = published(build())
    assert [word for word in private if word in default] == []


def test_an_error_about_a_withheld_file_still_counts(docs, do, build):
    raw = do("bug", text="It crashes.").page.meta["raw"]
    (docs / raw).write_text("Edited.")
    health = (build() / "health.html").read_text("utf-8")
    assert 'id="rule-raw-modified"' in health
    assert raw not in health


def test_only_linked_images_inside_the_hub_are_published(docs, project, build):
    for name in ("used.png", "unused.png", "raw/pasted.png", "../beyond.png"):
        (docs / name).write_bytes(b"\x89PNG" + name.encode())
    (docs / "drawn.svg").write_text("<svg/>")
    (project / "secret.md").write_text("# Walrus")
    (docs / "wiki/linked.md").symlink_to(project / "secret.md")
    (docs / "alias.png").symlink_to(docs / "raw/pasted.png")
    embeds = "![[used.png]] ![[pasted.png]] ![[alias.png]] ![[drawn.svg]] ![](../../beyond.png)"
    by_hand(docs, "wiki/shots.md", "note", "current", f"{embeds} [[linked]]")
    out = build()
    images = {file.name for file in out.rglob("*") if file.suffix in (".png", ".svg")}
    assert images == {"used.png", "icon.svg"}
    assert b"data:image/svg+xml;base64," in (out / "wiki/shots.html").read_bytes()
    assert b"walrus" not in published(out)


def test_a_rebuild_removes_its_own_outdated_files_and_no_others(docs, build):
    note = by_hand(docs, "wiki/notes/brief.md", "note", "current")
    out = build()
    (out / "CNAME").write_text("mine")
    note.unlink()
    build()
    assert not (out / "wiki/notes").exists()
    assert (out / "CNAME").read_text() == "mine"


def test_building_changes_no_page_and_gives_the_same_bytes(product, build):
    before = contents(product)
    assert contents(build()) == contents(build())
    assert contents(product) == before


@pytest.mark.parametrize("folder", ["mine", "mine/index.html", ".", "docs", "docs/wiki/site"])
def test_a_folder_that_it_did_not_make_is_refused(docs, project, run, folder):
    (project / "mine").mkdir()
    (project / "mine/index.html").write_text("mine")
    before = contents(project)
    assert "Name a new or empty folder" in run("site", folder, code=2)
    assert contents(project) == before


def test_someone_elses_file_in_the_site_is_not_overwritten(docs, build, run):
    out = build()
    (out / "wiki").mkdir(exist_ok=True)
    (out / "wiki/new.html").write_text("mine")
    by_hand(docs, "wiki/new.md", "note", "current")
    assert "is in the way" in run("site", str(out), code=2)
    assert (out / "wiki/new.html").read_text() == "mine"


@pytest.mark.parametrize("entry", ["../kept/file", "link/file", "{kept}/file"])
def test_an_edited_list_cannot_reach_out_of_the_folder(build, run, tmp_path, entry):
    out, kept = build(), tmp_path / "kept"
    kept.mkdir()
    (kept / "file").write_text("mine")
    (out / "link").symlink_to(kept)
    with (out / ".hub-site").open("a") as manifest:
        manifest.write(entry.format(kept=kept))
    assert "leads out of the site's folder" in run("site", str(out), code=2)
    assert (kept / "file").exists()


def test_a_dry_run_counts_and_writes_nothing(docs, project, run):
    planned = run("site", "out", "--dry-run", "--json")
    assert not (project / "out").exists()
    assert run("site", "out", "--json") == planned
    assert planned["file_count"] == len(contents(project / "out")) - 1


def test_files_as_people_save_them(docs, build):
    (docs / "wiki/windows.md").write_bytes("# Café\r\n\r\n- one\r\n".encode("utf-16"))
    (docs / "wiki/binary.md").write_bytes(b"\x00\x01")
    (docs / "wiki/broken.md").write_text("---\ntags: [\n---\n\nStill here.\n")
    by_hand(docs, "brain/milestones/odd.md", "milestone", "active", target_date="soon", raw=["a"])
    out = build()
    assert "<h1>Café</h1>" in (out / "wiki/windows.html").read_text("utf-8")
    assert "is binary" in (out / "wiki/binary.html").read_text("utf-8")
    assert "Still here." in (out / "wiki/broken.html").read_text("utf-8")
