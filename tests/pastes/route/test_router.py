import pytest

from hub.pastes.route.matcher import Profile, index_profile
from hub.pastes.route.router import Router

PROFILES = [
    Profile("csv-export", "CSV export", text="Download invoices.", code=["src/export/"]),
    Profile("dark-mode", "Dark mode", aliases=["night theme"], code=["web/theme/**/*.css"]),
    Profile("search", "Search", text="Find a note.", code=["src/find.py", "src/db.py::run_query"]),
    Profile("billing", "Billing", examples=["My card was charged twice", "Refund my card"]),
]


def router_of(profiles):
    return Router([index_profile(profile) for profile in profiles])


@pytest.fixture
def router():
    return router_of(PROFILES)


@pytest.mark.parametrize(
    ("text", "feature"),
    [
        ("Ever since last week, exporting to CSV takes all afternoon for us", "csv-export"),
        ("The export drops the last row", "csv-export"),
        ("The night theme is lovely", "dark-mode"),
        ("Why was my card charged twice?", "billing"),
        ('Traceback:\n  File "/srv/app/src/export/rows.py", line 3, in write', "csv-export"),
        ("at load (C:\\app\\src\\find.py:12)", "search"),
        ("KeyError in run_query", "search"),
        ("See web/theme/base/colors.css.", "dark-mode"),
    ],
)
def test_sure_links(router, text, feature):
    routing = router.route(text)
    assert routing.sure == [feature]
    assert routing.ranked[0][0] == feature


@pytest.mark.parametrize(
    "text",
    ["What a lovely day it is", "", "https://example.com/search", "at lib/other/find.py:3", "card"],
)
def test_no_link_without_good_ground(router, text):
    assert router.route(text).sure == []


def test_a_doubtful_text_still_has_candidates(router):
    routing = router.route("Some of last year's invoices look odd to our accountant")
    assert (routing.sure, routing.ranked[0][0]) == ([], "csv-export")


def test_a_typo_still_ranks(router):
    assert router.route("biling page").ranked[0][0] == "billing"


def test_a_long_paste_is_split_by_topic(router):
    routing = router.route(
        "We had a busy month. The CSV export drops rows. It did so twice. The weather is fine.\n\n"
        "Dark mode is lovely, but search is slow."
    )
    assert routing.topics == {
        "csv-export": ["The CSV export drops rows.", "It did so twice."],
        "dark-mode": ["Dark mode is lovely"],
        "search": ["search is slow."],
    }
    assert sorted(routing.sure) == sorted(routing.topics)
    scores = [score for _, score in routing.ranked]
    assert scores == sorted(scores, reverse=True)


def test_a_quoted_reply_links_nothing(router, email):
    assert router.route(email).sure == ["csv-export"]


def test_learning_equals_starting_with_the_example(router):
    example, text = "The screen is too bright in bed", "Too bright in bed"
    assert router.route(text).sure == []
    taught = Profile("dark-mode", "Dark mode", aliases=["night theme"], examples=[example])
    router.learn(index_profile(taught))
    assert router.route(text) == router_of([PROFILES[0], taught, *PROFILES[2:]]).route(text)
    assert router.route(text).sure == ["dark-mode"]


def test_no_features():
    assert router_of([]).route("anything at all").ranked == []


@pytest.mark.parametrize(
    ("text", "sure"),
    [
        ("I cannot sign in today", ["sign-in"]),
        ("Our lawyers will sign the contract", []),
        ("my paypal balance is not shown", ["paypal"]),
    ],
)
def test_names_as_people_write_them(text, sure):
    assert (
        router_of([Profile("sign-in", "Sign in"), Profile("paypal", "PayPal")]).route(text).sure
        == sure
    )


def test_a_word_in_passing_links_nothing_in_a_long_talk(router):
    talk = (
        "We met on Monday. Lunch came late. The team has grown. Sales are up. It rained. Ann left. "
    )
    assert router.route(talk + "We will search for a bigger office.").sure == []
    assert router.route(talk + "Search is broken for our office.").sure == ["search"]


def test_a_shared_opening_is_no_typo():
    assert router_of([Profile("notifications", "Notifications")]).route("My notes").ranked == []
