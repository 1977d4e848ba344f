import pytest

from tests.changes import said


def readiness(hub):
    return hub.pages(type="feature")[0].meta["readiness"]


def test_a_shipped_feature_is_ready_for_its_first_milestone_and_not_for_the_next(do, hub):
    do("feature", title="Export", status="shipped")
    assert "counts as ready" in said(do("milestone", title="v1", features=["export"]))
    do("milestone", title="v2", features=["export"])
    assert readiness(hub) == {"v1": "ready", "v2": "not-started"}
    assert hub.lint().findings == []


@pytest.mark.parametrize(
    "closing",
    [
        {"trigger": "set", "page": "v1", "values": {"status": "done"}},
        {"trigger": "milestone", "title": "v1", "status": "done"},
    ],
)
def test_closing_one_says_what_is_left_and_closes_it(do, hub, closing):
    do("feature", title="Export")
    do("milestone", title="v1", features=["export"])
    do("bug", text="Data is lost.", name="loss", severity="critical", features=["export"])
    do("bug", text="A label is off.", name="label", severity="low", features=["export"])
    do("risk", title="Timeouts", severity="high", milestones=["v1"])
    result = hub.dispatch(closing)
    assert result.page.status == "done"
    assert result.notes == [
        "Not ready in [[v1]]: [[export]] (not-started).",
        "Still open in [[v1]]: [[loss]] (critical bug) and [[timeouts]] (high risk).",
    ]
    assert hub.dispatch(closing).notes == []


def test_a_target_date_in_the_past_is_pointed_out(do):
    assert "has passed" in said(do("milestone", title="v1", target_date="2026-09-01"))
    assert "has passed" not in said(do("milestone", title="v1", target_date="2027-09-01"))


def test_setting_its_features_says_where_its_scope_lives(do, run):
    do("milestone", title="v1")
    assert "--unset readiness.v1" in run("set", "v1", "features-=export", code=2)
