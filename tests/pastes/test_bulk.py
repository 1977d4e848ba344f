import json

import pytest

from tests.files import contents

WEEK_ONE = """\
id,date,name,stars,comment
2,2027-01-04,Ann,1,It is what it is
1,2027-01-05,Sam,5,It is what it is
"""
WEEK_TWO = """\
id;date;name;stars;comment
1;13.01.2027;Kim;4;Search finds everything
2;05.01.2027;Sam;5;It is what it is
3;04.01.2027;Ann;1;It is what it is
"""
ISSUE = {
    "url": "https://example.com/issues/7",
    "title": "Crash on save",
    "body": "It happens every time.",
    "author": {"login": "sam"},
    "labels": [{"name": "good first issue"}],
    "createdAt": "2026-12-01T10:00:00Z",
    "state": "CLOSED",
}


@pytest.fixture(autouse=True)
def _default_tier(monkeypatch, docs):
    monkeypatch.setenv("HUB_MODEL", "off")


def test_each_row_becomes_a_page(project, run, hub):
    (project / "a.csv").write_text(WEEK_ONE)
    run("feedback", "a.csv", "--tag", "survey")
    sam, ann = (page.meta for page in hub.pages(type="feedback"))
    assert (ann["author"], ann["date"], ann["rating"]) == ("Ann", "2027-01-04", "1")
    assert (ann["sentiment"], sam["sentiment"]) == ("negative", "positive")
    assert ann["tags"] == ["survey"]
    assert (hub.path / ann["raw"]).read_text().endswith("Rating: 1\n\nIt is what it is\n")


def test_a_larger_export_adds_only_its_new_rows(project, run, hub, docs):
    run("feedback", input=WEEK_ONE)
    (project / "b.csv").write_bytes(WEEK_TWO.encode("utf-16"))
    results = run("feedback", "b.csv", "--json")["results"]
    assert [bool(result["changed"]) for result in results] == [True, False, False]
    before = contents(docs)
    assert "No updates needed" in run("feedback", "b.csv")
    assert contents(docs) == before
    assert len(hub.pages(type="feedback")) == 3


def test_a_bad_row_leaves_nothing_written(project, run, docs):
    (project / "a.csv").write_text(WEEK_ONE + "3,someday,Kim,4,Fine\n")
    before = contents(docs)
    assert "a.csv, row 4: 'someday' is not a date" in run("feedback", "a.csv", code=2)
    assert contents(docs) == before


def test_issues_piped_from_a_tracker(run, hub):
    run("bug", input=json.dumps([ISSUE]))
    run("bug", input=json.dumps([ISSUE | {"body": "Edited since."}]))
    (page,) = hub.pages(type="bug")
    assert (page.title, page.status) == ("Crash on save", "fixed")
    assert (page.meta["source"], page.meta["tags"]) == (ISSUE["url"], ["good-first-issue"])


def test_flags_name_columns_and_beat_them(run, hub):
    table = "Q1,When,Priority\nThe map is blank,03/04/2026,Minor\n"
    columns = ["--column", "text=Q1", "--column", "date=When"]
    run("bug", *columns, "--date-order", "dmy", "--severity", "high", input=table)
    (page,) = hub.pages(type="bug")
    assert (page.meta["date"], page.meta["severity"]) == ("2026-04-03", "high")


def test_a_feature_column_links_the_features_that_exist(run, do, hub):
    do("feature", title="CSV export")
    output = run("feedback", input="feature,text\nCSV Export,Too slow\nTeleport,Too fast\n")
    assert "no such feature: Teleport" in output
    assert [page.meta.get("features") for page in hub.pages(type="feedback")] == [
        None,
        ["[[csv-export]]"],
    ]


def test_files_move_from_the_inbox_to_raw_and_undo_brings_them_back(run, hub, docs):
    dropped = {"note.txt": b"The map is blank.\r\n", "week one.csv": WEEK_ONE.encode()}
    for name, data in dropped.items():
        (docs / "inbox" / name).write_bytes(data)
    run("feedback", "inbox")
    raws = list(contents(docs / "raw").values())
    assert [raws.count(data) for data in dropped.values()] == [1, 1]
    assert dropped.keys().isdisjoint(contents(docs / "inbox"))
    assert len(hub.pages(type="feedback")) == 3
    run("undo")
    assert dropped.items() <= contents(docs / "inbox").items()


def test_a_repeat_leaves_the_inbox_too_and_other_files_stay(project, run, docs):
    for folder in (project, docs / "inbox"):
        (folder / "note.txt").write_text("The map is blank.")
        run("feedback", str(folder / "note.txt"))
    assert (project / "note.txt").exists()
    assert not (docs / "inbox" / "note.txt").exists()
    assert not (docs / "raw" / "imports").exists()


def test_the_same_words_under_two_ids_are_two_pages(run, hub):
    run("feedback", input="id,text\n1,Great app\n2,Great app\n2,Great app\n")
    assert len(hub.pages(type="feedback")) == 2
    run("feedback", input="id,text\n7,Great app\n8,Great app\n9,Great app\n")
    assert len(hub.pages(type="feedback")) == 3


