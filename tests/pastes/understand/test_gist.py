import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hub.pastes.understand.gist import headline, key_points, requests

TRANSCRIPT = """\
[00:01] Ana: Hi, can you hear me?
[00:03] Ben: Yeah, sure.
[00:09] Ana: How are things going?
[00:15] Ben: So the calendar sync keeps dropping recurring meetings.
[00:30] Ana: Okay, got it.
"""


def test_an_email_is_read_without_greeting_signature_or_quoted_reply(email):
    assert key_points(email) == [
        "Since Tuesday the CSV export times out for every account with more than ten thousand "
        "invoices.",
        "It would be great if we could schedule exports overnight.",
    ]
    assert requests(email) == ["It would be great if we could schedule exports overnight."]
    assert headline(email) == "Since Tuesday the CSV export times out for every account…"


def test_line_ends_odd_spaces_and_a_byte_order_mark_change_nothing(email):
    saved = "\ufeff" + email.replace("\n", "\r\n").replace("Best regards", "Best\xa0regards")
    assert (headline(saved), key_points(saved)) == (headline(email), key_points(email))


def test_a_transcript_loses_its_speakers_and_small_talk():
    assert key_points(TRANSCRIPT) == ["The calendar sync keeps dropping recurring meetings."]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Hello team, dark mode hurts my eyes.", "Dark mode hurts my eyes"),
        ("Subject: Fwd: Invoice totals\n\nThe sums are off by a cent.", "Invoice totals"),
        ("[Bug]: Search ignores accents\n\nType cafe and see.", "Search ignores accents"),
        ("# Offline editing\nPlanes have no network at all.", "Offline editing"),
        ("Nice app\tThe widgets save me a trip every day", "The widgets save me a trip every day"),
        (
            "I have loved this product for years and years now, but the importer drops my tags.",
            "The importer drops my tags",
        ),
        ("iOS widget is blank", "iOS widget is blank"),
        ("```\n  at f (a.js:1)\nTypeError: x is null\n```", "TypeError: x is null"),
        ("导出失败。请修复。", "导出失败"),
        ("👍", "👍"),
    ],
)
def test_headline(text, expected):
    assert headline(text) == expected


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.text() | st.text(alphabet="ab I.,!:#>*`-\n\t\ufeff<[]1", max_size=200))
def test_any_text_that_is_not_blank_has_a_short_headline(text):
    title = headline(text)
    assert len(title) <= 80
    assert "\n" not in title
    assert bool(title) == bool(text.strip())


def test_a_repeated_sentence_is_one_point():
    assert len(key_points("Search is slow on mobile. " * 3 + "On mobile, search is slow.")) == 1


@pytest.mark.parametrize("text", ["Great app!", "Please fix!!", "Please let me know. Thanks!"])
def test_nothing_is_made_of_nothing(text):
    assert key_points(text) == requests(text) == []


def test_a_footer_asks_for_nothing():
    mail = (
        "Could the session length be configurable?\n\nRegards,\nAnn\n\n--\n"
        "Think of the forests of this world, and please avoid printing this message."
    )
    assert requests(mail) == ["Could the session length be configurable?"]


def test_a_key_point_is_neither_the_title_nor_an_orphan():
    call = (
        "Call with Northside Library about feeds\n\nAnn: Can you hear me?\nTom: Yes. Sure.\n"
        "Ann: What is wrong?\n"
        "Tom: It is the feed. It mixes bookmarks from every branch library.\n"
        "Ann: And then?\nTom: Sorting by date ignores edits to the notes."
    )
    assert key_points(call) == [
        "It is the feed. It mixes bookmarks from every branch library.",
        "Sorting by date ignores edits to the notes.",
    ]


def test_a_longer_fence_holds_a_shorter_one():
    code = "````\n```\nThe sample page crashes on launch.\n```\n````"
    assert key_points(f"The export drops the last row.\n\n{code}") == [
        "The export drops the last row."
    ]


def test_backslashes_stay_as_they_were_written():
    text = r"Saving to \\server\share\.config fails on every laptop."
    assert key_points(text) == [text]


@pytest.mark.parametrize(
    "text",
    [
        "Invoices contain <hr> and </div> between rows",
        "Names show &lt; for < and &#39; for a quote",
        "The heading shows & as &amp;",
        "The greeting says Dear {{customer}} and **welcome**",
        "The footer shows <!-- legal --> to visitors",
        "<br> is printed in every cell",
        "> 500 rows freeze the table",
    ],
)
def test_the_writers_characters_stay(text):
    assert (headline(text), key_points(text)) == (text, [text])


def test_markdown_loses_its_emphasis_and_addresses_but_no_tag_or_backslash():
    text = "## Notes\n\n<img src='a.png'>\n\nA **saved** [report](https://example.com) in C:\\.x"
    assert key_points(f"{text} has <br> &amp;.") == ["A saved report in C:\\.x has <br> &amp;."]


@pytest.mark.parametrize("body", ["Search is slow at 9.", "The search is slow.", "On iOS."])
def test_a_short_body_is_a_point_however_like_its_title(body):
    assert key_points(f"Slow search\n\n{body}")[-1] == body


@pytest.mark.parametrize(
    "praise",
    [
        "The calendar shows just what I need.",
        "The planner does what it should.",
        "I love the ability to share boards.",
        "It gives me the option to pin tasks.",
        "Support answered within minutes.",
        "Wish I had found this planner sooner.",
        "I would like to congratulate the designers.",
    ],
)
def test_praise_asks_for_nothing(praise):
    assert requests(praise) == []


@pytest.mark.parametrize(
    "wish",
    [
        "Lovely planner, but I need the calendar offline.",
        "Add a nice calendar widget.",
        "What we need is a calendar widget.",
        "Support calendar feeds.",
    ],
)
def test_a_request_may_stand_beside_praise(wish):
    assert requests(wish) == [wish]
