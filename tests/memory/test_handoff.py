import pytest

from hub.errors import InputError
from hub.memory.handoff_page import PAGE_LINES
from tests.files import by_hand, contents, document, replace_in

PAGE = "wiki/handoff.md"


def records(docs):
    return [file.read_text("utf-8") for file in sorted((docs / "raw/handoffs").iterdir())]


def test_a_handoff_overwrites_the_page_and_leaves_a_record(do, docs, run):
    first = do("handoff", goal="Auth", done="Login", blocker="No key", tags=["auth"])
    second = do("handoff", done=["Logout", "Tests"], next="Refresh", files=["src/a_b.py"])
    assert (first.page.status, second.page.status) == ("blocked", "active")
    assert "tags" not in second.page.meta
    assert second.notes == ["Not carried over from the last handoff: blocker."]
    assert document(docs, PAGE).body == (
        "\n# Where we left off\n\n## Done\n\n- Logout\n- Tests\n\n## Next\n\nRefresh\n\n"
        "## Active files\n\n- `src/a_b.py`\n"
    )
    assert ["Login" in text for text in records(docs)] == [True, False]
    resumed = run("resume", "--json")
    assert (resumed["handoff"]["next"], resumed["handoff"]["stale"]) == ("Refresh", False)
    assert [(one["done"], one["tags"]) for one in resumed["earlier"]] == [("Login", ["auth"])]
    assert run("resume", "--tag", "ui", "--json")["earlier"] == []
    assert "Done: Login" in run("resume")


def test_a_batch_keeps_its_order_and_a_repeat_changes_nothing(hub, do, run):
    hub.dispatch([{"trigger": "handoff", "done": f"step {n}"} for n in range(6)])
    assert [one["done"] for one in run("resume", "--json")["earlier"]] == [
        "step 4",
        "step 3",
        "step 2",
    ]
    assert not do("handoff", done="step 5").changed


def test_an_older_handoff_is_only_recorded(do, docs):
    do("handoff", next="Now")
    do("handoff", next="Then", date="2026-03-01")
    assert document(docs, PAGE).section("Next") == "Now"
    assert "Then" in records(docs)[0]


@pytest.mark.parametrize("fence", ["", "```\n"])
def test_the_page_keeps_to_its_budget_and_the_record_has_all(do, docs, fence):
    long = fence + "\n".join(f"line {n}" for n in range(300))
    keys = ("goal", "done", "blocker", "verification", "guardrails", "deferred")
    do("handoff", **dict.fromkeys(keys, long), next="Short", files=["a"], tags=["t"], trust="human")
    page = document(docs, PAGE)
    assert page.text.count("\n") <= PAGE_LINES
    assert (page.section("Next"), "more lines in `raw/" in page.section("Done")) == ("Short", True)
    assert records(docs)[0].count("line 299") == len(keys)
    do("handoff", next="Again")
    assert len(records(docs)) == 2


def test_edits_by_hand_are_kept_before_the_page_is_overwritten(do, docs):
    by_hand(docs, PAGE, "handoff", "active", "## Next\n\nMy own words", owner="me")
    do("handoff", next="One")
    replace_in(docs / PAGE, "One", "One, and a thought")
    assert do("handoff", next="Two").page.meta["owner"] == "me"
    nexts = [text.rpartition("\n\n")[2].strip() for text in records(docs)]
    assert nexts == ["My own words", "One", "One, and a thought", "Two"]


@pytest.mark.parametrize("command", ["resume", "refresh", "handoff"])
def test_a_missing_page_is_rebuilt_as_paused(do, docs, run, command):
    do("handoff", next="One")
    do("handoff", next="Two")
    (docs / PAGE).unlink()
    before = contents(docs)
    assert "paused" in run("context").partition("Where we left off")[2]
    run(command, "--dry-run")
    assert contents(docs) == before
    run(command)
    page = document(docs, PAGE)
    assert (page.values["status"], page.section("Next")) == ("paused", "Two")
    assert len(records(docs)) == 2


def test_a_rebuilt_page_is_as_old_as_its_record(do, docs, run, monkeypatch):
    do("handoff", next="One")
    (docs / PAGE).unlink()
    monkeypatch.setenv("HUB_TODAY", "2027-03-01")
    assert "45 days ago" in run("resume")


def test_credentials_are_masked_unless_kept(do, docs):
    token = "ghp_" + "k3Jq9ZxT7bLm" * 3
    result = do("handoff", done=[f"Pushed with {token}"], next="Rest")
    assert "GitHub token" in result.notes[0]
    assert not any(token.encode() in data for data in contents(docs).values())
    do("handoff", next=f"Revoke {token}", keep_secrets=True)
    assert token in records(docs)[1]


def test_nothing_to_say_or_to_resume(do, run):
    with pytest.raises(InputError, match="needs something to say"):
        do("handoff")
    with pytest.raises(InputError, match="after today"):
        do("handoff", next="x", date="2030-01-01")
    assert "no handoff yet" in run("resume")
    assert run("resume", "--json")["handoff"] is None


def test_the_context_shows_next_and_blocker_and_their_age(do, hub, monkeypatch):
    do("handoff", done="Secretly long story", next=["Ship", "Rest"], blocker='A "key"\n# <b>')
    shown = hub.context().partition("## Where we left off")[2]
    assert '- next: "Ship; Rest"\n- blocker: "A \'key\' ‹b›"\n' in shown
    monkeypatch.setenv("HUB_TODAY", "2027-01-22")
    assert "over a week" not in hub.context()
    monkeypatch.setenv("HUB_TODAY", "2027-01-23")
    assert "2027-01-15, stale: over a week old" in hub.context()
    do("edit", page="handoff", section="Next", text="Ship today")
    assert "over a week" not in hub.context()
    assert do("handoff", next="Ship", blocker="None.").page.status == "active"
    assert "blocker:" not in hub.context()
