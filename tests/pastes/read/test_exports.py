"""Each known export, and nested JSON that hub has no names for."""

import datetime
import json

import pytest

from hub.errors import InputError
from hub.pastes.read.files import read_bytes
from hub.pastes.read.records import Layout
from tests.pastes.exports import FILES, TEXT, TITLE, document, node, table, text


def read(content, name="export.json", *columns):
    data = content if isinstance(content, str) else json.dumps(content)
    return read_bytes(data.encode(), name, Layout(columns))


def texts(content, name="export.json", *columns):
    return [record.text for record in read(content, name, *columns).records]


DONE = {"title": TITLE, "state": "done", "tags": ("csv",)}
BEGUN = DONE | {"state": "started", "severity": "critical"}
EXPECTED = {
    "jira.json": BEGUN,
    "github_rest.json": DONE,
    "github_slurp.json": DONE,
    "github_search.json": DONE,
    "github_graphql.json": DONE,
    "linear.json": BEGUN,
    "zendesk.json": DONE | {"severity": "critical"},
    "intercom.json": DONE | {"rating": 2},
    "google_play.json": {"rating": 2},
    "app_store_connect.json": {"title": TITLE, "rating": 2},
    "app_store_feed.json": {"title": TITLE, "rating": 2},
    "azure_devops.csv": {"title": TITLE, "severity": "critical"},
}
UNSET = {"title": None, "state": None, "severity": None, "rating": None, "tags": ()}


@pytest.mark.parametrize("is_piped", [False, True])
@pytest.mark.parametrize("name", FILES)
def test_a_known_export(name, is_piped):
    found = read(FILES[name](str), "Standard input" if is_piped else name)
    (record,) = found.records
    assert (record.text, record.author, record.date) == (TEXT, "Ana", datetime.date(2026, 3, 4))
    assert {key: getattr(record, key) for key in UNSET} == UNSET | EXPECTED.get(name, {})
    assert "not understood" not in " ".join(found.notes)


@pytest.mark.parametrize(
    ("name", "note"),
    [
        ("github_search.json", "skipped pull requests: item 2"),
        ("slack.json", "skipped channel events: item 1"),
        ("jira.json", "kept only in raw/: 'environment', 'customfield_10050', 'comment'"),
        ("surveymonkey.csv", "not read: 'Respondent ID', 'Rate us?'"),
    ],
)
def test_what_makes_no_page_is_said(name, note):
    assert note in " ".join(read(FILES[name](str), name).notes)


A, B = {"id": 1, "text": "First"}, {"id": 2, "text": "Second"}
BOTH = {
    "deep": {"a": {"b": {"c": [A, B]}}},
    "two lists": {"open": [A], "closed": [B]},
    "groups": [{"channel": "a", "posts": [A]}, {"channel": "b", "posts": [B]}],
    "a map by id": {"k1": A, "k2": B},
    "pages": [{"total": 2, "items": [A]}, {"total": 2, "items": [B]}],
    "a page a line": "\n".join(json.dumps({"data": {"found": [one]}}) for one in (A, B)),
    "arrays in a row": json.dumps([A]) + json.dumps([B]),
    "a wrapped item": [{"offset": 1, "payload": A}, {"offset": 2, "payload": B}],
    "a search engine's hits": {"hits": {"hits": [{"_source": A}, {"_source": B}]}},
    "a body with a type": [
        {"body": {"contentType": "text", "content": t}} for t in ("First", "Second")
    ],
    "other keys": [A, {"id": 2, "body": "Second"}],
}


@pytest.mark.parametrize("shape", BOTH)
def test_the_items_are_found_at_any_depth(shape):
    assert texts(BOTH[shape]) == ["First", "Second"]


def test_a_list_that_is_not_read_is_named():
    found = read({"posts": [A, B], "forums": [{"title": "Help"}]})
    assert "not read: 'forums'" in found.notes[0]


def test_a_path_can_be_named():
    rows = [{"answers": {"q1": "Too slow", "who": {"nick": "Ana"}}}]
    (record,) = read(rows, "a.json", ("text", "answers.q1"), ("author", "answers.who.nick")).records
    assert (record.text, record.author) == ("Too slow", "Ana")


@pytest.mark.parametrize("name", ["a.json", "Standard input"])
def test_an_export_without_items_makes_no_page(name):
    found = read({"data": {"issues": {"nodes": []}}}, name)
    assert (found.records, found.notes) == ([], [f"{name} has no rows."])


def test_a_crash_dump_stays_whole():
    dump = json.dumps({"level": "error", "trail": {"values": [{"message": "a"}, {"message": "b"}]}})
    assert texts(dump) == [dump]


