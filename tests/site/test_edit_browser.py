"""`hub serve --edit` in a browser, as a person uses it."""

import pytest

from tests.files import by_hand, contents, document, replace_in
from tests.site.contrast import LOWEST_CONTRAST

expect = pytest.importorskip("playwright.sync_api", reason="browser tests need playwright").expect

MAIL, SYNC = "brain/decisions/mail.md", "wiki/features/sync.md"
MARKUP = "<img src=x onerror=window.ran=1>"
DROP = """([name, text]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


@pytest.fixture
def visit(product, editor, tab):
    def visit(address):
        tab.goto(editor.url + address)
        return tab

    return visit


@pytest.fixture(autouse=True)
def _patience():
    """A write is followed by a rebuild of the site, which takes long on a busy machine."""
    expect.set_options(timeout=30_000)
    yield
    expect.set_options(timeout=None)


@pytest.fixture
def meta(hub):
    return lambda name: next(page.meta for page in hub.pages() if page.name == name)


def button(tab, name):
    return tab.get_by_role("button", name=name, exact=True)


def test_a_paste_is_previewed_kept_and_undone_by_keyboard(visit, hub, product):
    tab, before = visit("add.html"), contents(product)
    expect(tab.get_by_role("textbox", name="Text", exact=True)).to_be_focused()
    tab.keyboard.type(f"Sync crashes with an error at a/b {MARKUP}")
    tab.keyboard.press("Control+Enter")
    expect(tab.locator("#preview")).to_be_focused()
    expect(tab.locator("#previewed")).to_contain_text("New bug")
    expect(tab.locator("#previewed h2").first).to_contain_text(f"at a/b {MARKUP}")
    assert contents(product) == before
    tab.keyboard.press("Control+Enter")
    expect(tab.locator("#toast")).to_contain_text("Added “Sync crashes")
    expect(tab.locator("[name=text]")).to_have_value("")
    assert len(hub.pages(type="bug")) == 1
    tab.locator("#toast").get_by_role("button", name="Undo").press("Enter")
    expect(tab.locator("#toast")).to_contain_text("Undone")
    assert hub.pages(type="bug") == []
    assert tab.evaluate("window.ran") is None


def test_only_what_was_previewed_can_be_kept(visit, hub):
    tab = visit("add.html")
    tab.locator("[name=text]").fill("I would love a dark theme.")
    button(tab, "Preview").click()
    expect(button(tab, "Keep")).to_be_enabled()
    tab.get_by_label("Bug", exact=True).check()
    expect(button(tab, "Keep")).to_be_disabled()
    tab.get_by_text("Details").click()
    tab.get_by_label("Find a feature").fill("syn")
    tab.keyboard.press("Enter")
    button(tab, "Preview").click()
    button(tab, "Keep").dblclick()
    tab.get_by_role("link", name="Open").click()
    expect(tab.locator("h1")).to_contain_text("dark theme")
    assert [page.meta["features"] for page in hub.pages(type="bug")] == [["[[sync]]"]]


def test_a_dropped_export_that_is_misread_is_put_right_in_place(visit, hub):
    tab = visit("add.html")
    tab.evaluate(DROP, ["rows.csv", "Wer,Wortlaut\nA,Lovely fonts\nB,Please add tags\n"])
    expect(tab.locator("#paste .problem")).to_contain_text("'Wortlaut'")
    tab.get_by_label("Column for text").fill("Wortlaut")
    tab.keyboard.press("Enter")
    expect(tab.locator(".items > li")).to_have_count(2)
    button(tab, "Keep").click()
    expect(tab.locator("#toast")).to_contain_text("Added 2 pages")
    expect(tab.locator("#triage-count")).to_have_text("5")


def test_the_queue_is_worked_through_by_keyboard(product, do, visit, meta):
    do("bug", text="Nothing loads.", name="loads", date="2027-01-14")
    tab = visit("triage.html")

    def press(keys, title):
        for key in keys:
            tab.keyboard.press(key)
        expect(tab.locator("#card-title")).to_contain_text(title)
        expect(tab.locator("#card:not([data-busy])")).to_be_focused()

    press([], "Nothing loads")
    press(["Enter"], "Nothing loads")
    expect(tab.locator("#card .problem")).to_contain_text("Tick a feature")
    press([*"fsyn", "Enter", "s", "c", "Enter"], "Lovely colours")
    settled = meta("loads")
    assert (settled["features"], settled["severity"]) == (["[[sync]]"], "critical")
    press("j", "last row of my table")
    press("k", "Lovely colours")
    press("n", "last row of my table")
    assert (meta("2027-01-13")["features"], meta("2027-01-13")["status"]) == ([], "triaged")
    press("u", "Lovely colours")
    press("u", "Nothing loads")
    assert meta("loads")["severity"] == "medium"
    press("d", "Lovely colours")
    assert meta("loads")["status"] == "wont-fix"
    press(["Enter"], "last row of my table")
    press(["Enter"], "The export drops")
    tab.keyboard.press("Enter")
    expect(tab.locator("#triaged")).to_be_focused()
    expect(tab.locator("#triage-count")).to_have_text("0")
    assert meta("2027-01-04")["features"] == ["[[export]]"]


@pytest.mark.usefixtures("only_chromium")
def test_a_slow_double_click_does_not_settle_the_next_paste(visit, hub):
    tab = visit("triage.html")
    button(tab, "No feature").click()
    expect(tab.locator("#card-title")).to_contain_text("last row of my table")
    expect(tab.locator("#card")).not_to_have_attribute("data-busy", "")
    button(tab, "No feature").hover()
    tab.mouse.down(click_count=2)
    tab.mouse.up(click_count=2)
    button(tab, "Skip").click()
    expect(tab.locator("#card-title")).to_contain_text("The export drops")
    assert len(hub.pages(status="triaged")) == 1


def test_the_queue_keeps_its_ticks_when_a_paste_has_changed(product, visit, do, meta):
    tab = visit("triage.html")
    expect(tab.locator("#card-title")).to_have_text("Lovely colours")
    tab.get_by_label("Find a feature").fill("sync")
    tab.keyboard.press("Enter")
    do("set", page="2027-01-13", values={"sentiment": "mixed"})
    do("triage", page="2027-01-12", none=True)
    button(tab, "Save").click()
    expect(tab.locator("#card .problem")).to_contain_text("changed after you opened it")
    expect(tab.locator("#card .badge")).to_have_text("mixed")
    button(tab, "Save").click()
    expect(tab.locator("#card-title")).to_contain_text("The export drops")
    assert set(meta("2027-01-13")["features"]) == {"[[export]]", "[[sync]]"}


def test_deciding_keeps_the_other_reasons_and_moves_on(product, do, visit, meta):
    do("decision", title="Use Postgres", name="pg", supersedes=["sqlite"], date="2026-12-01")
    tab = visit("index.html")
    tab.locator("main").get_by_role("link", name="Decide", exact=True).click()
    mail, postgres = (
        tab.get_by_role("region", name=name) for name in ("Send mail", "Use Postgres")
    )
    postgres.get_by_label("Reason").fill("Many writers.")
    button(mail, "Reject").click()
    expect(mail.get_by_role("alert")).to_contain_text("Give a reason")
    mail.get_by_label("Reason").fill("Nobody reads it.")
    button(mail, "Reject").dblclick()
    expect(postgres).to_be_focused()
    assert document(product, MAIL).section("Why it was rejected").strip() == "Nobody reads it."
    assert meta("pg")["status"] == "proposed"
    button(postgres, "Accept").click()
    expect(tab.locator("#toast")).to_contain_text("“Use SQLite” is now superseded.")
    expect(tab.locator("main")).to_contain_text("No decision is waiting")
    expect(tab.locator("textarea")).to_have_count(0)
    assert "Many writers." in document(product, "brain/decisions/pg.md").text
    tab.keyboard.press("Control+z")
    expect(postgres).to_be_visible()


def test_a_change_made_meanwhile_is_shown_and_the_reason_stays(product, visit, meta):
    tab = visit("brain/decisions/mail.html")
    tab.get_by_label("Reason").fill("Agreed.")
    replace_in(product / MAIL, "a relay", "a pigeon")
    button(tab, "Accept").click()
    expect(tab.get_by_role("alert")).to_contain_text("changed after you opened it")
    expect(tab.locator(".prose")).to_contain_text("a pigeon")
    assert meta("mail")["status"] == "proposed"
    button(tab, "Accept").click()
    expect(tab.locator(".standing")).to_contain_text("accepted")
    expect(tab.locator(".prose")).to_contain_text("Agreed.")


def test_a_reason_stays_when_someone_else_has_decided_first(visit, do, meta):
    tab = visit("decide.html")
    tab.get_by_label("Reason").fill("Too costly.")
    do("accept", page="mail")
    button(tab, "Reject").click()
    expect(tab.locator("#toast")).to_contain_text("changed after you opened it")
    expect(tab.get_by_label("Your reason was not saved")).to_have_value("Too costly.")
    assert meta("mail")["status"] == "accepted"


def test_a_reason_outlives_a_restart_of_the_server(product, serve, tab, meta):
    with serve(edit=True) as first:
        tab.goto(f"{first.url}decide.html")
        tab.get_by_label("Reason").fill("Agreed.")
    button(tab, "Accept").click()
    expect(tab.locator(".problem")).to_contain_text("hub did not answer")
    with serve(first.server_port, edit=True):
        button(tab, "Accept").click()
        expect(tab.locator(".problem")).to_contain_text("restarted")
        button(tab, "Accept").click()
        expect(tab.locator("#toast")).to_contain_text("Accepted")
    assert "Agreed." in document(product, MAIL).text


def test_status_severity_and_readiness(visit, meta):
    tab = visit("wiki/features/sync.html")
    tab.get_by_label("Status").select_option("in-progress")
    tab.get_by_label("Readiness for Beta").select_option("ready")
    button(tab, "Save").press("Enter")
    expect(tab.locator(".standing")).to_contain_text("in progress")
    expect(button(tab, "Save")).to_be_focused()
    assert meta("sync")["readiness"] == {"beta": "ready"}
    visit("brain/milestones/beta.html")
    tab.locator("#set-scope").get_by_label("Export").select_option("Not in scope")
    tab.locator("#set-scope").get_by_label("Sync").select_option("blocked")
    tab.locator("#save-scope").click()
    expect(tab.locator("#toast")).to_contain_text("Changed 2 pages")
    assert (meta("export").get("readiness"), meta("sync")["readiness"]) == (
        None,
        {"beta": "blocked"},
    )
    visit("brain/risks/slow-start.html").get_by_label("Severity").select_option("high")
    button(tab, "Save").click()
    expect(tab.locator("aside .facts")).to_contain_text("high")


def test_confirming_clears_a_flag(visit):
    tab = visit("confirm.html")
    expect(tab.locator(".case .notices")).to_contain_text(["its review was due on 2026-12-01"])
    button(tab, "It still holds").click()
    expect(tab.locator("main")).to_contain_text("No page is flagged")
    visit("wiki/notes/old.html")
    expect(tab.locator(".standing")).not_to_contain_text("stale")
    button(tab, "Undo").click()
    expect(button(tab, "It still holds")).to_be_visible()


def test_each_screen_fits_a_phone_is_legible_and_names_its_controls(product, do, visit, tab):
    do("bug", text=f"{MARKUP} {'w' * 90}", title=MARKUP)
    by_hand(product, "brain/decisions/odd.md", "decision", "proposed", f"# `{MARKUP}`\n\n{MARKUP}")
    tab.set_viewport_size({"width": 360, "height": 740})
    for view in (
        "triage",
        "decide",
        "confirm",
        "brain/decisions/odd",
        "brain/milestones/beta",
        "add",
    ):
        visit(f"{view}.html")
        if view == "add":
            tab.evaluate(DROP, [f"{MARKUP}.csv", f"text\n{MARKUP}\nSlow\n"])
        tab.wait_for_selector({"add": ".items", "triage": "#card-title"}.get(view, "form.action"))
        tab.locator("details").evaluate_all("all => all.forEach((one) => (one.open = true))")
        assert tab.evaluate("document.documentElement.scrollWidth") <= 360, view
        assert tab.locator("main img").count() == 0
        for role in ("button", "checkbox", "combobox", "radio", "searchbox", "textbox"):
            assert tab.get_by_role(role, name="", exact=True).count() == 0, (view, role)
        for scheme in ("light", "dark"):
            tab.emulate_media(color_scheme=scheme)
            assert tab.evaluate(LOWEST_CONTRAST) >= 4.5, (view, scheme)
