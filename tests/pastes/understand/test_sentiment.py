import pytest

from hub.pastes.understand.sentiment import sentiment


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It crashes on launch", "negative"),
        ("My notes won't sync", "negative"),
        ("Not good", "negative"),
        ("Nice idea, but it keeps freezing and I lost all my drafts.", "negative"),
        ("It never crashes", "positive"),
        ("I can't live without it", "positive"),
        ("Not bad at all, really useful", "positive"),
        ("👍", "positive"),
        ("I love the editor. The export is terrible.", "mixed"),
        ("We export on Mondays.", "neutral"),
        ("It would be great to have a dark theme.", "neutral"),
        ("", "neutral"),
    ],
)
def test_product_talk(text, expected):
    assert sentiment(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("★★☆☆☆\nLovely design", "negative"),
        ("Rating: 5\r\nIt crashed once", "positive"),
        ("3/5 - awful", "neutral"),
        ("Rating: 4/10\nGreat", "negative"),
        ("Broken. Would be 5 stars if it worked", "negative"),
        ("4/5 of our exports fail", "negative"),
    ],
)
def test_a_rating_wins(text, expected):
    assert sentiment(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Sorry, I love the app, but since the update I can't log in",
        "It's amazing and the best, but I can't open my files",
        "Great, another update that deletes my notes",
        "Oh wonderful, it crashed again.",
        "Love how it logs me out every five minutes",
        "Wow, great job breaking sync.",
        "Thanks a lot for deleting my notes",
        "Thanks for nothing",
        "Perfect, just what I needed: more ads.",
        "No offline mode is a deal breaker",
    ],
)
def test_a_complaint_in_kind_words_is_a_complaint(text):
    assert sentiment(text) == "negative"


@pytest.mark.parametrize(
    "text",
    [
        "Great, another useful update!",
        "Great, thanks for fixing the crash",
        "Nice, it doesn't crash any more",
        "Love how it blocks spam",
        "Great, I deleted my other notes apps",
        "Thanks so much for the update, love it",
        "Love it, I can't start my day without it",
        "It had a few bugs but now it's great",
    ],
)
def test_praise_that_names_a_fault_is_no_sarcasm(text):
    assert sentiment(text) == "positive"
