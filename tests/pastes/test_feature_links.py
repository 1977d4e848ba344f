"""Routing as a user meets it: through pastes into a hub."""

import pytest

from hub.dispatch.dispatcher import Line, try_each
from hub.store.location import locate
from tests.files import by_hand, document, replace_in

BRIGHT = "The screen is far too bright at bedtime"
AGAIN = "Screen too bright at bedtime again"


@pytest.fixture(autouse=True)
def _features(do):
    do("feature", title="CSV export", text="Download invoices.", code=["src/export/"])
    do("feature", title="Dark mode")


def guessed(result):
    return result.page.meta.get("inferred_features", [])


def test_a_sure_feature_is_linked_as_a_guess(do):
    result = do("feedback", text="Exporting to CSV takes all day")
    assert guessed(result) == ["[[csv-export]]"]
    assert "features" not in result.page.meta


def test_a_doubtful_one_is_only_shown(do):
    result = do("feedback", text="Our invoices look odd")
    assert (guessed(result), result.page.status) == ([], "new")
    assert result.candidates[0].name == "csv-export"
    assert "Nearest: [[csv-export]]" in result.notes[0]


def test_a_feature_that_shares_only_a_stray_word_is_not_suggested(do):
    result = do(
        "feedback", text="Our office moved, so send the newsletter and invoices to Leeds now"
    )
    assert (result.candidates[0].name, result.notes) == ("csv-export", [])


@pytest.fixture
def two_topics(do):
    text = "The CSV export drops the last row.\n\nDark mode is too dim to read."
    return do("feedback", text=text).page


@pytest.mark.parametrize(
    ("features", "ending"),
    [
        (
            ["csv-export"],
            "## By feature\n\n### CSV export\n\n> The CSV export drops the last row.\n",
        ),
        (["dark-mode"], "## By feature\n\n### Dark mode\n\n> Dark mode is too dim to read.\n"),
        ([], "- Dark mode is too dim to read.\n"),
    ],
)
@pytest.mark.parametrize("by", ["set", "triage"])
def test_a_corrected_link_takes_its_subsection_along(two_topics, do, docs, by, features, ending):
    assert (docs / two_topics.path).read_text().count("###") == 2
    if by == "set":
        do("set", page=two_topics.name, values={"features": features})
    else:
        do("triage", page=two_topics.name, features=features, none=not features)
    assert (docs / two_topics.path).read_text().endswith(ending)


def test_a_subsection_with_someones_own_words_stays(two_topics, do, docs):
    replace_in(docs / two_topics.path, "### Dark mode\n", "### Dark mode\n\nAsk Sam.\n")
    do("set", page=two_topics.name, values={"features": []})
    text = (docs / two_topics.path).read_text()
    assert ("## By feature\n\n### Dark mode\n\nAsk Sam." in text, "### CSV" in text) == (
        True,
        False,
    )


def test_a_stack_trace_links_by_its_files(do):
    trace = (
        'Traceback (most recent call last):\n  File "/app/src/export/rows.py", line 9\nKeyError: 1'
    )
    assert guessed(do("bug", text=trace)) == ["[[csv-export]]"]


def test_it_learns_from_a_confirmed_link_and_unlearns_a_corrected_one(do, hub):
    def route():
        return guessed(hub.dispatch({"trigger": "feedback", "text": AGAIN}, dry_run=True))

    page = do("feedback", text=BRIGHT, features=["dark-mode"]).page
    assert route() == ["[[dark-mode]]"]
    do("triage", page=page.name, features=["csv-export"])
    assert route() == ["[[csv-export]]"]


def test_it_never_learns_from_its_own_guess(do, docs):
    guess = ["[[dark-mode]]"]
    by_hand(docs, "wiki/feedback/a.md", "feedback", "new", BRIGHT, inferred_features=guess)
    assert do("feedback", text=AGAIN).candidates == []


def test_a_hand_edit_is_seen(do, docs):
    do("feedback", text="Nothing in particular")
    replace_in(docs / "wiki/features/dark-mode.md", "_Not written down yet._", BRIGHT)
    assert guessed(do("feedback", text=AGAIN)) == ["[[dark-mode]]"]


def test_a_batch_learns_as_it_goes(hub):
    results = hub.dispatch(
        [
            {"trigger": "feedback", "text": BRIGHT, "name": "first"},
            {"trigger": "triage", "page": "first", "features": ["dark-mode"]},
            {"trigger": "feedback", "text": AGAIN},
            {"trigger": "triage", "page": "first", "none": True},
            {"trigger": "feedback", "text": f"{AGAIN}!"},
            {"trigger": "feature", "title": "Bedtime"},
            {"trigger": "feedback", "text": f"{AGAIN}!!"},
        ]
    )
    assert [guessed(r) for r in results[::2]] == [[], ["[[dark-mode]]"], [], ["[[bedtime]]"]]


def test_an_event_that_is_only_tried_teaches_nothing(docs):
    taught = Line({"trigger": "feedback", "text": BRIGHT, "features": ["dark-mode"]})
    results = try_each(locate(docs), [taught, Line({"trigger": "feedback", "text": AGAIN})])
    assert results[1].candidates == []


def test_each_feature_gets_its_own_sentences_and_learns_only_those(do, docs):
    text = "The CSV export drops [[rows]]. It did so twice.\n\n"
    text += "Dark mode is lovely. It cured my headaches."
    page = do("feedback", text=text, features=["csv-export", "dark-mode"]).page
    written = document(docs, page.path)
    assert written.section("CSV export") == r"> The CSV export drops \[\[rows\]\]. It did so twice."
    assert written.section("Dark mode") == "> Dark mode is lovely. It cured my headaches."
    shown = document(docs, "wiki/features/dark-mode.md").view("feedback")
    assert "— Dark mode is lovely. It cured my headaches. (" in shown
    assert [match.name for match in do("feedback", text="My headaches").candidates] == ["dark-mode"]
