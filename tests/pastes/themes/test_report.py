import pytest


@pytest.fixture
def feedback(hub):
    hub.dispatch({"trigger": "feature", "title": "Export"})
    pastes = [
        ("2027-01-14", "Export times out on large accounts"),
        ("2027-01-10", "Hello! Large accounts: the export failed again."),
        ("2027-01-02", "Exporting large accounts is slow"),
        ("2026-12-01", "The export has the wrong date format"),
        ("2026-11-30", "Date format in exports is American"),
        ("2027-01-05", "Please add a logo to the export"),
        ("2026-06-01", "We need a Gantt chart"),
        ("2026-06-02", "A Gantt chart would be nice"),
    ]
    hub.dispatch([{"trigger": "feedback", "date": day, "text": text} for day, text in pastes])


def summary(run, *arguments):
    themes = run("themes", *arguments, "--json")["themes"]
    return [(theme["feature"], theme["label"], theme["count"], theme["trend"]) for theme in themes]


def test_themes_have_counts_and_need_no_feature(feedback, run):
    assert summary(run) == [
        ("export", "large accounts", 3, None),
        ("export", "date format", 2, "quiet"),
        (None, "gantt chart", 2, "quiet"),
    ]


def test_quotations_are_the_users_own_words(feedback, run):
    output = run("themes")
    assert "“We need a Gantt chart” [[2026-06-01-we-need-a-gantt-chart" in output
    assert output.index("Export [[export]]") < output.index("Matching no feature")


def test_filters(feedback, run):
    assert len(summary(run, "--feature", "Export")) == 2
    assert summary(run, "--since", "2027-01-05") == [("export", "large accounts", 2, None)]
    assert "no feature 'exprt'" in run("themes", "--feature", "exprt", code=2)


def test_an_empty_hub_says_so(docs, run):
    assert run("themes").startswith("No theme yet")


def test_a_limit_keeps_the_largest_and_counts_the_rest(feedback, run):
    answer = run("themes", "--limit", "1", "--json")
    assert ([theme["label"] for theme in answer["themes"]], answer["count"]) == (
        ["large accounts"],
        3,
    )
    assert [name[:10] for name in answer["themes"][0]["names"]] == [
        "2027-01-14",
        "2027-01-10",
        "2027-01-02",
    ]
    assert "… and 2 more" in run("themes", "--limit", "1")


def test_a_review_that_came_twice_counts_once(hub, run):
    texts = ["We need a Gantt chart.", "We need a Gantt chart!", "we need a gantt chart"]
    hub.dispatch([{"trigger": "feedback", "text": text} for text in texts])
    assert summary(run) == []
    hub.dispatch({"trigger": "feedback", "text": "Where is the Gantt chart?"})
    assert summary(run) == [(None, "gantt chart", 2, None)]


def test_a_rise_is_shown_with_its_figures(hub, run):
    calm = [(day, f"Remark {n} of {day}") for day in ("2026-12-01", "2027-01-10") for n in range(6)]
    burst = [("2027-01-12", f"It crashes on page {n}") for n in range(6)]
    hub.dispatch([{"trigger": "feedback", "date": day, "text": text} for day, text in calm + burst])
    assert "6 crashes · rising: 6 in the last 30 days, none in the 30 before" in run("themes")


@pytest.mark.parametrize(
    "sentence", ["The export is broken.", "Please add a dark mode.", "Rechnungen fehlen im Export."]
)
@pytest.mark.parametrize("differs", ["author", "day"])
def test_twelve_people_saying_one_sentence_are_a_theme(hub, run, sentence, differs):
    hub.dispatch({"trigger": "feature", "title": "Export"})
    pastes = [
        {"text": sentence, "author": f"Customer {n}"}
        if differs == "author"
        else {"text": sentence + "!" * n, "date": f"2027-01-{n + 1:02}"}
        for n in range(12)
    ]
    for _ in range(2):
        hub.dispatch([{"trigger": "feedback", "features": ["export"], **one} for one in pastes])
    assert [count for _, _, count, _ in summary(run)] == [12]


def test_a_signature_is_no_theme_but_the_complaint_above_it_is(hub, run):
    text = "Reminders never arrive on time. Sent from my tablet computer."
    hub.dispatch([{"trigger": "feedback", "text": text, "author": f"C {n}"} for n in range(5)])
    ((_, label, count, _),) = summary(run)
    assert (count, "tablet" in label) == (5, False)


def test_a_slow_rise_is_seen_with_its_counts_and_a_far_date_is_not_counted(hub, run):
    months = ["2026-08", "2026-09", "2026-10", "2026-11", "2026-12", "2027-01"]
    days = [f"{m}-05" for m, n in zip(months, [1, 2, 4, 6, 9, 14], strict=True) for _ in range(n)]
    days.append("2062-01-05")
    pastes = [{"date": day, "text": f"It crashes on page {n}"} for n, day in enumerate(days)]
    hub.dispatch([{"trigger": "feedback", **paste} for paste in pastes])
    assert "rising: 1, 2, 4, 6, 9, 14 per 30 days, up to today" in run("themes")


def test_the_sentiments_are_those_of_the_themes_own_sentences(hub, run):
    texts = ["I love it. The date format is wrong.", "Great app. Your date format is confusing."]
    hub.dispatch([{"trigger": "feedback", "text": text, "rating": "5"} for text in texts])
    assert run("themes", "--json")["themes"][0]["sentiments"] == {"negative": 2}


def test_a_late_start_is_named_as_the_cause(feedback, run):
    assert "from 2030-01-01 on" in run("themes", "--since", "2030-01-01")
