import pytest

from hub.store.location import locate
from hub.store.lock import locked
from tests.files import by_hand, contents


@pytest.fixture
def decide(do):
    return lambda name, title, choice, status="accepted", **keys: do(
        "decision", name=name, title=title, choice=choice, status=status, **keys
    )


def cited(result):
    return [(citation.name, list(citation.flags)) for citation in result.citations]


def test_asking_cites_writes_nothing_and_waits_for_no_writer(decide, run, docs):
    decide("queue", "Queue jobs in Redis", "Redis holds the job queue.", why="We run it already.")
    before = contents(docs)
    with locked(locate(docs), 0):
        answer = run("ask", "Where do we queue jobs?", "--json")
    assert answer["known"]
    assert answer["citations"][0]["name"] == "queue"
    assert "Redis holds the job queue." in answer["citations"][0]["passage"]
    assert run("ask", "Where do we queue jobs?").startswith("[[queue]]\n  Decision: Redis holds")
    assert contents(docs) == before


def test_a_superseded_decision_leads_to_the_current_one(decide, do):
    decide("first", "Queue jobs in Redis", "Redis holds the job queue.")
    decide("second", "Move to Kafka", "Kafka.", supersedes=["first"])
    decide("third", "One database", "Postgres does it all.", supersedes=["second"])
    decide("fourth", "Try NATS", "NATS.", "proposed", supersedes=["third"])
    result = do("ask", text="Do we queue jobs in Redis?")
    assert cited(result) == [("third", []), ("first", ["superseded"])]
    assert "Postgres does it all." in result.citations[0].passage
    assert result.notes == ["[[first]] is superseded by [[third]]."]


def test_a_circle_of_successors_ends(docs, do):
    for name, other in ("ab", "ba"):
        path = f"brain/decisions/{name}.md"
        by_hand(docs, path, "decision", "superseded", "Use Redis.", superseded_by=f"[[{other}]]")
    assert sorted(name for name, _ in cited(do("ask", text="Redis?"))) == ["a", "b"]


def test_an_answered_question_leads_to_its_answer(decide, do):
    do("question", title="Which currency do we bill in?", name="currency")
    decide("euros", "Euros only", "Euros.", answers=["currency"])
    result = do("ask", text="Which currency do we bill in?")
    assert cited(result) == [("euros", []), ("currency", ["answered"])]


@pytest.mark.parametrize(
    ("status", "values", "flags"),
    [
        ("current", {}, []),
        ("current", {"trust": "inferred"}, ["inferred"]),
        ("current", {"review_by": "2027-01-01"}, ["stale"]),
        ("current", {"last_updated": "2025-01-01"}, ["stale"]),
        ("current", {"last_updated": "2025-01-01", "review_by": "2028-01-01"}, []),
        ("current", {"retired": "2027-01-01"}, ["retired"]),
        ("outdated", {}, ["outdated"]),
    ],
)
def test_flags(docs, do, status, values, flags):
    by_hand(docs, "wiki/notes/backups.md", "note", status, "Backups run nightly.", **values)
    assert cited(do("ask", text="When do backups run?")) == [("backups", flags)]


def test_it_says_when_the_hub_does_not_know(decide, do):
    decide("queue", "Queue jobs in Redis", "Redis holds the job queue.")
    result = do("ask", text="What is the airspeed of an unladen swallow in a queue?", keep=True)
    assert (result.citations, result.changed) == ([], [])
    assert result.details == {"known": False, "documents": []}
    assert "doesn't know." in result.notes[0]
    assert "mentions: airspeed, unladen, swallow." in result.notes[0]
    partly = do("ask", text="Is the Redis queue encrypted, and backed up?")
    assert cited(partly) == [("queue", [])]
    assert "may not know" in partly.notes[0]


def test_keeping_an_answer(decide, do, docs):
    decide("queue", "Queue jobs in Redis", "Redis holds the job queue.")
    keys = {"text": "Where do we queue jobs?", "answer": "In Redis."}
    assert do("ask", **keys).changed == []
    page = do("ask", **keys, keep=True).page
    assert (page.type, page.meta["kind"], page.title) == ("note", "answer", keys["text"])
    assert (docs / page.path).read_text().endswith("In Redis.\n\nSources: [[queue]]\n")
    assert do("ask", **keys, keep=True).changed == []


def test_kept_passages_are_quotations_marked_as_inferred(do, docs):
    do("bug", text="The zeppelin [[crashes]] on landing.", name="crash")
    page = do("ask", text="Does the zeppelin crash?", keep=True).page
    text = (docs / page.path).read_text()
    assert page.meta["trust"] == "inferred"
    assert "From [[crash]]" in text
    assert "[[crashes]]" not in text
