import pytest


@pytest.fixture
def feedback(hub):
    hub.dispatch({"trigger": "feature", "title": "Export"})
    pastes = [
        ("2027-01-14", "Export times out on large accounts"),
        ("2027-01-10", "Hello! Large accounts: the export timed out again."),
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


def test_themes_have_counts_and_trends_and_need_no_feature(feedback, run):
    assert summary(run) == [
        ("export", "large accounts", 3, "rising"),
        ("export", "date format", 2, "falling"),
        (None, "gantt chart", 2, "quiet"),
    ]


def test_quotations_are_the_users_own_words(feedback, run):
    output = run("themes")
    assert "“We need a Gantt chart” [[2026-06-01-we-need-a-gantt-chart" in output
    assert output.index("Export [[export]]") < output.index("Matching no feature")


def test_filters(feedback, run):
    assert len(summary(run, "--feature", "Export")) == 2
    assert summary(run, "--since", "2027-01-05") == [("export", "large accounts", 2, "rising")]
    assert "no feature 'exprt'" in run("themes", "--feature", "exprt", code=2)


def test_an_empty_hub_says_so(docs, run):
    assert run("themes").startswith("No theme yet")
