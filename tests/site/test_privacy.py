"""A default site names nobody. Each route plants a name, and every published byte is searched."""

import json

import pytest

from hub.dispatch.registry import trigger_names
from tests.files import by_hand, contents, replace_in

NAME, SLUG = "Zelda Quux", "zelda-quux"
SECRETS = (b"zelda", b"quux", b"quuxcorp", b"555 0100", b"chief walrus")
LETTER = f"""Hi team,

Every report should work offline, since the export crashes in the field.

Best regards,
{NAME}
Chief Walrus, Quuxcorp
+1 555 0100
"""
HEADER = f"""From: {NAME} <zq@quuxcorp.example>
To: team@product.example
Date: Mon, 4 Jan 2027 10:00:00 +0000
Subject: Offline reports

"""
FORM = "Steps to reproduce:\n1. Open the export.\n\nExpected: a file.\n\nActual: it crashes.\n\n"
MAILS = {
    "signed": HEADER + LETTER,
    "no sign-off": HEADER + LETTER.replace("Best regards,\n", ""),
    "no header": LETTER,
    "form": HEADER + FORM + LETTER.partition("field.\n\n")[2],
    "environment": f"{FORM}## Environment\n\nmacOS\n\nThanks,\n{NAME}\n",
    "forwarded": f"See below.\n\n---------- Forwarded message ---------\n{HEADER}{LETTER}",
    "reply": f"Reports should work offline too.\n\nOn 4 Jan 2027, {NAME} wrote:\n> Why, Zelda?\n",
    "transcript": f"{NAME}: Reports should work offline.\nMe: Why?\n{NAME}: We travel.\nMe: Ok",
}
TEXT = f"Agreed with {NAME}, see [[{SLUG}|Zelda]] or write to zq@quuxcorp.example."
# What each trigger is given. The others take no text: they work on pages, or on the code.
TRIGGERS = {
    **{paste: {"text": f"{NAME} says that the export crashes."} for paste in ("feedback", "bug")},
    **{paste: {"text": f"{TEXT} It should sync."} for paste in ("vision", "ingest")},
    **{
        trigger: {"title": f"Ask {NAME} first", "text": TEXT, "tags": [SLUG]}
        for trigger in ("feature", "milestone", "note", "question", "risk", "save")
    },
    "rule": {"title": f"Never ring {NAME}", "why": TEXT, "forbid": [NAME]},
    "decision": {"title": f"Ask {NAME}", "why": TEXT, "alternatives": [f"Ignore {NAME}"]},
    "new": {"type": "note", "title": f"Ask {NAME} first", "text": TEXT},
    "person": {"title": NAME, "text": "Pays 900.", "role": "Chief Walrus"},
    "handoff": {"goal": f"Call {NAME}", "next": [TEXT], "files": [f"notes/{SLUG}.txt"]},
    "stack": {"package": "left-pad", "version": "1", "replaces": [SLUG]},
    "edit": {"page": "export", "section": f"For {NAME}", "text": TEXT},
    "set": {"page": "export", "values": {"summary": TEXT}},
    "rename": {"page": "export", "name": f"Export for {NAME}"},
    "retire": {"page": "export", "why": TEXT},
    "reject": {"page": "mail", "why": TEXT},
    "reseal": {"page": "files", "why": TEXT},
}
TEXTLESS = {
    "accept",
    "archive",
    "ask",
    "audit",
    "confirm",
    "implement",
    "merge",
    "refresh",
    "triage",
}


def leaks(folder):
    """The published files whose name or content holds a secret."""
    return {
        (name, secret)
        for name, data in contents(folder).items()
        for secret in SECRETS
        if secret in (name.encode() + data).lower()
    }


def text_at(out, address):
    return (out / address).read_text("utf-8")


@pytest.fixture
def check(docs, build):
    """Checks that the hub holds a secret, and that a default site does not."""

    def check():
        assert leaks(docs)
        out = build()
        assert leaks(out) == set()
        return out

    return check


@pytest.fixture
def export(do):
    do("feature", title="Export", text="Writes tables to files.")


def test_every_trigger_is_a_route():
    assert {*TRIGGERS, *TEXTLESS} == set(trigger_names())


@pytest.mark.parametrize("trigger", TRIGGERS)
def test_a_known_person_in_any_trigger(docs, do, export, check, trigger):
    do("person", title=NAME)
    do("decision", title="Send mail", name="mail")
    do("decision", title="Use files", name="files", choice="Plain ones.", status="accepted")
    replace_in(docs / "brain/decisions/files.md", "Plain ones", "Plain files")
    do(trigger, **TRIGGERS[trigger])
    check()


@pytest.mark.parametrize("trigger", ["feedback", "bug", "vision"])
@pytest.mark.parametrize("mail", MAILS)
def test_a_pasted_mail(do, export, check, trigger, mail):
    page = do(trigger, text=MAILS[mail]).page
    assert "ffline" in text_at(check(), page.path.replace(".md", ".html")) or FORM in MAILS[mail]


