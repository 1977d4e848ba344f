import pytest

from hub.text.words import composed, sentences, terms, words


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("loadUser_config", ["load", "user", "config"]),
        ("HTTPServer PDFs iPad", ["http", "server", "pdfs", "ipad"]),
        ("It won’t open the user's Café", ["it", "wont", "open", "the", "user", "cafe"]),
        ("导出失败 CSV", ["导出", "出失", "失败", "csv"]),
        ("Экспорт сломан", ["экспорт", "сломан"]),
        ("निर्यात विफल", ["निर्यात", "विफल"]),
        ("?!", []),
    ],
)
def test_words(text, expected):
    assert words(text) == expected


def test_terms_are_stems_without_stop_words():
    assert terms("The exports are crashing") == terms("export crashes") == ["export", "crash"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It broke. Why?! No idea", ["It broke.", "Why?!", "No idea"]),
        ("Use e.g. v1.2 of app.py. Done.", ["Use e.g. v1.2 of app.py.", "Done."]),
        ("1. Open it\r\n2. Close it", ["1. Open it", "2. Close it"]),
        ("Nice\tI love it!Really", ["Nice", "I love it!", "Really"]),
        ("Well... maybe. 导出失败。请修复。", ["Well... maybe.", "导出失败。", "请修复。"]),
        (
            "Ever since the update on Tuesday the nightly export of our\ninvoices fails.",
            ["Ever since the update on Tuesday the nightly export of our invoices fails."],
        ),
        (" \n\n", []),
    ],
)
def test_sentences(text, expected):
    assert list(sentences(text)) == expected


def test_a_pile_of_marks_is_cut_before_it_is_normalised():
    assert len(composed("x" + "\u0301\u0316" * 1000 + " cafe\u0301")) == len("x café") + 30
