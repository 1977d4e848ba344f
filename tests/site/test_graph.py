"""The graph's filters and labels, and the arrows of a diagram, in a browser."""

from itertools import combinations

import pytest

from tests.files import by_hand

expect = pytest.importorskip("playwright.sync_api", reason="browser tests need playwright").expect

BOXES = """(texts) => texts.map((text) => text.getBoundingClientRect().toJSON())
  .filter((box) => box.width)"""


def test_a_path_still_leads_through_a_hidden_type(product, visit):
    tab = visit("graph.html#brain/milestones/beta.html")
    nodes = tab.locator("#scene a")
    expect(nodes).to_have_count(9)
    expect(tab.locator("line.indirect")).to_have_count(0)
    tab.locator("[name=type][value=feature]").uncheck()
    expect(nodes).to_have_count(7)
    expect(tab.get_by_label("Lost edits (risk)")).to_be_visible()
    expect(tab.locator("line.indirect")).to_have_count(6)


def test_a_page_is_found_by_its_words_in_any_order(product, visit):
    tab = visit("graph.html")
    for typed, count in [("edits  LOST", 2), ("edits slow", 0), ("lost edits", 2)]:
        tab.get_by_label("Find a page").fill(typed)
        expect(tab.locator("#scene a")).to_have_count(count)


def test_back_restores_the_reach_and_the_filters(product, visit):
    tab = visit("graph.html#wiki/features/sync.html")
    reach, decisions = tab.get_by_label("Reach"), tab.locator("[name=type][value=decision]")
    reach.select_option("1")
    decisions.uncheck()
    tab.get_by_label("Beta (milestone)").locator(".node").click()
    tab.get_by_text("Centre here").click()
    reach.select_option("3")
    decisions.check()
    tab.get_by_label("Export (feature)").press("Enter")
    expect(tab.locator("h1")).to_have_text("Export")

    tab.evaluate("history.back()")
    expect(tab.locator("#graph-count")).to_contain_text("around “Beta”")
    expect(reach).to_have_value("3")
    tab.evaluate("history.back()")
    expect(tab.locator("#graph-count")).to_have_text("3 pages around “Sync”")
    expect(reach).to_have_value("1")
    expect(decisions).not_to_be_checked()


@pytest.mark.parametrize(
    ("address", "labels"),
    [("graph.html", "#scene .halo"), ("wiki/notes/hub.html", ".orbit .halo")],
)
def test_japanese_labels_do_not_overlap(docs, visit, address, labels):
    by_hand(docs, "wiki/notes/hub.md", "note", "current")
    for number in range(30):
        title = f"# 請求書を書き出すと最後の行が消えてしまう問題について{number}\n\n[[hub]]"
        by_hand(docs, f"wiki/notes/n{number}.md", "note", "current", title)
    texts = visit(address).locator(labels)
    expect(texts.first).to_be_attached()
    boxes = texts.evaluate_all(BOXES)
    assert len(boxes) > 8
    for a, b in combinations(boxes, 2):
        across = min(a["right"], b["right"]) - max(a["left"], b["left"])
        # A line's box is taller than its letters, so compare the lines' middles.
        down = abs(a["top"] + a["bottom"] - b["top"] - b["bottom"]) / 2
        assert across <= 0 or down >= 10


def test_a_two_way_arrow_has_two_heads(docs, visit):
    diagram = "```mermaid\nflowchart LR\n  a <--> b --> c\n  c <-. sync .-> d\n```"
    by_hand(docs, "wiki/notes/flow.md", "note", "current", diagram)
    tab = visit("wiki/notes/flow.html")
    heads = """(paths) => paths.map((path) => getComputedStyle(path))
      .map((style) => [style.markerStart, style.markerEnd].filter((m) => m !== "none").length)"""
    assert tab.locator(".arrow").evaluate_all(heads) == [2, 1, 2]
    expect(tab.locator(".diagram li")).to_have_text(["a ↔ b", "b → c", "c ↔ d (sync)", "d"])