@pytest.mark.parametrize("trigger", ["feedback", "bug", "vision", "ingest"])
def test_a_mail_file(project, run, export, check, trigger):
    (project / f"{SLUG}.eml").write_text(HEADER + LETTER)
    run(trigger, f"{SLUG}.eml")
    check()


def test_a_visions_page_holds_the_idea_and_its_raw_file_the_whole_mail(docs, do):
    page = do("vision", text=HEADER + LETTER).page
    idea = (docs / page.path).read_text().partition("## The idea")[2]
    assert idea.strip() == f"> {LETTER.splitlines()[2]}"
    assert (docs / page.meta["raw"]).read_text() == HEADER + LETTER


def test_a_vision_that_quotes_a_whole_mail_as_release_1_did(docs, check):
    quoted = "".join(f"> {line}\n" for line in (HEADER + LETTER).replace("<", "\\<").splitlines())
    by_hand(docs, "wiki/visions/v.md", "vision", "draft", quoted, raw="raw/visions/v.txt")
    assert "Every report should work offline" in text_at(check(), "wiki/visions/v.html")


@pytest.mark.parametrize("key", ["author", "source", "owner", "aliases", "imported_from", "role"])
def test_a_key_that_is_set_and_then_unset(do, export, check, key):
    do("set", page="export", values={key: NAME, "status": "shipped"})
    assert "Export: status=shipped" in text_at(check(), "activity.html")
    do("set", page="export", unset=[key])
    check()


def test_an_owner_with_no_page_is_masked_in_prose_too(do, export, check):
    do("set", page="export", values={"owner": NAME})
    do("handoff", next=[f"Ask {NAME}, who has no [[{SLUG}]] yet."])
    check()


def test_custom_keys_and_what_they_link_to(docs, check):
    (docs / f"{SLUG}.png").write_bytes(b"\x89PNG")
    values = {"owner": f"[[{SLUG}]]", "photo": f"[[{SLUG}.png]]", "team": {"lead": NAME}, SLUG: "1"}
    by_hand(docs, "wiki/features/export.md", "feature", "planned", **values)
    check()


@pytest.mark.parametrize("fate", ["deleted", "undone", "renamed", "merged", "retired", "retyped"])
def test_a_person_whose_page_has_changed(docs, do, run, export, check, fate):
    if fate == "retyped":
        do("note", title=NAME)
    else:
        do("person", title=NAME)
    if fate != "undone":
        do("set", page=SLUG, values={"features": ["export"]})
    by_hand(docs, "wiki/notes/call.md", "note", "current", f"{TEXT} [Her](../people/{SLUG}.md)")
    match fate:
        case "deleted":
            (docs / f"wiki/people/{SLUG}.md").unlink()
        case "undone":
            run("undo")
        case "renamed":
            do("rename", page=SLUG, name="Our client")
        case "merged":
            do("person", title="Our client")
            do("merge", page=SLUG, into="our-client")
        case "retired":
            do("retire", page=SLUG)
        case "retyped":
            do("set", page=SLUG, values={"type": "person"})
    assert "Agreed with (withheld), see (withheld)" in text_at(check(), "wiki/notes/call.html")


def test_a_deleted_page_of_unknown_type(docs, do, export, check):
    do("new", type="person", title=NAME)
    do("edit", page="export", section="Notes", text=f"See [[{SLUG}]].")
    (docs / f"wiki/people/{SLUG}.md").unlink()
    check()


def test_a_page_that_was_renamed_to_drop_a_name(docs, do, check):
    do("note", title=f"Call with {NAME}")
    do("decision", title="Go", why=f"See [[call-with-{SLUG}]].", status="accepted", name="go")
    do("rename", page=f"call-with-{SLUG}", name="First call")
    assert 'href="../../wiki/notes/first-call.html"' in text_at(check(), "brain/decisions/go.html")


def test_a_name_in_a_files_name_changes_its_address_and_its_links_follow(docs, do, check):
    do("person", title=NAME)
    (docs / f"{SLUG}.png").write_bytes(b"\x89PNG")
    by_hand(docs, f"wiki/notes/{SLUG}/call.md", "note", "current", f"![[{SLUG}.png]]")
    (docs / f"wiki/notes/{SLUG}-untitled.md").write_text(f"![](../../{SLUG}.png)")
    by_hand(docs, f"wiki/features/for-{SLUG}.md", "feature", "planned")
    do("milestone", title=f"Demo for {NAME}", status="active", features=[f"for-{SLUG}"])
    do("risk", title=f"{NAME} leaves", severity="critical", features=[f"for-{SLUG}"])
    do("feedback", text="Too slow.", features=[f"for-{SLUG}"])
    for number in range(16):
        do("bug", text=f"Fault {number}.", features=[f"for-{SLUG}"])
    out = check()
    (feature,) = (out / "wiki/features").iterdir()
    (image,) = out.glob("*.png")
    (full_list,) = (out / "lists").glob("for-*")
    assert full_list.name in feature.read_text("utf-8")
    assert all(feature.name in bug.read_text("utf-8") for bug in (out / "wiki/bugs").iterdir())
    notes = [note.read_text("utf-8") for note in (out / "wiki/notes").rglob("*.html")]
    assert [image.name in note for note in notes] == [True, True]


