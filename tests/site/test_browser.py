"""The site in Chromium, opened from disk unless a test is about the server."""

from functools import cache

import pytest

from tests.files import by_hand, replace_in

expect = pytest.importorskip("playwright.sync_api", reason="browser tests need playwright").expect

VIEWS = [
    *("index", "feedback", "decisions", "risks", "graph", "pages", "health", "activity"),
    *("types/feedback", "wiki/features/export", "brain/architecture", "wanted/audit-trail"),
]
# The lowest contrast between any text and the colours layered behind it.
LOWEST_CONTRAST = """() => {
  const pen = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
  const light = (colours) => {
    for (const colour of colours) { pen.fillStyle = colour; pen.fillRect(0, 0, 1, 1); }
    const [r, g, b] = [...pen.getImageData(0, 0, 1, 1).data].map((part) => (part / 255) ** 2.2);
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  const behind = (e) => e ? [...behind(e.parentElement), getComputedStyle(e).backgroundColor] : [];
  return Math.min(...[...document.querySelectorAll("body :not(svg *)")]
    .filter((e) => [...e.childNodes].some((child) => child.data?.trim()))
    .map((e) => light(behind(e)) / light([getComputedStyle(e).color]))
    .map((ratio) => Math.max(ratio, 1 / ratio)));
}"""


@pytest.fixture
def visit(tab, build):
    built = cache(build)

    def visit(address):
        tab.goto(f"{built().as_uri()}/{address}")
        return tab

    return visit


def test_home_answers_whether_we_are_on_track(product, visit):
    tab = visit("index.html")

    def card(heading):
        return tab.locator(".card", has=tab.get_by_role("heading", name=heading))

    expect(tab.locator(".countdown")).to_have_text("28 days left")
    readiness = ["Ready 1 Export", "In progress 0", "Blocked 1 Sync", "Not started 0"]
    expect(tab.locator(".readiness section")).to_have_text(readiness)
    expect(card("Top risks").locator("li > a")).to_have_text(["Lost edits", "Slow start"])
    expect(card("Decisions awaiting").locator("li > a")).to_have_text(["Send mail"])
    expect(card("Recent activity").locator("li").first).to_contain_text("Lovely colours")
    expect(card("Health")).to_contain_text("Broken link")
    card("Feedback to triage").locator("a.count").click()
    expect(tab.locator("tbody tr")).to_have_count(3)


def test_pages_link_both_ways_and_show_their_standing(product, visit):
    tab = visit("wiki/features/sync.html")

    def look():
        return tab.locator(".prose").evaluate("e => getComputedStyle(e).fontFamily")

    wiki = look()
    tab.locator("#backlinks").get_by_text("Use files").click()
    expect(tab.locator(".standing")).to_contain_text("superseded")
    assert look() != wiki
    tab.locator(".orbit a", has_text="Use SQLite").locator(".node").click()
    expect(tab.locator("h1")).to_have_text("Use SQLite")

    visit("wiki/notes/old.html")
    standing = ["current", "inferred", "5 days agostale"]
    expect(tab.locator(".standing dd")).to_have_text(standing)
    visit("wiki/features/export.html").locator(".prose .to-wanted").click()
    expect(tab.locator("aside li")).to_contain_text(["Export"])
    visit("brain/architecture.html")
    expect(tab.locator(".diagram .box")).to_have_text(["Web app", "api", "store"])


def test_feedback_decisions_and_risks(product, visit):
    tab = visit("feedback.html")
    bars = ["4 Jan: 1 negative", "11 Jan: 1 negative", "11 Jan: 1 positive"]
    expect(tab.locator(".columns rect")).to_have_text(bars)
    expect(tab.locator(".ranking td:not(:has(svg))")).to_have_text(["Export", "2", "1", "3"])
    expect(tab.locator("#themes .card")).to_contain_text(["2 pieces on Export"])
    tab.get_by_role("link", name="Decisions").click()
    expect(tab.locator(".timeline h2")).to_have_text(["Send mail", "Use SQLite", "Use files"])
    lineage = tab.locator(".lineage").first.locator("li")
    expect(lineage).to_have_text(["Use files superseded", "Use SQLite accepted"])
    tab.get_by_role("link", name="Risks").click()
    expect(tab.locator(".matrix tr", has_text="Beta").locator("td.grave a")).to_have_text(
        "Lost edits"
    )
    expect(tab.locator(".matrix tr", has_text="No milestone").locator("a")).to_have_text(
        "Slow start"
    )


