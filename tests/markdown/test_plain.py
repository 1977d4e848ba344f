import random

import pytest

from hub.markdown.escape import literal, one_line
from hub.markdown.plain import opening_prose, plain_line, plain_text


@pytest.mark.parametrize(
    ("markdown", "text"),
    [
        ("**Bold**, *slanted*, _too_ and `code`", "Bold, slanted, too and code"),
        ("[a](https://x.test/b_(c)), [[Page]], [[Page|label]], ![[Map]]", "a, Page, label, Map"),
        ("[![build](b.svg)](ci) Café ![shot](s.png)", "Café"),
        ("`**kwargs` and `a\\*b`", "**kwargs and a\\*b"),
        ("1\\. \\[x\\] &amp; y", "1. [x] & y"),
        ("a<br>b <kbd>C</kbd><!-- no --> <https://x.test>", "a b C https://x.test"),
        ("这是**重点**内容", "这是重点内容"),
        *((same, same) for same in [">=1.0", "1. `", "# 2 ** 3", "- a_b_c", "[a]: b", ""]),
        *(
            (same, same)
            for same in ["List<T>", "<code>", "__init__.py", "2*3*4", "1.*,<2.*", "src/**/a/**/b"]
        ),
    ],
)
def test_a_line_loses_its_markup_and_nothing_else(markdown, text):
    assert plain_line(markdown) == text


def test_inline_code_can_keep_its_backticks():
    assert plain_line("**Use `é`** or `` ` ``", keep_code=True) == "Use `é` or `` ` ``"


@pytest.mark.parametrize(
    ("markdown", "text"),
    [
        ("## Why\n\n> It is\n> slow.", "Why It is slow."),
        ("Either:\n- [x] one\n  - two.\n1) three\n\nThen", "Either: one; two. three; Then"),
        ("````md\n```\n- **a**\n```\n````", "``` - **a** ```"),
        ("| a | b |\n| - | - |\n| c | d |", "a b c d"),
        ("<!-- one\n\ntwo -->\n<div>a &lt; b</div>\n\nc", "a < b c"),
        ("It was in\n1999. Then", "It was in 1999. Then"),
    ],
)
def test_blocks_become_one_line(markdown, text):
    assert plain_text(markdown) == text


def test_the_opening_prose_skips_headings_tables_and_code():
    text = "Title\n===\n\n| a |\n| - |\n\n````\n```\nb\n````\n\nEither:\n- One.\n- Two\n\nAnd more"
    assert opening_prose(text, 80) == "Either: One. · Two · And more"
    assert opening_prose(text, 20) == "Either: One. · Two…"


def test_escaped_text_reads_back_as_it_was():
    chance = random.Random(1)
    pieces = [*"*_[]()<>!#|\\&~$-+. aé", "**", "[[", "]]", "1. ", "&amp;", "<b>"]
    for _ in range(2000):
        text = one_line("".join(chance.choices(pieces, k=8)))
        assert plain_line(literal(text)) == plain_text(literal(text)) == text
