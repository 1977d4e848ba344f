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


def test_words_typed_into_a_view_do_not_go_without_a_word(docs, do, hub):
    do("feature", title="Export")
    replace_in(docs / "wiki/features/export.md", "_None yet._", "Ask sales about this.")
    assert "outside the markers" in hub.lint().findings[0].fix
    (warning,) = [note for note in do("refresh").notes if "overwritten" in note]
    assert '"Ask sales about this."' in warning
