"""Search, other scripts and the look of links, in a browser."""

import pytest

from tests.files import by_hand

expect = pytest.importorskip("playwright.sync_api", reason="browser tests need playwright").expect

# The gaps between an element's text and its own left and right edges.
MARGINS = """(element) => {
  const range = document.createRange();
  range.selectNodeContents(element);
  const [text, box] = [range, element].map((each) => each.getBoundingClientRect());
  return [text.left - box.left, box.right - text.right];
}"""
UNMARKED_LINKS = """() => [...document.querySelectorAll(":is(main, footer) a:not(.button, svg a)")]
  .filter((link) => getComputedStyle(link).textDecorationLine !== "underline")
  .map((link) => link.outerHTML)"""


def found(tab, typed):
    tab.keyboard.press("Escape")
    tab.locator("#search").fill(typed)
    expect(tab.locator("#found")).to_be_visible()
    return sorted(tab.locator("#results a > span:not(.mark)").all_inner_texts())


def test_each_block_is_laid_out_in_the_direction_of_its_own_text(docs, visit):
    body = "# ייצוא איטי\n\nالتصدير بطيء!\n\nIt says שלום.\n\n- ראשון\n- Second\n\n> ציטוט"
    by_hand(docs, "wiki/notes/mixed.md", "note", "current", body)
    tab = visit("wiki/notes/mixed.html")
    blocks = tab.locator("h1, .prose :is(p, li)").all()
    sides = [
        "right" if left > right else "left" for left, right in (b.evaluate(MARGINS) for b in blocks)
    ]
    assert sides == ["right", "right", "left", "right", "left", "right"]
    expect(tab.locator(".prose ul")).to_have_css("direction", "rtl")
    expect(tab.locator("blockquote")).to_have_css("border-right-width", "3px")


def test_search_finds_source_paths_and_the_names_of_changes(docs, visit):
    values = {"code": ["src/billing/invoice_pdf.py"], "changes": ["add-dunning-mails"]}
    by_hand(docs, "wiki/features/pay.md", "feature", "planned", **values)
    by_hand(docs, "brain/rules/pure.md", "rule", "active", applies_to=["src/kernel/**"])
    tab = visit("index.html")
    for typed in ("src/billing/invoice_pdf.py", "invoice_pdf", "add-dunning-mails"):
        assert found(tab, typed) == ["Pay"]
    assert found(tab, "src/kernel") == ["Pure"]


def test_search_keeps_chinese_and_japanese_characters_in_order(docs, visit):
    texts = {
        "tokyo": "東京都に住む",
        "both": "東京と京都",
        "bus": "バスで行く",
        "lotus": "ハスの花",
    }
    for name, text in (texts | {f"n{number}": "" for number in range(200)}).items():
        by_hand(docs, f"wiki/notes/{name}.md", "note", "current", text)
    tab = visit("index.html")
    for typed, titles in {
        "東京都": ["Tokyo"],
        "東京都に住む": ["Tokyo"],
        "京都": ["Both", "Tokyo"],
        "都京": [],
        "京東": [],
        "む": ["Tokyo"],
        "ハス": ["Lotus"],
        "ﾊﾞｽ": ["Bus"],
    }.items():
        assert found(tab, typed) == titles, typed
    found(tab, "住む")
    expect(tab.locator("#results mark")).to_have_text(["住む"])


def test_search_goes_on_to_its_last_result(docs, visit):
    for number in range(45):
        by_hand(docs, f"wiki/notes/n{number}.md", "note", "current", "Walrus")
    tab = visit("index.html")
    assert len(found(tab, "walrus")) == 20
    expect(tab.locator("#found-count")).to_have_text("The best 20 of 45 pages")
    tab.get_by_text("Show more").click()
    expect(tab.locator("#results a")).to_have_count(40)
    for _ in range(20):
        tab.keyboard.press("ArrowDown")
    expect(tab.locator("#results a")).to_have_count(45)
    expect(tab.locator("#result-40")).to_have_attribute("aria-selected", "true")
    expect(tab.get_by_text("Show more")).to_be_hidden()


def test_every_link_is_underlined_before_it_is_hovered(product, visit):
    screens = ("index", "feedback", "decisions", "risks", "pages", "activity", "health")
    for screen in (*screens, "types/risk", "wiki/features/export", "brain/milestones/beta"):
        assert visit(f"{screen}.html").evaluate(UNMARKED_LINKS) == []
