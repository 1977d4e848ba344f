import codecs
import datetime
import io
import json
import zipfile

import openpyxl
import pytest

from hub.errors import InputError
from hub.pastes.read.columns import find_columns, read_choice
from hub.pastes.read.files import read_bytes
from hub.pastes.read.records import Layout

CLEAN = """\
Date,Customer,Rating,Comment
2026-03-04,Zoë,2,"Export is slow, and then it “hangs”"
2026-03-25,Sam,5,Love the search
"""
ROWS = [
    ("2026-03-04", "Zoë", 2, "Export is slow, and then it “hangs”"),
    ("2026-03-25", "Sam", 5, "Love the search"),
]
SEMICOLONS = "Date;Customer;Rating;Comment\n" + "".join(f"{';'.join(map(str, r))}\n" for r in ROWS)
OBJECTS = [dict(zip(("date", "customer", "rating", "comment"), row, strict=True)) for row in ROWS]


def read(content, name="export.csv", **layout):
    data = content.encode() if isinstance(content, str) else content
    return read_bytes(data, name, Layout(**layout))


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    stream = io.BytesIO()
    book.save(stream)
    return stream.getvalue()


def dated(first, second):
    return CLEAN.replace("2026-03-04", first).replace("2026-03-25", second)


def test_a_row_becomes_a_record():
    first, _ = read(CLEAN).records
    assert (first.text, first.author, first.rating) == (ROWS[0][3], "Zoë", 2)
    assert first.date == datetime.date(2026, 3, 4)
    assert first.place == "export.csv, row 2"
    assert first.raw.decode() == f"Author: Zoë\nDate: 2026-03-04\nRating: 2\n\n{ROWS[0][3]}\n"


SAME_AS_CLEAN = {
    "semicolons.csv": SEMICOLONS,
    "tabs.tsv": SEMICOLONS.replace(";", "\t"),
    "unicode-text.txt": SEMICOLONS.replace(";", "\t").encode("utf-16"),
    "hint.csv": "sep=;\n" + SEMICOLONS,
    "title.csv": "Feedback\n\n" + CLEAN,
    "details.csv": "Report,March survey\nExported,today\n\n" + CLEAN,
    "padded-title.csv": "Customer feedback;;;\n;;;\n" + SEMICOLONS,
    "empty-rows.csv": CLEAN.replace("\n", "\n\n,,,\n"),
    "joined-exports.csv": CLEAN.replace("2026-03-25", "Date,Customer,Rating,Comment\n2026-03-25"),
    "total.csv": CLEAN + "Total,,7,2\n",
    "bom-crlf.csv": codecs.BOM_UTF8 + CLEAN.replace("\n", "\r\n").encode(),
    "utf16.csv": CLEAN.encode("utf-16"),
    "windows.csv": CLEAN.encode("cp1252"),
    "decomposed.csv": CLEAN.replace("ë", "e\u0308"),
    "spaces.csv": CLEAN.replace("\n", "  \n").replace(",2,", ", 2, "),
    "day-first.csv": dated("04/03/2026", "25/03/2026"),
    "month-first.csv": dated("3/4/26 9:05 PM", "3/25/26 1:00 AM"),
    "dots.csv": dated("04.03.2026", "25.3.2026"),
    "month-names.csv": dated("4 Mar 2026", '"March 25, 2026"'),
    "jira.csv": dated("04/Mar/26 17:20", "25/Mar/26 9:00 AM"),
    "zones.csv": dated("2026-03-05T01:00:00+05:30", "2026-03-25T10:00:00Z"),
    "epoch.csv": dated("1772625600", "1774440000000"),
    "serial.csv": dated("46085", "46106.5"),
    "stars.csv": CLEAN.replace(",2,", ",★★☆☆☆,").replace(",5,", ",10/10,"),
    "array.json": json.dumps(OBJECTS, indent=2),
    "wrapped.json": json.dumps({"title": "Export", "reviews": OBJECTS}),
    "lines.jsonl": "\n\n".join(map(json.dumps, OBJECTS)),
    "piped csv": CLEAN,
    "piped json": json.dumps(OBJECTS),
    "piped lines": "\n".join(map(json.dumps, OBJECTS)),
    "book.xlsx": workbook(
        Cover=[["Made by the support desk"]],
        Data=[
            ["Feedback"],
            [],
            [None, "Date", "Customer", "Rating", "Comment"],
            *([None, datetime.date.fromisoformat(day), *rest] for day, *rest in ROWS),
        ],
    ),
}


@pytest.mark.parametrize("name", SAME_AS_CLEAN)
def test_a_file_as_people_save_it_reads_like_the_clean_one(name):
    raws = [record.raw for record in read(SAME_AS_CLEAN[name], name).records]
    assert raws == [record.raw for record in read(CLEAN).records]