@pytest.mark.parametrize("trigger", ["bug", "feedback", "ingest"])
def test_an_import_does_not_say_the_same_of_every_row(do, run, trigger):
    do("feature", title="Search")
    output = run(trigger, input="id,text\n1,Search crashes on launch\n2,Search ignores accents\n")
    assert output.count("Linked to [[search]], as a guess.") == 2
    assert "This is the" not in output


def test_a_trackers_label_tells_the_kind(run):
    rows = "id,title,labels\n1.0,The footer is green,type: bug\n2.0,It crashes at night,support\n"
    pages = [result["page"] for result in run("ingest", "--json", input=rows)["results"]]
    assert [(page["type"], page["meta"]["source"]) for page in pages] == [
        ("bug", "1"),
        ("bug", "2"),
    ]


def test_an_import_points_to_triage_once_and_only_if_there_is_a_doubt(project, docs, do, run):
    do("feature", title="Billing")
    (project / "a.csv").write_text("text\nIt is slow.\nIt is ugly.\n")
    (project / "b.csv").write_text("text\nIt is dear.\nIt is cheap.\n")
    assert run("feedback", "a.csv").count("hub triage") == 1
    assert "hub triage" not in run("feedback", "b.csv", "--feature", "billing")


SURVEY = "email,Would you recommend us to a friend? (0-10),comment\n{}"


@pytest.mark.parametrize("order", [1, -1])
def test_a_row_is_known_whichever_columns_are_read(project, run, order):
    rows = "a@x.example,9,Lovely\nb@x.example,3,It logs me out every single morning\n"
    (project / "a.csv").write_text(SURVEY.format(rows))
    first, second = [[], ["--column", "nps=Would you recommend us"]][::order]
    assert "2 new" in run("feedback", "a.csv", *first)
    assert "0 new" in run("feedback", "a.csv", *second)


def test_the_same_words_on_another_day_or_from_another_person_are_new(run):
    rows = ["Ann,2027-01-04", "Sam,2027-01-04", "Ann,2027-01-05"]
    table = "name,date,comment\n" + "".join(f"{row},It logs me out every morning\n" for row in rows)
    assert "3 new" in run("feedback", input=table)


def test_an_issue_that_was_closed_since_gets_a_warning_and_its_comments_a_note(run):
    issue = ISSUE | {"comments": [{"author": {"login": "kim"}, "body": "Me too"}]}
    other = ISSUE | {"title": "Slow start", "url": "https://example.com/issues/8"}
    first = run("bug", "--json", input=json.dumps([issue | {"state": "OPEN"}, other]))
    assert "kept only in raw/: 'comments'" in first["notes"][0]
    again = run("bug", input=json.dumps([issue, other]))
    assert f"`hub set {first['results'][0]['page']['name']} status=fixed` closes it" in again
    assert again.count("Warning") == 1


def test_a_pasted_mail_keeps_its_sender_and_day(do):
    header = "From: Ann Lee <ann@x.example>\nSent: Monday, August 3, 2026 4:12 PM\nTo: us\n"
    meta = do("feedback", text=f"{header}\nThe export is slow.").page.meta
    assert (meta["author"], meta["date"]) == ("Ann Lee", "2026-08-03")


SAME = "The export button does not work at all"


def table(header, *rows):
    return "".join(f"{line}\n" for line in [f"{header},text", *(f"{row},{SAME}" for row in rows)])


@pytest.mark.parametrize(("header", "rows"), [("author", ["", "Ann", "Bob"]), ("nps", ["8", "7"])])
def test_rows_that_differ_are_never_taken_for_one(run, header, rows):
    assert f"{len(rows)} new" in run("feedback", input=table(header, *rows))
    assert " 0 new" in run("feedback", input=table(header, *rows))


def test_a_pasted_text_stands_for_no_row(run):
    run("feedback", "--text", SAME)
    rows = table("id,author,date", "1,Ann,2027-01-04", "2,Bob,2027-01-05", "3,Kim,2027-01-06")
    assert "3 new" in run("feedback", input=rows)


def test_a_page_stands_for_one_row_and_for_its_own_first(run):
    run("feedback", input=table("date", "2027-01-04"))
    assert "1 new" in run(
        "feedback", input=table("date,author", "2027-01-04,Ann", "2027-01-04,Bob")
    )
    assert "1 new" in run("feedback", input=table("date,author", "2027-01-04,Kim", "2027-01-04,"))


def test_a_page_that_was_given_another_type_is_still_known(run):
    [row] = run("feedback", "--json", input=table("author", "Ann"))["results"]
    pasted = run("feedback", "--json", "--text", "Sync is slow")
    for result in (row, pasted):
        run("set", result["page"]["name"], "type=bug")
    assert run("feedback", "--json", input=table("author", "Ann"))["changed"] == []
    assert run("feedback", "--json", input=table("author,nps", "Ann,3"))["changed"] == []
    assert run("feedback", "--json", "--text", "Sync is slow")["changed"] == []
