"""The site in a browser, opened from disk unless a test is about the server."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.files import by_hand, replace_in
from tests.site.contrast import LOWEST_CONTRAST

expect = pytest.importorskip("playwright.sync_api", reason="browser tests need playwright").expect

VIEWS = [
    *("index", "feedback", "decisions", "risks", "graph", "pages", "health", "activity"),
    *("types/feedback", "wiki/features/export", "brain/architecture", "wanted/audit-trail"),
    *("brain/milestones/beta", "types/bug/open", "SCHEMA"),
]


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


def test_a_milestones_page_shows_its_progress(product, visit):
    progress = visit("brain/milestones/beta.html").get_by_label("Progress")
    expect(progress.locator(".countdown")).to_have_text("28 days left")
    expect(progress.locator(".legend li")).to_have_text(["1 ready", "1 blocked"])


def test_an_import_takes_one_row_and_its_long_list_leads_back(product, do, visit):
    for number in range(16):
        do("bug", text=f"Fault {number}.", title=f"Fault {number}", features=["sync"])
    rows = visit("index.html").locator(".activity > li > div")
    expect(rows).to_contain_text(["Fault 15 and 15 more", "Lovely colours"])
    tab = visit("activity.html")
    tab.get_by_text("and 15 more").click()
    tab.get_by_text("Fault 0").click()
    tab.locator(".facts").get_by_text("Sync").click()
    tab.get_by_role("link", name="and 1 more").click()
    expect(tab.locator(".prose li")).to_have_count(16)
    tab.get_by_text("← Sync").click()
    expect(tab.locator("h1")).to_have_text("Sync")


def test_a_paste_shows_its_original_which_leads_back(docs, do, tab, server):
    page = do("feedback", text="Too slow.\n\nQuokka", title="Slow", points=["Slow"]).page
    tab.goto(f"{server.url}wiki/feedback/{page.name}.html")
    expect(tab.locator(".original")).to_contain_text("Quokka")
    tab.get_by_role("link", name="As it was received").click()
    expect(tab.locator(".raw")).to_have_text("Too slow. Quokka")
    tab.get_by_text("← Slow").click()
    expect(tab.locator("h1")).to_have_text("Slow")


def test_the_static_site_works_under_a_url_prefix(product, build, tab):
    out = build()
    handler = partial(SimpleHTTPRequestHandler, directory=out.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as host:
        threading.Thread(target=host.serve_forever, args=(0.01,), daemon=True).start()
        statuses = set()
        tab.on("response", lambda response: statuses.add(response.status))
        tab.goto(f"http://127.0.0.1:{host.server_port}/{out.name}/")
        tab.keyboard.type("/offline\n")
        tab.get_by_text("in the graph").click()
        expect(tab.locator("#graph-count")).to_contain_text("around “Sync”")
        host.shutdown()
    assert max(statuses) < 400


def test_feedback_decisions_and_risks(product, visit):
    tab = visit("feedback.html")
    bars = ["4 Jan: 1 negative", "11 Jan: 1 negative", "11 Jan: 1 positive"]
    expect(tab.locator(".columns rect")).to_have_text(bars)
    expect(tab.locator(".ranking a")).to_have_text(["Export", "2", "1", "3", "2"])
    tab.set_viewport_size({"width": 390, "height": 800})
    tab.locator(".ranking [data-label=complaints]").click()
    expect(tab.locator("h1")).to_have_text("Complaints about Export")
    tab.go_back()
    expect(tab.locator("#themes .card")).to_contain_text(["2 pieces on Export"])
    tab.get_by_role("link", name="Decisions").click()
    expect(tab.locator(".timeline h2")).to_have_text(["Send mail", "Use SQLite", "Use files"])
    lineage = tab.locator(".lineage").first.locator("li")
    expect(lineage).to_have_text(["Use files superseded replaced by", "Use SQLite accepted"])
    tab.get_by_role("link", name="Risks").click()
    expect(tab.locator("#register tr", has_text="Lost edits")).to_contain_text("Keep both copies.")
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


@pytest.mark.usefixtures("only_chromium")
def test_the_graph_by_touch(product, visit):
    tab = visit("graph.html")
    sync, beta = (tab.get_by_label(name) for name in ("Sync (feature)", "Beta (milestone)"))
    touch = tab.context.new_cdp_session(tab)

    def middle(node):
        box = node.bounding_box()
        return complex(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    def swipe(before, after):
        for type, fingers in (("touchStart", before), ("touchMove", after), ("touchEnd", [])):
            points = [{"id": id, "x": at.real, "y": at.imag} for id, at in enumerate(fingers)]
            touch.send("Input.dispatchTouchEvent", {"type": type, "touchPoints": points})

    # Each mark stays under its finger.
    one, other = middle(sync), middle(beta)
    apart = [one + (one - other) / 3, other + (other - one) / 3]
    swipe([one, other], apart)
    assert [middle(sync), middle(beta)] == pytest.approx(apart, abs=2)
    swipe([apart[0]], [apart[0] + 40])
    assert middle(sync) == pytest.approx(apart[0] + 40, abs=2)
    expect(tab.locator("#chosen")).to_be_hidden()
    sync.tap()
    expect(tab.locator("#chosen h2")).to_have_text("Sync")


def test_the_graph_is_walked_by_keyboard_and_back_returns(product, visit):
    tab = visit("graph.html")
    count = tab.locator("#graph-count")
    expect(count).to_contain_text("in the hub")
    tab.locator("#graph").press("Tab")
    expect(tab.locator("#chosen h2")).to_have_text("Export")
    tab.keyboard.press("Tab")
    tab.keyboard.press("Space")
    expect(count).to_contain_text("around “Sync”")
    expect(tab.get_by_label("Sync (feature)")).to_be_focused()
    tab.go_back()
    expect(count).to_contain_text("in the hub")


def test_the_card_of_a_chosen_page_never_covers_it(product, visit, tab):
    tab.set_viewport_size({"width": 360, "height": 740})
    nodes = visit("graph.html").locator("#scene a")
    expect(nodes).to_have_count(13)
    for node in nodes.all():
        node.dispatch_event("click", {"detail": 1})
        mark, card = node.bounding_box(), tab.locator("#chosen").bounding_box()
        assert not card["y"] < mark["y"] + mark["height"] / 2 < card["y"] + card["height"]


def test_a_busy_page_leaves_room_in_the_graph_for_the_others(product, visit):
    for number in range(100):
        by_hand(product, f"wiki/notes/n{number}.md", "note", "current", "[[export]] [[old]]")
    tab = visit("graph.html")
    for title in ("Lost edits", "Use files", "Lovely colours"):
        expect(tab.get_by_label(title)).to_be_visible()
    assert tab.locator("#scene a").count() <= 80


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
        assert tab.evaluate("document.documentElement.scrollWidth") <= 360, view
        for scheme in ("light", "dark"):
            tab.emulate_media(color_scheme=scheme)
            assert tab.evaluate(LOWEST_CONTRAST) >= 4.5, (view, scheme)


def test_a_served_page_reloads_on_a_change_and_keeps_its_theme(product, tab, server):
    tab.goto(f"{server.url}wiki/features/export.html")
    tab.get_by_label("Switch between light and dark").click()
    replace_in(product / "wiki/features/export.md", "Writes tables", "Writes ledgers")
    expect(tab.locator(".prose")).to_contain_text("Writes ledgers", timeout=30_000)
    expect(tab.locator("html")).to_have_css("color-scheme", "dark")
