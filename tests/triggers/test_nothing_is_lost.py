"""Writes keep apart what differs, and leave alone what they were not asked to change."""

import pytest

from hub import NotFoundError
from tests.files import by_hand, document, replace_in
from tests.text.test_secrets import SHAPES

TOKEN = SHAPES["GitHub token"]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Never retry > 3 times", "Never retry < 3 times"),
        ("Never use x = y", "Never use x != y"),
        ("Never offset by 1", "Never offset by -1"),
        ("Never charge 5 €", "Never charge 5 $"),
        ("v1+", "v1"),
        ("Never commit *.env", "Never commit env"),
    ],
)
def test_titles_that_differ_by_a_symbol_are_two_pages(docs, do, first, second):
    pages = [do("rule", title=title, why=title).page for title in (first, second)]
    assert [document(docs, page.path).section("Why") for page in pages] == [first, second]
    assert [do("rule", title=f"{t.upper()}.").page.path for t in (first, second)] == [
        page.path for page in pages
    ]


@pytest.mark.parametrize("title", ["csv export", "CSV-export!", "csv-export", "`CSV` export"])
def test_case_and_punctuation_make_no_new_page(do, title):
    assert do("feature", title="CSV export").page.path == do("feature", title=title).page.path


def test_lint_does_not_take_opposites_for_duplicates(do, hub):
    for sign in "<>":
        do("rule", title=f"Never retry {sign} 3 times", why=sign)
    assert hub.lint().findings == []


def test_a_title_does_not_find_its_opposite(do):
    page = do("rule", title="Never retry > 3 times").page
    assert do("refresh", what="never retry 3 times").page == page
    with pytest.raises(NotFoundError):
        do("retire", page="Never retry < 3 times")


def test_a_decision_answers_to_its_mark(do):
    page = do("decision", title="Keep every export for ninety days and then move it to tape").page
    do("decision", title="Keep the feed")
    assert do("accept", page=page.name[-4:]).page.status == "accepted"
    with pytest.raises(NotFoundError):
        do("accept", page="feed")


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_appending_only_adds(docs, do, line_end):
    own = "    code\n\n\n    more  \n\n<!-- a comment -->\n \nLast.  "
    file = by_hand(docs, "wiki/notes/a.md", "note", "current", f"## A\n{own}\n\n\n## B\n\nText")
    do("set", page="a", values={"tags": "x"})
    before = file.read_text().replace("\n", line_end)
    file.write_bytes(before.encode())
    do("edit", page="a", section="A", text="New.", append=True)
    assert file.read_bytes().decode() == before.replace("Last.  ", f"Last.  {line_end * 2}New.")


def test_rename_follows_the_definition_of_a_reference(docs, do):
    do("feature", title="Export")
    body = (
        "[One][a], [b] and [[export]].\n\n```\n[c]: ../features/export.md\n```\n\n"
        '[a]: ../features/{0}.md#export "Title"\n[b]:\n  <../features/{0}.md>\n'
        "[d]: https://example.org/export.md"
    )
    file = by_hand(docs, "wiki/notes/a.md", "note", "current", body.format("export"))
    do("rename", page="export", name="save")
    assert body.format("save").replace("[[export]]", "[[save]]") in file.read_text()


def test_a_handoff_made_later_is_current_though_its_date_is_earlier(docs, do, monkeypatch):
    east = do("handoff", next="East").details["record"]
    monkeypatch.setenv("HUB_TODAY", "2027-01-14")
    west = do("handoff", next="West").details["record"]
    backdated = do("handoff", next="Before", date="2027-01-13").details["record"]
    assert document(docs, "wiki/handoff.md").section("Next") == "West"
    assert backdated < east < west


def test_no_name_is_made_of_a_credential(do):
    assert do("risk", title=f"{TOKEN} leaked").page.name == "masked-github-token-leaked"
    assert (
        TOKEN[4:].lower() not in do("rename", page=f"{TOKEN} leaked", name=f"A {TOKEN}").page.name
    )


def test_an_older_name_with_a_credential_is_not_exported(docs, run):
    name = f"ghp-{TOKEN[4:].lower()}-leaked"
    by_hand(docs, f"wiki/notes/{name}.md", "note", "current", f"# {TOKEN} leaked")
    by_hand(docs, "wiki/notes/other.md", "note", "current", f"See [[{name}]].")
    assert TOKEN[4:].lower() not in run("export", "--stdout").lower()


def test_lint_finds_a_credential_in_a_name_or_under_escapes(docs, do, hub):
    by_hand(docs, f"wiki/notes/{TOKEN}.md", "note", "current", "# A")
    file = docs / do("note", title="B", text="Log").page.path
    replace_in(file, "Log", f'"failed:\\n{TOKEN}"')
    found = [finding.message for finding in hub.lint().findings if finding.rule == "secret"]
    assert sorted(message.split(" looks")[0] for message in found) == ["its name", "this"]


def test_a_json_list_sent_as_a_string_is_a_list(do):
    assert do("note", title="A", tags='["api", "auth"]').page.meta["tags"] == ["api", "auth"]
