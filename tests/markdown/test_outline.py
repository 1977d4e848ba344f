import pytest

from hub.markdown.frontmatter_bounds import body_of
from hub.markdown.lines import heading_line, list_item, without_markers
from hub.markdown.outline import (
    around_items,
    around_rows,
    items,
    labelled_sections,
    labelled_text,
    table_rows,
)
from hub.markdown.structure import mark_code
from hub.markdown.view_markers import without_views


@pytest.mark.parametrize(
    ("text", "body"),
    [
        ("---\na: 1\n---\nb", "b"),
        ("\ufeff--- \r\na: 1\r\n---\t\r\nb", "b"),
        ("---\n---\nb", "b"),
        ("---\n\na: |\n  ---\n----\n--- x\n---", ""),
        *((same, same) for same in ["---\na: 1\n", "----\na\n---\nb", "a\n\n---\nb: 1\n---\n"]),
    ],
)
def test_frontmatter_lies_between_two_lines_of_three_dashes_at_the_top(text, body):
    assert body_of(text) == body


@pytest.mark.parametrize(
    ("text", "marked"),
    [
        ("é\n````\n```\nb\n```\n````\nc", "é|CODE ```|CODE b|CODE ```|c"),
        ("~~~\n```\n\n~~~\nb", "CODE ```|CODE |b"),
        ("```\na\n```py\nb", "CODE a|CODE ```py|CODE b"),
        ("```a``` b\n\n    c", "```a``` b||    c"),
        ("- a\n  ```\n  b\n  ```\n- c", "- a|CODE   b|- c"),
        ("<details>\n```\n<a>\n```\n</details>", "<details>|CODE <a>|</details>"),
    ],
)
def test_only_a_matching_fence_closes_a_code_block(text, marked):
    lines = mark_code(text.split("\n"))
    assert "|".join("CODE " * is_code + line for line, is_code in lines) == marked


def test_a_line_opens_an_item_only_with_a_space_after_its_marker():
    assert list_item("  + [x] a") == ("a", 2, False, True)
    assert list_item("1000)\t[a](b)") == ("[a](b)", 0, True, None)
    assert [list_item(line) for line in ("-a", "**a**", "1.5 s", "---")] == [None] * 4
    assert without_markers("> > 1. - a - b") == "a - b"
    assert without_markers("#12 fails") == "#12 fails"


def test_a_heading_loses_its_closing_hashes_but_not_a_name_s():
    assert heading_line("  ## C# ##\r") == heading_line("## C#") == (2, "C#")
    assert [heading_line(line) for line in ("#tag", "    # a", "####### a")] == [None] * 3


def test_items_end_where_the_list_does():
    text = "é\n\n- a\n  - b\n10) c\nd\n\nAfter.\n\n```\n- no\n| no |\n```\n\n* * *"
    assert items(text) == ["a\n  - b", "c\nd"]
    assert table_rows(text) == []
    assert around_items(text) == "é\n\nAfter.\n\n```\n- no\n| no |\n```\n\n* * *"
    assert around_rows(f"| a |\n| - |\n\n{text}") == text


def test_a_label_in_code_is_no_label():
    text = "```\n**Why:** no\n```\n\n__Why__: see\n#12\n**How** (May): so"
    assert labelled_text(text, "why") == "see\n#12"
    assert labelled_sections(text)[1] == [("Why", "see\n#12"), ("How (May)", "so")]


def test_views_are_cut_out_without_a_parse():
    assert without_views("a<!-- hub:view v -->\n<b>\n<!--hub:end v-->c") == "ac"
