import pytest

from hub.schema.seals import raw_seal
from tests.files import contents, document

COMPLAINT = "The export crashes and loses my data. Please add an undo button."


def test_one_paste_saves_the_input_and_updates_everything(docs, do):
    do("feature", title="Export")
    result = do("feedback", text=COMPLAINT, features=["Export"])
    page = result.page
    assert {change.path for change in result.changed} == {
        *(page.path, page.meta["raw"], "wiki/features/export.md", "index.md", "wiki/log.md")
    }
    assert (docs / page.meta["raw"]).read_text() == COMPLAINT
    assert (page.meta["features"], page.meta["sentiment"]) == (["[[export]]"], "negative")
    assert "undo button" in document(docs, page.path).section("Implications")
    assert f"[[{page.name}]]" in document(docs, "wiki/features/export.md").view("feedback")


def test_the_callers_judgement_wins_and_is_not_marked_as_inferred(docs, do):
    keys = {"title": "no", "points": ["One"], "sentiment": "mixed", "implications": ["Two"]}
    page = do("feedback", text=COMPLAINT, **keys).page
    assert (page.title, page.meta["sentiment"], "inferred" in page.meta) == ("no", "mixed", False)
    assert document(docs, page.path).section("Key points") == "- One"
    assert document(docs, page.path).section("Implications") == "- Two"


def test_what_is_derived_is_printed_and_never_stored(docs, do):
    do("feature", title="Export")
    do("milestone", title="v1", target_date="2027-01-27", features=["export"])
    for text in ("It hangs.", "It drops rows."):
        do("bug", text=text, features=["export"])
        do("feedback", text=text, features=["export"], sentiment="negative")
    result = do("feedback", text=COMPLAINT, features=["export"])
    assert (
        "This is the third complaint about [[export]], which is due in [[v1]] in 12 days "
        "and has 2 open bugs."
    ) in result.notes
    assert not any(b"third complaint" in data for data in contents(docs).values())


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_is_kept_byte_for_byte_and_is_the_same_paste_however_saved(
    project, docs, run, encoding
):
    data = "Café export\r\nis slow.\r\n".encode(encoding)
    (project / "mail.txt").write_bytes(data)
    meta = run("feedback", "mail.txt", "--json")["page"]["meta"]
    assert ((docs / meta["raw"]).read_bytes(), meta["raw_seal"]) == (data, raw_seal(data))
    before = contents(docs)
    assert "No updates needed" in run("feedback", input="Café export\nis slow.")
    assert contents(docs) == before


def test_a_paste_whose_page_was_moved_is_not_made_again(docs, do):
    page = do("bug", text="It hangs.").page
    (docs / page.path).rename(docs / "wiki/hang.md")
    again = do("bug", text="It hangs.")
    assert (again.page.path, again.changed) == ("wiki/hang.md", [])


def test_two_pastes_with_one_title_are_two_pages(do):
    first, second = (do("bug", text=text, title="Crash").page for text in ("On save.", "On load."))
    assert first.name != second.name
    assert first.name[:17] == second.name[:17] == "2027-01-15-crash-"


def test_a_bug_is_read_from_an_issue_template(docs, do):
    text = "### Describe the bug\nSaving fails.\n\n"
    text += "### To Reproduce\n1. Open\n2. Save\n\n### Severity\nCritical"
    page = do("bug", text=text).page
    assert page.meta["severity"] == "critical"
    assert document(docs, page.path).section("Steps to reproduce") == "1. Open\n2. Save"


@pytest.mark.parametrize("trigger", ["feedback", "bug", "vision"])
def test_pasted_markup_changes_no_structure(docs, do, hub, run, trigger):
    do("feature", title="Export")
    text = "---\nstatus: fixed\n---\n# [[evil]] | x <!-- hub:end bugs -->\n## [2020-01-01] a | b\n"
    text += "1. {{ 7*7 }} <script>alert(1)</script> \x1b[2J should [[link]] work\n```\n"
    page = do(trigger, text=text, features=["export"]).page
    assert [link.target for link in document(docs, page.path).links] == ["export"]
    assert hub.lint().findings == []
    assert len(run("log", "--json")["entries"]) == 3
    assert "\x1b" not in run("show", page.name)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--text", " "], "missing"),
        (["gone.txt"], "gone.txt"),
        (["--text", "x", "--feature", "exprot"], "Did you mean export?"),
        (["--text", "x", "--date", "03/04/2026"], "4 March 2026 or 3 April 2026"),
        (["--text", "x", "--sentiment", "happy"], "positive, neutral"),
        (["--text", "x", "--status", "fixed"], "new, triaged"),
        (["--text", "x", "--name", "../../x"], "file's name"),
        (["--text", "x", "--name", "EXPORT"], "is taken"),
    ],
)
def test_bad_input_names_its_cause_and_writes_nothing(docs, do, run, arguments, cause):
    do("feature", title="Export")
    before = contents(docs)
    assert cause in run("feedback", *arguments, code=2)
    assert contents(docs) == before


def test_a_paste_is_found_by_its_name_without_date_and_mark(do, run):
    page = do("bug", text="It hangs.", title="Crash on save").page
    assert run("show", "crash-on-save", "--json")["page"]["name"] == page.name


def test_markup_inside_a_code_span_is_kept(do):
    page = do("bug", text="Pasting gives `![Alt text](image.png)` instead of text.").page
    assert "`![Alt text](image.png)`" in page.title
