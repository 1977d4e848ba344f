"""Home, Feedback, Decisions and Health say what is true, and their counts match their lists."""

import re
from html import unescape

import pytest

from hub.site.web_server import LiveSite
from hub.store.location import locate
from tests.files import by_hand
from tests.projects import commit, write


def text_of(html):
    html = re.sub(r"(?s)<(title|svg)\b.*?</\1>|</?(?:a|strong|code)\b[^>]*>", "", html)
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", html)).split())


@pytest.fixture
def screen(docs):
    """The HTML at an address, from one server that lives as long as the test."""
    site = LiveSite(locate(docs))

    def screen(address):
        status, _, html = site.answer(address)
        assert status == 200
        return html.decode()

    return screen


@pytest.fixture
def words(screen):
    return lambda address: text_of(screen(address))


def complain(hub, feature, days, sentiment="negative"):
    events = [
        {"text": f"Remark {n}: {feature} {sentiment}", "date": day, "sentiment": sentiment}
        for n, day in enumerate(days)
    ]
    hub.dispatch([{"trigger": "feedback", "features": [feature], **event} for event in events])


def test_home_has_the_verdict_and_the_grave_bugs(product, do, words):
    for number in range(6):
        do("bug", text=f"Crash number {number}.", severity="high", milestones=["beta"])
    do("bug", text="Rows are lost.", severity="critical", features=["export"])
    home = words("index.html")
    assert "Not ready: 1 blocked feature, 1 critical bug, 6 high bugs and 1 critical risk." in home
    assert re.search("Open bugs 7 Rows are lost critical .*? and 3 more", home)


def test_home_names_a_fourth_active_milestone_and_an_overdue_one(do, words):
    for number in range(1, 5):
        do(
            "milestone",
            title=f"Step {number}",
            status="active",
            target_date=f"2027-0{number + 1}-01",
        )
    do("milestone", title="Forgotten", status="planned", target_date="2027-01-10")
    others = words("index.html").partition("Other open milestones")[2]
    assert "Step 4 active" in others
    assert re.search("Forgotten planned .*? 5 days past its date", others)


def test_short_lists_say_how_many_more_there_are(hub, screen, words, monkeypatch):
    monkeypatch.setattr("hub.site.contents._MOST_ENTRIES", 5)
    hub.dispatch({"trigger": "feature", "title": "Export"})
    hub.dispatch(
        [{"trigger": "risk", "title": f"Risk {n}", "features": "export"} for n in range(18)]
    )
    assert re.search("Top risks .*? and 14 more Decisions", words("index.html"))
    assert "and 13 more" in words("pages.html")
    assert "and 15 more: hub log" in words("activity.html")
    assert ">and 3 more</a>" in screen("wiki/features/export.html")


def test_a_feature_has_its_complaints_over_time(do, hub, screen, words):
    do("feature", title="Export")
    months = ["2026-08", "2026-09", "2026-10", "2026-11", "2026-12", "2027-01"]
    counts = zip(months, [1, 2, 4, 6, 9, 14], strict=True)
    complain(hub, "export", [f"{month}-05" for month, count in counts for _ in range(count)])
    assert 'aria-label="1, 2, 4, 6, 9, 14 per 30 days, up to today"' in screen("feedback.html")
    assert re.search("Complaints, last 180 days Export 36 36 36 rising", words("feedback.html"))


def test_features_can_be_ordered_by_complaints_and_each_count_is_its_list(do, hub, screen, words):
    do("feature", title="Export")
    do("feature", title="Sync")
    complain(hub, "export", ["2027-01-05"] * 4, "positive")
    complain(hub, "sync", ["2027-01-05"] * 2)
    complain(hub, "sync", ["2027-01-06"], "mixed")
    assert re.search("days Export .* Sync ", words("feedback.html"))
    assert re.search("days Sync .* Export ", words("feedback.by-complaints.html"))
    links = re.findall(r'href="(feedback/[^"]+)">(\d+)<', screen("feedback.html"))
    assert [int(count) for _, count in links] == [4, 4, 2, 1, 3, 3]
    assert all(screen(address).count("<tr>") - 1 == int(count) for address, count in links)
    assert "rising" not in words("feedback.html")
    assert "steady" not in words("feedback.html")