def test_the_rows_of_an_export(project, run, export, check):
    rows = [
        {"author": author, "text": f"{author} here: the export drops row {number}."}
        for number, author in enumerate([NAME, "Zelda", "Zelda", "zelda"])
    ]
    (project / f"{SLUG}.json").write_text(json.dumps(rows))
    run("feedback", f"{SLUG}.json")
    assert "drops row" in text_at(check(), "feedback.html")


def test_imported_decisions_and_memories(project, docs, run, check):
    adrs, memory = project / SLUG / "adr", project / "memory"
    for folder in (adrs, memory):
        folder.mkdir(parents=True)
    record = "## Status\n\nAccepted\n\n## Context\n\nIt is slow.\n\n## Decision\n\nUse a cache.\n"
    for number, start in enumerate(
        [
            f"---\ndeciders: {NAME}\n---\n# Cache pages\n",
            f"# Cache rows\n\n* Deciders: {NAME}\n",
            f"# Cache files\n\n## Authors\n\n- {NAME}\n",
        ]
    ):
        (adrs / f"000{number}-cache.md").write_text(f"{start}\n{record}")
    (memory / "MEMORY.md").write_text("- [Role](user_role.md) — who the user is\n", "utf-8")
    (memory / "user_role.md").write_text(f"---\nname: Role\ntype: user\n---\n{NAME} likes tabs.\n")
    run("import", str(adrs))
    run("import", str(memory), "--personal")
    assert text_at(check(), "decisions.html").count("Use a cache.") == 3


def test_log_entries_written_by_hand(docs, export, check):
    with (docs / "wiki/log.md").open("a") as log:
        log.write(f"## [2027-01-15] call | With {NAME}\n## 2027-01-15 {NAME} | Met | [[export]]\n")
    assert "Export" in text_at(check(), "activity.html")


def test_lints_messages_are_counted_and_not_quoted(docs, run, check):
    (docs / f"inbox/{SLUG}.txt").write_text("Waiting.")
    (docs / f"raw/{SLUG}.txt").write_text("Unused.")
    (docs / "wiki/bad.md").write_text(f"---\nauthor: *{SLUG}\n---\n\n# Bad\n")
    (docs / "wiki/open.md").write_text(f"---\nauthor: {NAME}\n\n# Never closed\n")
    values = {"author": [NAME, "Kim"], "lint_ignore": [SLUG], "raw": f"raw/gone-{SLUG}.txt"}
    by_hand(docs, "wiki/bugs/b.md", "bug", "open", "[[wanted]]", raw_seal="sha256:0", **values)
    findings = run("lint", "--json", code=1)["findings"]
    assert len({found["rule"] for found in findings if SLUG in json.dumps(found)}) >= 3
    health = text_at(check(), "health.html")
    assert all(f'id="rule-{found["rule"]}"' in health for found in findings)
    assert "[[wanted]] does not exist" in health


@pytest.mark.parametrize(
    ("name", "written", "published"),
    [
        ("Will", "Will says that it will do. WILL's turn.", "# says that it will do. #'s turn."),
        ("Zoë O'Neill", "Ask zoë-oneill or Zoe\u0308\nO’Neill.", "Ask # or #."),
        ("山田太郎", "昨日山田太郎さんと話した。", "昨日#さんと話した。"),
        (
            "Ann Lee",
            "Ann, Leeds, git@host.example:a, a@2x.png",
            "#, Leeds, git@host.example:a, a@2x.png",
        ),
        ("Our DNS vendor", "Our DNS vendor sells DNS.", "# sells DNS."),
        ("Export Team", "The Export Team owns Export.", "The # owns Export."),
    ],
)
def test_only_names_are_masked(docs, do, export, build, name, written, published):
    do("person", title=name)
    by_hand(docs, "wiki/notes/n.md", "note", "current", written)
    html = text_at(build(), "wiki/notes/n.html").replace("&#x27;", "'")
    assert f"<p>{published}</p>" in html.replace("(withheld)", "#")


def test_people_are_published_when_asked_for(do, export, build):
    do("person", title=NAME)
    do("set", page="export", values={"owner": f"[[{SLUG}]]"})
    out = build("--include-people")
    assert f'people/{SLUG}.html">{NAME}' in text_at(out, "wiki/features/export.html")
    assert f"owner=[[{SLUG}]]" in text_at(out, "activity.html")


def test_the_command_says_what_may_still_hold_names(docs, run):
    assert "Raw files are published whole, with the names" in run("site", "a", "--include-raw")
    assert "A name that hub has no record of" in run("site", "b")