def test_search_as_you_type_by_keyboard_alone(product, visit):
    for number in range(200):  # Enough to split the words over several files.
        by_hand(product, f"wiki/notes/n{number}.md", "note", "current")
    tab = visit("wiki/features/export.html")
    titles = tab.locator("#results a > span:not(.mark)")
    for typed, found in [
        ("CAFE", ["Sync"]),
        ("京都", ["Sync"]),
        ("offl wor", ["Sync"]),
        ("zzz", []),
    ]:
        tab.locator("#search").fill(typed)
        expect(tab.locator("#found")).to_be_visible()
        expect(titles).to_have_text(found)
        tab.keyboard.press("Escape")
    tab.locator("h1").click()
    tab.keyboard.type("/use")
    expect(titles).to_have_text(["Use SQLite", "Use files"])
    tab.keyboard.press("ArrowDown")
    tab.keyboard.press("Enter")
    expect(tab.locator("h1")).to_have_text("Use files")


def test_the_graph_pans_zooms_filters_and_leads_to_pages(product, visit):
    tab = visit("graph.html#wiki/features/sync.html")
    sync = tab.get_by_label("Sync (feature)").locator(".node")
    before = sync.bounding_box()
    tab.mouse.move(before["x"] + 9, before["y"] + 9)
    tab.mouse.down()
    tab.mouse.move(before["x"] + 59, before["y"] + 9)
    tab.mouse.up()
    assert sync.bounding_box()["x"] == pytest.approx(before["x"] + 50, abs=2)
    expect(tab.locator("#chosen")).to_be_hidden()

    width = tab.locator("#scene").bounding_box()["width"]
    tab.get_by_label("Zoom out").click()
    assert tab.locator("#scene").bounding_box()["width"] < width

    tab.get_by_label("Reach").select_option("1")
    expect(tab.locator("#scene a")).to_have_count(5)
    tab.locator("[name=type][value=decision]").uncheck()
    expect(tab.locator("#scene a")).to_have_count(3)
    tab.get_by_label("Beta (milestone)").locator(".node").click()
    tab.get_by_text("Centre here").click()
    tab.get_by_label("Export (feature)").press("Enter")
    expect(tab.locator("h1")).to_have_text("Export")


def test_the_graph_of_a_large_hub_opens_on_a_neighbourhood(product, visit):
    for number in range(100):
        by_hand(product, f"wiki/notes/n{number}.md", "note", "current", "[[old]]")
    tab = visit("graph.html")
    expect(tab.locator("#graph-count")).to_have_text("9 pages around “Beta”")
    tab.get_by_label("Find a page").fill("n42")
    expect(tab.locator("#scene a")).to_have_count(2)


def test_users_text_stays_text(product, do, tab, server):
    markup = "<img src=x onerror=window.ran=1><script>window.ran=1</script>"
    body = f"# `{markup}`\n\n{markup}\n\n![a](http://remote.invalid/a.png) [b](javascript:ran=1)"
    values = {"features": ["export"], "summary": markup, "tags": [markup], "severity": markup}
    by_hand(product, "wiki/feedback/marked.md", "feedback", markup, body, **values)
    by_hand(product, "brain/decisions/marked-too.md", "decision", "proposed", body, **values)
    raw = do("bug", text=markup).page.meta["raw"]
    asked = []
    tab.route(lambda url: not url.startswith(server.url), lambda route: route.abort())
    tab.on("request", lambda request: asked.append(request.url))
    for view in ["index", "feedback", "decisions", "graph", "health", raw, "wiki/feedback/marked"]:
        tab.goto(f"{server.url}{view}.html")
        assert tab.locator("main img, main script").count() == 0
        assert tab.evaluate("window.ran") is None
    tab.locator("#search").fill("onerror")
    expect(tab.locator("#results")).to_contain_text(markup)
    expect(tab.locator("h1")).to_contain_text(markup)
    assert [url for url in asked if not url.startswith(server.url)] == []


def test_every_view_fits_a_phone_and_can_be_read(product, build, tab):
    by_hand(product, f"brain/risks/{'w' * 90}.md", "risk", "open", severity="high")
    tab.set_viewport_size({"width": 360, "height": 740})
    out = build()
    for view in VIEWS:
        tab.goto((out / f"{view}.html").as_uri())
        assert tab.evaluate("document.documentElement.scrollWidth") == 360, view
        for scheme in ("light", "dark"):
            tab.emulate_media(color_scheme=scheme)
            assert tab.evaluate(LOWEST_CONTRAST) >= 4.5, (view, scheme)


def test_a_served_page_reloads_on_a_change_and_keeps_its_theme(product, tab, server):
    tab.goto(f"{server.url}wiki/features/export.html")
    tab.get_by_label("Switch between light and dark").click()
    replace_in(product / "wiki/features/export.md", "Writes tables", "Writes ledgers")
    expect(tab.locator(".prose")).to_contain_text("Writes ledgers", timeout=30_000)
    expect(tab.locator("html")).to_have_css("color-scheme", "dark")
