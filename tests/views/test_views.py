import pytest

from tests.files import by_hand, contents, document, replace_in


def test_long_views_are_capped_and_link_to_a_full_list(docs, do, hub):
    do("feature", title="Export")
    for n in range(70):
        status = "open" if n < 5 else "fixed"
        values = {"date": f"2026-{n // 28 + 1:02}-{n % 28 + 1:02}", "features": ["[[export]]"]}
        by_hand(docs, f"wiki/bugs/bug-{n}.md", "bug", status, **values)
    do("refresh")
    index = {link.target for link in document(docs, "index.md").links}
    assert {"bug-0", "bug-4", "bug-69", "index.bug"} <= index
    assert "bug-20" not in index
    assert len(document(docs, "lists/index.bug.md").links) == 70
    view = document(docs, "wiki/features/export.md").view("bugs")
    assert (view.count("\n- "), view[:11]) == (14, "- [[bug-4]]")
    assert len(document(docs, "lists/export.bugs.md").links) == 70
    assert hub.lint().findings == []
    for n in range(5, 70):
        (docs / f"wiki/bugs/bug-{n}.md").unlink()
    do("refresh")
    assert list((docs / "lists").iterdir()) == []


def test_events_leave_nothing_for_refresh_to_do(docs, do):
    do("feature", title="Export")
    do("milestone", title="v1", features=["export"])
    do("risk", title="Outage", milestones=["v1"], features=["export"])
    do("vision", text="Everything offline.", features=["export"])
    do("question", title="When?", features=["export"])
    do("rename", page="v1", name="first")
    do("set", page="outage", values={"severity": "high", "milestones": []})
    do("retire", page="when")
    assert do("refresh").changed == []


def test_damaged_markers_are_reported_and_the_rest_goes_on(docs, do):
    do("feature", title="Export")
    replace_in(docs / "wiki/features/export.md", "<!-- hub:end bugs -->", "My own words.")
    before = contents(docs)["wiki/features/export.md"]
    result = do("bug", text="It hangs.", features=["export"])
    assert any("damaged" in note for note in result.notes)
    assert contents(docs)["wiki/features/export.md"] == before
    assert result.page.name in document(docs, "index.md").view("index")


def test_a_view_is_four_lines_from_anything_else_that_changes(docs, do):
    page = document(docs, do("feature", title="Export", text="As CSV.").page.path)
    lines = sorted(
        page.line_of(at) for region in page.regions.whole.values() for at in region.inside
    )
    # A blank line inside each marker belongs to the gap too.
    assert min(start - end + 3 for end, start in zip(lines[1::2], lines[2::2], strict=False)) >= 4


@pytest.mark.parametrize("command", [["refresh"], ["lint", "--fix"], ["set", "export", "tags=a"]])
@pytest.mark.parametrize(
    "words",
    [
        "Ask sales.",
        "_Note: ask._",
        "Source: a call",
        "- Ask sales\n  about `this`\n\n> Or see [[export]].",
        "## Mine\n\nHi",
    ],
)
def test_words_typed_into_a_view_are_warned_of_and_undo_has_them(
    docs, do, hub, run, command, words
):
    do("feature", title="Export")
    do("bug", text="It hangs.", features=["export"])
    page, end = docs / "wiki/features/export.md", "<!-- hub:end bugs -->"
    replace_in(page, f"\n{end}", f"{words}\n\n{end}")
    (finding,) = hub.lint().findings
    assert finding.fix.startswith("Move the words")
    assert f'overwritten: "{" ".join(words.split())}"' in run(*command)
    assert words not in page.read_text("utf-8")
    assert hub.lint().findings == []
    run("undo")
    assert words in page.read_text("utf-8")


def test_what_hub_wrote_in_a_view_is_never_taken_for_typed_words(docs, do, hub):
    do("feature", title="Export", code=["a.py"])
    do("milestone", title="v1", features=["export"])
    do("decision", title="SQLite", name="sqlite", alternatives=["Redis"], features=["export"])
    do("risk", title="Leaks", milestones=["v1"])
    hub.dispatch([{"trigger": "note", "title": f"N{n}", "features": ["export"]} for n in range(55)])
    results = [
        do("set", page="export", values={"status": "shipped", "code": ["b.py"]}),
        do("set", page="sqlite", values={"alternatives": ["Files"]}),
        *hub.dispatch([{"trigger": "retire", "page": page.name} for page in hub.pages()]),
    ]
    assert [note for result in results for note in result.notes if "own words" in note] == []


def test_nor_is_what_a_formatter_made_of_it(docs, do):
    do("feature", title="Export")
    shown = (
        "* \\[\\[a\\]\\] — a long\n  line (open)\n\n"
        "The open and the newest. \\[\\[x|The full\nlist\\]\\]"
    )
    replace_in(docs / "wiki/features/export.md", "_None yet._", shown)
    assert do("refresh").notes == []
