import pytest

from tests.files import contents


@pytest.mark.parametrize(
    ("text", "type", "why"),
    [
        ("The app crashes on launch", "bug", "it says “crashes”"),
        ("I wish I could pin notes", "feedback", "it says “wish”"),
        ("Our vision is a tool that works offline.", "vision", "it says “our vision”"),
    ],
)
def test_it_files_by_kind_and_says_why(docs, run, text, type, why):
    result = run("ingest", "--text", text, "--tag", "call", "--json")
    assert (result["trigger"], result["page"]["type"], result["why"]) == ("ingest", type, why)
    assert why in result["notes"][0]
    assert result["page"]["meta"]["tags"] == ["call"]
    assert (docs / result["page"]["meta"]["raw"]).read_text() == text


def test_a_text_that_someone_filed_otherwise_stays_so(do, docs):
    first = do("feedback", text="The app crashes on launch")
    before = contents(docs)
    assert do("ingest", text="The app crashes on launch").page == first.page
    assert contents(docs) == before


def test_the_inbox_is_emptied_into_raw(docs, run):
    (docs / "inbox/crash.txt").write_text("The app crashes on launch")
    (docs / "inbox/wish.txt").write_text("I wish I could pin notes")
    results = run("ingest", "--json")["results"]
    assert [result["page"]["type"] for result in results] == ["bug", "feedback"]
    assert not list((docs / "inbox").glob("*.txt"))
    assert len(list((docs / "raw").rglob("*.txt"))) == 2


def test_a_rating_decides_the_sentiment(do):
    assert do("ingest", text="Lovely colours", rating=1).page.meta["sentiment"] == "negative"