def test_rich_text_keeps_its_lists_links_and_code():
    link = text("the log", marks=[{"type": "link", "attrs": {"href": "https://example.com"}}])
    mention = {"type": "mention", "attrs": {"id": "5", "text": "@Kim"}}
    steps = [node("listItem", node("paragraph", text(step))) for step in ("Open", "Save")]
    body = node(
        "doc",
        node("paragraph", mention, text(", see "), link, {"type": "hardBreak"}, text("now")),
        node("heading", text("Steps"), level=2),
        node("orderedList", *steps),
        node("codeBlock", text("a <b>\n  c")),
    )
    assert texts([{"body": body}]) == [
        "@Kim, see [the log](https://example.com)\nnow\n\n### Steps\n\n1. Open\n2. Save\n\n"
        "```\na <b>\n  c\n```"
    ]


def test_slacks_markup_is_written_out():
    said = "<@U1|kim> in <#C1|help>: a &lt; b &amp;amp; <https://example.com|this> <!here>"
    assert texts([{"user": "U2", "ts": "1772618400.1", "text": said}]) == [
        "@kim in #help: a < b &amp; [this](https://example.com) @here"
    ]


def test_a_field_that_cannot_be_made_text_is_kept_and_named():
    odd = node("doc", node("paragraph", text("See")), {"type": "poll", "attrs": {"ask": "Why"}})
    bodies = [{"ops": [{"insert": "Zeppelin"}]}, odd, "<p><img src='data:,x'></p>"]
    found = read([{"title": "Slow", "body": body} for body in [*bodies, document("Fine")]])
    for record, word in zip(found.records, [b"Zeppelin", b"Why", b"data:,x", b"Fine"], strict=True):
        assert word in record.raw
    assert "'body' could not all be made text" in found.notes[0]
    assert found.notes[0].endswith("item 1, item 2, item 3.")


def test_a_row_of_nothing_but_such_a_field_is_refused():
    with pytest.raises(InputError, match=r"item 2: .* 'body.ops.insert' is 'Zeppelin'"):
        read([{"body": "Fine"}, {"body": {"ops": [{"insert": "Zeppelin"}]}}])


def test_only_a_cell_that_is_html_loses_its_tags():
    cells = ["<div>It <b>stops</b>.&nbsp;Always.</div>", "It prints <br> and &amp;"]
    assert texts(table(["text"], *zip(cells)), "a.csv") == ["It stops. Always.", cells[1]]


def test_a_surveys_column_is_named_by_its_id_or_its_question():
    survey = FILES["qualtrics.csv"](str)
    for name in ("Q2", "What could be"):
        assert texts(survey, "a.csv", ("text", name)) == [TEXT]


def test_answers_that_differ_only_in_a_second_question_are_two_rows():
    rows = table(["Comment", "What is missing?"], ["No", "Dark mode"], ["No", "Sync"], ["", "Tabs"])
    first, second = read(rows, "a.csv").records[:2]
    assert first.raw.endswith(b"Dark mode\n")
    assert second.raw.startswith(b"Copy: 2\n")


def test_values_that_are_not_understood_are_named_and_kept():
    rows = [["Slow", "7", "Parked", "ui, ???"], ["Ugly", "Not urgent", "Parked", ""]]
    found = read(table(["title", "priority", "status", "tags"], *rows), "a.csv")
    assert [(one.severity, one.state) for one in found.records] == [(None, None)] * 2
    assert b"Parked" in found.records[0].raw
    assert [note.rpartition("raw/: ")[2] for note in found.notes] == [
        "'7' (1 row), 'Not urgent' (1 row).",
        "'Parked' (2 rows).",
        "'???' (1 row).",
    ]


@pytest.mark.parametrize(
    ("keys", "severities"),
    [
        ({"issue_type": "bug", "created_at": "2026-03-04"}, ["critical", "high"]),
        ({"identifier": "ENG-1"}, [None, "critical"]),
        ({}, [None, None]),
    ],
)
def test_a_numbered_priority_means_what_its_tool_means(keys, severities):
    items = [{"id": n, "title": "Slow", "priority": n} | keys for n in (0, 1)]
    assert [record.severity for record in read(items).records] == severities


@pytest.mark.parametrize(
    ("other", "cell", "tags"),
    [
        ("Via", "export billing", ("export", "billing")),
        ("Plan", "good first issue", ("good-first-issue",)),
        ("Plan", '["api", "a, b"]', ("api", "a-b")),
        ("Plan", "['api', 'auth']", ("api", "auth")),
    ],
)
def test_tags_are_parted_as_their_tool_parts_them(other, cell, tags):
    (record,) = read(table(["Subject", other, "Tags"], ["Slow", "x", cell]), "a.csv").records
    assert record.tags == tags
