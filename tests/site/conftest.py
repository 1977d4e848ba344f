import os
import shutil
import threading
from contextlib import contextmanager
from functools import cache

import pytest

from hub.site.web_server import open_server
from hub.store.location import locate
from tests.files import by_hand

DIAGRAM = '\n```mermaid\nflowchart TD\n  web["Web app"] --> api --> store\n```\n'
QUIET = ("background-networking", "component-update", "sync", "quic", "gpu")
# Playwright waits for ever for a page that Back takes from the cache.
NO_BACK_CACHE = {"browser.sessionhistory.max_total_viewers": 0}
BROWSERS = {
    "chromium": (("chromium", "chromium-browser"), {"args": [f"--disable-{x}" for x in QUIET]}),
    "firefox": (
        ("firefox", "firefox-esr"),
        {"channel": "moz-firefox", "firefox_user_prefs": NO_BACK_CACHE},
    ),
}


@pytest.fixture
def product(docs, do):
    """A small invented product, with something for every view."""
    do("feature", title="Export", text="Writes tables to files. See [[audit-trail]].")
    do("feature", title="Sync", text="Works in a café, or offline in 東京都.")
    scope = {"features": ["export", "sync"], "target_date": "2027-02-12"}
    do("milestone", title="Beta", status="active", **scope)
    do("set", page="export", values={"readiness.beta": "ready"})
    do("set", page="sync", values={"readiness.beta": "blocked"})
    do("risk", title="Slow start", severity="low")
    do(
        "risk",
        title="Lost edits",
        severity="critical",
        features=["sync"],
        mitigation="Keep both copies.",
    )
    settled = {"status": "accepted", "features": ["sync"]}
    do("decision", title="Use files", name="files", date="2026-11-01", **settled)
    do("decision", title="Use SQLite", name="sqlite", supersedes=["files"], **settled)
    do("decision", title="Send mail", name="mail", choice="Through a relay.", why="It is cheap.")
    for day, sentiment, text in [
        ("2027-01-04", "negative", "The export drops the last row."),
        ("2027-01-12", "negative", "Export drops the last row of my table."),
        ("2027-01-13", "positive", "Lovely colours."),
    ]:
        do("feedback", text=text, sentiment=sentiment, date=day, features=["export"], name=day)
    by_hand(docs, "wiki/notes/old.md", "note", "current", review_by="2026-12-01", trust="inferred")
    with (docs / "brain/architecture.md").open("a") as architecture:
        architecture.write(DIAGRAM)
    return docs


@pytest.fixture
def build(docs, run, tmp_path):
    """Writes the static site, and returns its folder."""

    def build(*options):
        run("site", str(tmp_path / "out"), *options)
        return tmp_path / "out"

    return build


@pytest.fixture
def serve(docs):
    """`with serve(edit=True) as server:` serves the hub."""

    @contextmanager
    def serve(port=0, **options):
        with open_server(locate(docs), port, **options) as server:
            thread = threading.Thread(target=server.serve_forever, args=(0.01,))
            thread.start()
            try:
                yield server
            finally:
                server.shutdown()
                thread.join()

    return serve


@pytest.fixture
def server(serve):
    with serve() as server:
        yield server


@pytest.fixture
def editor(serve):
    """The server of `hub serve --edit`."""
    with serve(edit=True) as server:
        yield server


@pytest.fixture(scope="module")
def browser():
    """Chromium, or with HUB_BROWSER=firefox the system's Firefox, driven by WebDriver BiDi."""
    api = pytest.importorskip("playwright.sync_api", reason="browser tests need playwright")
    name = os.environ.get("HUB_BROWSER", "chromium")
    programs, options = BROWSERS[name]
    program = next(filter(None, map(shutil.which, programs)), None)
    if not program:
        pytest.skip(f"browser tests need {name} on PATH")
    with api.sync_playwright() as playwright:
        yield playwright[name].launch(executable_path=program, **options)


@pytest.fixture
def only_chromium(browser):
    if browser.browser_type.name != "chromium":
        pytest.skip("Playwright can send touches and a click's count only to Chromium")


@pytest.fixture
def tab(browser):
    """A browser tab. A script error or a breach of the content policy fails the test."""
    tab = browser.new_page(has_touch=True)
    complaints = []
    tab.on("pageerror", lambda error: complaints.append(str(error)))
    tab.on("console", lambda said: "Policy" in said.text and complaints.append(said.text))
    yield tab
    tab.close()
    assert complaints == []


@pytest.fixture
def visit(tab, build):
    """Opens an address of the static site, from disk."""
    built = cache(build)

    def visit(address):
        tab.goto(f"{built().as_uri()}/{address}")
        return tab

    return visit
