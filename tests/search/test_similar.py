import json

from tests.files import by_hand

EXPORT = "CSV export drops the last row when the table has a filter."
AGAIN = "When I export a filtered table to CSV, the final row is missing."


def test_a_new_bug_shows_the_earlier_ones_and_is_not_merged(do, hub):
    do("bug", text="Login fails with a wrong CSV of passwords.", name="login")
    do("bug", text=EXPORT, name="export")
    do("bug", text="Dark mode flickers.", name="flicker")
    do("feedback", text=EXPORT)
    result = do("bug", text=AGAIN)
    assert [match.name for match in result.similar] == ["export", "login"]
    assert 1 > result.similar[0].score > result.similar[1].score > 0
    assert [note for note in result.notes if "Resembles" in note] == [
        f'Resembles [[export]]: "{EXPORT[:-1]}" (open).'
    ]
    assert len(hub.pages(type="bug")) == 4


def test_it_warns_when_the_earlier_one_is_fixed(do):
    do("bug", text=EXPORT, name="export", status="fixed")
    assert "marked fixed" in " ".join(do("bug", text=AGAIN).notes)
    assert "marked fixed" in do("bug", text=EXPORT).notes[0]


def test_a_page_written_by_hand_counts(do, docs):
    by_hand(docs, "wiki/bugs/export.md", "bug", "open", EXPORT)
    assert do("bug", text=AGAIN).similar[0].name == "export"


def test_a_batch_sees_its_own_pages_and_shows_five(hub):
    events = [{"trigger": "feedback", "text": f"{EXPORT} Case {n}."} for n in range(7)]
    assert [len(result.similar) for result in hub.dispatch(events)] == [0, 1, 2, 3, 4, 5, 5]


def test_events_tried_alone_do_not_see_each_other(do, run):
    do("bug", text=EXPORT, name="export")
    lines = "\n".join(json.dumps({"trigger": "bug", "text": f"{AGAIN} {n}"}) for n in range(3))
    results = map(json.loads, run("dispatch", "--try-each", input=lines).splitlines())
    assert [[match["name"] for match in r["similar"]] for r in results] == [["export"]] * 3


def test_a_word_in_common_is_not_worth_a_note(do):
    do("feedback", text="Great app")
    result = do("feedback", text="Works great every time")
    assert (len(result.similar), result.notes) == (1, [])
