import pytest

from hub.text.sentiment import sentiment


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