def test_a_date_far_ahead_leaves_the_chart_as_it_was(product, do, screen, words):
    def chart():
        return re.search(r'(?s)<svg class="columns.*?</svg>', screen("feedback.html"))[0]

    before = chart()
    do("feedback", text="From the future.", date="2062-01-05")
    assert chart() == before
    assert "for a date after today: From the future" in words("feedback.html")


def test_a_proposal_is_no_step_of_a_lineage(product, do, screen, words):
    do("decision", title="Use Mongo", name="mongo", supersedes=["sqlite"], why="It scales.")
    do("decision", title="Use Redis", name="redis", supersedes=["sqlite"])
    do("reject", page="mongo", why="We need joins.")
    steps = re.search(r'(?s)<ol class="lineage".*?</ol>', screen("brain/decisions/sqlite.html"))[0]
    assert text_of(steps) == "Use files superseded replaced by Use SQLite accepted"
    assert "Rejected as its replacement: Use Mongo." in words("brain/decisions/sqlite.html")
    assert "If accepted, it replaces Use SQLite." in words("brain/decisions/redis.html")
    assert (
        "Use Mongo rejected Why rejected We need joins. Its argument It scales. Features Sync "
        "Lineage It would have replaced Use SQLite."
    ) in words("decisions.html")


def test_two_decisions_replaced_by_one_do_not_replace_each_other(do, words):
    for name in ("a", "b"):
        do("decision", title=f"Use {name}", name=name, status="accepted")
    do("decision", title="Use c", name="c", status="accepted", supersedes=["a", "b"])
    assert (
        "Use a superseded replaced by Use c Use b superseded replaced by Use c accepted"
        in words("brain/decisions/c.html")
    )


def test_a_long_lineage_and_many_options_are_not_cut_unsaid(docs, do, words):
    for number in range(15):
        after = {"superseded_by": f"d{number + 1}"} if number < 14 else {}
        by_hand(docs, f"brain/decisions/d{number}.md", "decision", "superseded", **after)
    assert "and 3 more after" in words("brain/decisions/d0.html")
    do("decision", title="Pick", alternatives=[f"Option {n}" for n in range(7)])
    assert "Option 3 and 3 more Option 4 Option 5 Option 6" in words("decisions.html")


@pytest.mark.parametrize("has_git", [True, False])
def test_health_follows_a_source_file_that_goes_and_returns(project, do, words, has_git):
    write(project, {"src/export.py": "rows = 1\n", "src/other.py": ""})
    do("feature", title="Export", code=["src/export.py"])
    if has_git:
        commit(project, "Start")
    assert "src/export.py" not in words("health.html")
    write(project, {"src/export.py": None})
    assert "src/export.py" in words("health.html")
    write(project, {"src/export.py": "rows = 1\n"})
    assert "src/export.py" not in words("health.html")


@pytest.mark.parametrize("has_git", [True, False])
def test_a_ticked_task_reaches_a_running_site(project, do, words, has_git):
    tasks = "openspec/changes/paging/tasks.md"
    write(project, {tasks: "- [ ] One\n- [ ] Two\n"})
    do("milestone", title="v1", changes=["paging"])
    if has_git:
        commit(project, "Start")
    assert "0 of 2 tasks done" in words("index.html")
    write(project, {tasks: "- [x] One\n- [ ] Two\n"})
    assert "1 of 2 tasks done" in words("index.html")
    assert "1 of 2 tasks done" in words("brain/milestones/v1.html")


def test_counts_match_their_lists_after_merge_and_retire(product, do, hub, screen, words):
    do("merge", page="2027-01-04", into="2027-01-12")
    for name in ("2027-01-13", "slow-start", "mail"):
        do("retire", page=name)

    def rows(address):
        return screen(address).count("<tr>") - 1

    assert ("1 piece," in words("feedback.html"), rows("types/feedback.html")) == (True, 1)
    assert "1 page in the wiki and 2 retired" in words("types/feedback.html")
    assert rows("types/feedback/retired.html") == 2
    assert ("1 open ." in words("risks.html"), rows("types/risk.html")) == (True, 1)
    assert screen("decisions.html").count("<article") == rows("types/decision.html") == 2
    live = len([page for page in hub.pages() if "retired" not in page.meta])
    assert f"{live} pages in two layers, 4 retired" in words("pages.html")
    assert f"pages {live} " in words("health.html")