def test_github_issues():
    issue = {
        "number": 12,
        "url": "https://example.com/issues/12",
        "title": "Crash on save",
        "body": "It crashes.\r\nEvery time.",
        "author": {"id": "x", "login": "sam", "name": "Sam"},
        "labels": [{"name": "bug", "description": "Broken"}, {"name": "ui"}],
        "comments": [{"body": "Same here"}],
        "createdAt": "2026-03-04T10:00:00Z",
        "updatedAt": "2026-04-01T10:00:00Z",
        "state": "OPEN",
    }
    closed = issue | {"state": "CLOSED", "stateReason": "NOT_PLANNED", "labels": []}
    first, later, bare = read(json.dumps([issue, closed, issue | {"body": ""}]), "i.json").records
    assert (first.title, first.text) == ("Crash on save", "It crashes.\nEvery time.")
    assert (first.author, first.tags, first.source) == ("sam", ("bug", "ui"), issue["url"])
    assert (first.state, later.state) == (None, "declined")
    assert later.raw == first.raw
    assert bare.text == "Crash on save"
    assert read(json.dumps(issue), "one.json").records[0].raw == first.raw


def test_a_tracker_export():
    text = "Summary,Issue key,Priority,Status,Labels,Labels\nNo sound,AB-1,Major,Done,a,b\n"
    (record,) = read(text).records
    assert (record.severity, record.state, record.source) == ("high", "done", "AB-1")
    assert record.tags == ("a", "b")


def test_longer_column_names_count_by_their_last_word():
    header = ["Developer Reply Text", "Review Text", "Due date", "Submit Date and Time", "Plan"]
    assert find_columns(header, Layout()) == {"text": [1], "date": [3]}


def test_columns_given_by_flag():
    columns = tuple(map(read_choice, ["text=Likes?", "text=gripes", "nps=Q1", "author="]))
    (record,) = read("Name,Q1,Likes?,Gripes\nSam,6,Speed,Price\n", columns=columns).records
    assert (record.text, record.rating, record.author) == ("Speed\n\nPrice", 2, None)


def test_one_column_keeps_its_commas():
    assert read("feedback\nSlow, and ugly\n").records[0].text == "Slow, and ugly"


def test_plain_tsv_keeps_its_quotes():
    assert read('text\tname\n"Save" fails\tSam\n', "a.tsv").records[0].text == '"Save" fails'


def test_what_is_left_out_is_said():
    result = read("text,plan,rating\nFine,pro,4\n,free,5\n")
    assert len(result.records) == 1
    assert "no text: row 3" in result.notes[0]
    assert "not read: 'plan'" in result.notes[1]


def test_the_order_of_dates_is_never_guessed():
    doubtful = dated("04/03/2026", "05/03/2026")
    with pytest.raises(InputError, match=r"row 2: '04/03/2026' is ambiguous.*--date-order"):
        read(doubtful)
    assert read(doubtful, date_order="mdy").records[0].date == datetime.date(2026, 4, 3)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", dated("soon", "2026-02-30"), r"row 2: 'soon' is not a date.*\n.*row 3: '2026"),
        ("a.csv", CLEAN.replace(",5,", ",9,"), "row 3: '9' is not a rating.*nps="),
        ("a.csv", CLEAN.replace("Love", "Yes, love"), "row 3: it has 5 cells"),
        ("a.csv", CLEAN.replace("Love", '"Love'), "row 3: a quoted cell is not closed"),
        ("a.csv", 'text,date\n"a\nb",\nc,soon\n', r"row 3 \(line 4\)"),
        ("a.csv", "Q1;Q2\nx;y\n", "columns are: 'Q1', 'Q2'. Name one with --column text="),
        ("a.jsonl", '{"text": "a"}\n{"text": "b"\n{"text": "c"}', "line 2: not valid JSON"),
        ("a.json", '[\n{"text": "a"},\n{"text" "b"}]', "line 3: not valid JSON"),
        ("a.json", '[{"text": "a"}, null]', "item 2: expected an object"),
        ("a.json", "[" * 100_000, "nested too deeply"),
        ("a.xlsx", "text\nhello", "damaged"),
        ("a.xls", "anything", "Save it as .xlsx"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_input_is_refused_with_its_place(name, content, message):
    with pytest.raises(InputError, match=message):
        read(content, name)


def test_a_wrong_flag_is_refused():
    with pytest.raises(InputError, match="The fields are: text, title"):
        read_choice("words=Comment")
    with pytest.raises(InputError, match="no column 'Remark'"):
        read(CLEAN, columns=(("text", "Remark"),))


def test_a_workbook_that_unpacks_too_large_is_refused(monkeypatch):
    monkeypatch.setattr("hub.pastes.read.workbook.MAX_IMPORT_BYTES", 1000)
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/workbook.xml", " " * 2000)
    with pytest.raises(InputError, match="unpacks to more"):
        read(stream.getvalue(), "a.xlsx")


@pytest.mark.parametrize(
    "paste",
    [
        "Feedback, as promised\nThe export is slow, sorry.\n",
        "[Bug] It crashes",
        "[1] first thing",
        '{"level": "error", "message": "boom"}\n{"level": "info", "message": "up"}\n',
        '{"code": 500}',
    ],
)
def test_a_paste_that_resembles_a_table_stays_whole(paste):
    assert [record.raw for record in read(paste, "standard input").records] == [paste.encode()]
