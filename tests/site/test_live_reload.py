"""A served page follows the hub's files, and loses nothing that its reader is doing."""

import threading
import time

import pytest

from hub.site.web_server import open_server
from hub.store.location import locate
from tests.files import replace_in

expect = pytest.importorskip("playwright.sync_api", reason="browser tests need playwright").expect

SOON = 30_000


@pytest.fixture
def change(product, tab, server):
    """Opens a page. The result changes that page's file."""
    tab.goto(f"{server.url}wiki/features/export.html")
    return lambda: replace_in(product / "wiki/features/export.md", "tables", "ledgers")


def test_typed_text_stays_until_the_reader_is_done(tab, change):
    tab.locator("#search").fill("half a wo")
    tab.locator("#search").blur()
    change()
    expect(tab.locator("#live")).to_contain_text("The hub has changed", timeout=SOON)
    expect(tab.locator("#search")).to_have_value("half a wo")
    tab.get_by_role("button", name="Reload").click()
    expect(tab.locator(".prose")).to_contain_text("ledgers", timeout=SOON)


def test_the_page_reloads_by_itself_once_nothing_would_be_lost(tab, change):
    tab.locator("h1").select_text()
    change()
    expect(tab.locator("#live")).to_contain_text("The hub has changed", timeout=SOON)
    tab.locator(".source").click()
    expect(tab.locator(".prose")).to_contain_text("ledgers", timeout=SOON)


def test_a_form_that_is_saving_is_not_told_of_its_own_change(tab, change):
    tab.evaluate("document.querySelector('main').toggleAttribute('data-busy')")
    tab.evaluate("addEventListener('hub:changed', () => document.body.dataset.seen = 'yes')")
    change()
    expect(tab.locator("body")).to_have_attribute("data-seen", "yes", timeout=SOON)
    expect(tab.locator("#live")).to_be_empty()


def test_a_slow_click_is_not_swallowed(tab, change):
    tab.evaluate("addEventListener('hub:changed', () => document.body.dataset.seen += '!')")
    tab.get_by_role("link", name="Risks").hover()
    tab.mouse.down()
    change()
    expect(tab.locator("body[data-seen$='!!!']")).to_be_attached(timeout=SOON)
    tab.mouse.up()
    expect(tab.locator("h1")).to_have_text("Risks", timeout=SOON)


def test_a_click_on_a_slow_page_is_not_swallowed(tab, server, change, monkeypatch):
    answer = server.site.answer

    def slowly(address, *rest):
        if address == "risks.html":
            change()
            time.sleep(4)
        return answer(address, *rest)

    monkeypatch.setattr(server.site, "answer", slowly)
    tab.get_by_role("link", name="Risks").click()
    expect(tab.locator("h1")).to_have_text("Risks", timeout=SOON)


def test_a_stopped_server_is_noticed_and_so_is_its_return(docs, tab, server, change):
    server.shutdown()
    server.server_close()
    expect(tab.locator("#live")).to_contain_text("The server has stopped", timeout=SOON)
    with open_server(locate(docs), server.server_port) as again:
        threading.Thread(target=again.serve_forever, args=(0.01,), daemon=True).start()
        expect(tab.locator("#live")).to_be_empty(timeout=SOON)
        again.shutdown()
