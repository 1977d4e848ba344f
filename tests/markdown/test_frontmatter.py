import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from hub.errors import ConflictError
from hub.markdown.document import Document
from hub.markdown.frontmatter_bounds import find_value
from hub.markdown.frontmatter_edits import render_block


def page(block):
    return Document(f"---\n{block}\n---\n\n# Title\n")


@pytest.mark.parametrize(
    ("block", "expected"),
    [
        ("a: no", "no"),
        ("a: 1.10", "1.10"),
        ("a: 0123456", "0123456"),
        ("a: fix #12", "fix #12"),
        ("a: open  # a comment", "open"),
        ("a: Note: this matters", "Note: this matters"),
        ("a: ends in a colon:", "ends in a colon:"),
        ("a: `code` first", "`code` first"),
        ("a: @someone said so", "@someone said so"),
        ('a: "Fast" is a feature', '"Fast" is a feature'),
        ("a: [WIP] export", "[WIP] export"),
        ("a: [[x]]", "[[x]]"),
        ("a: [[x]], [[y|Y]]", "[[x]], [[y|Y]]"),
        ("a: [[[x]], [[y, z]]]", ["[[x]]", "[[y, z]]"]),
        ('a: [ [[x]], "[[y]]" ]', ["[[x]]", "[[y]]"]),
        ("a:\n  - [[x]]\n  - '[[y]]'", ["[[x]]", "[[y]]"]),
        ('a:\n  [\n    "[[x]]",\n    y,\n  ]', ["[[x]]", "y"]),
        ("a: [x,\n  y]", ["x", "y"]),
        ("a: [https://x.test/?q=1, b]", ["https://x.test/?q=1", "b"]),
        ("a: {1.10: ready, v2: blocked}", {"1.10": "ready", "v2": "blocked"}),
        ('a:\n  "1.10": ready', {"1.10": "ready"}),
        ("a:\n  - name: x\n    more:\n      - y", [{"name": "x", "more": ["y"]}]),
        ("a: |\n  k: v #1\n  [[x]]", "k: v #1\n[[x]]\n"),
        ('a: "two\n  lines"', "two lines"),
        ("a: 2026-02-30", "2026-02-30"),
        ("a:", ""),
        ("a: null", ""),
        ("a: {null: x}", {"null": "x"}),
        ("b: &day 2026-01-02\na: *day", "2026-01-02"),
    ],
)
def test_values_are_read_as_their_writer_meant(block, expected):
    assert page(block).values["a"] == expected


def test_bom_and_crlf_read_like_a_clean_file():
    clean = "---\na: x\nb:\n  - [[y]]\nc: [1, 2]\nd: 'q'\n---\n# Title\n"
    saved = Document.read(b"\xef\xbb\xbf" + clean.replace("\n", "\r\n").encode(), "a.md")
    assert (saved.values, saved.title) == (Document(clean).values, "Title")


BOMB = "a: &a [x,x,x,x,x,x,x,x,x]\n" + "".join(
    f"{new}: &{new} [{','.join(['*' + old] * 9)}]\n"
    for old, new in zip("abcdefgh", "bcdefghi", strict=True)
)


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("---\na: 1\n", 1, "no closing"),
        ("---\na: 1\nb: [x\n---\n", 3, "invalid YAML"),
        ("---\ra: 1\r---\r", 1, "bare CR"),
        ("---\n- a\n---\n", 1, "key: value"),
        (f"---\n{BOMB}---\n", 1, "aliases"),
        ("---\na: " + "[ " * 40 + "]" * 40 + "\n---\n", 1, "nested"),
        ("---\na: " + "x" * 300_000 + "\n---\n", 1, "256 KB"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_unreadable_frontmatter_names_its_line_and_cause(text, line, cause):
    error = Document(text).frontmatter.error
    assert error[0] == line
    assert cause in error[1]
    with pytest.raises(ConflictError, match="by hand"):
        Document(text).with_values({"a": "2"})


@pytest.mark.parametrize(
    ("before", "change", "after"),
    [
        ("a: x  # why\nb: 1", {"a": "z"}, "a: z  # why\nb: 1"),
        ("a: 'x'", {"a": "it's"}, "a: 'it''s'"),
        ('a: "x"', {"a": "y"}, 'a: "y"'),
        ("Last Updated: x", {"last_updated": "z"}, "Last Updated: z"),
        ("a:\nb: 1", {"a": "x"}, "a: x\nb: 1"),
        ("a: 1\n# end", {"b": "no"}, 'a: 1\nb: "no"\n# end'),
        ("a: 1\n# about c\nc: 2", {"a": None}, "# about c\nc: 2"),
        ("a: [x,  'y'] # c", {"a": ["x", "y", "z"]}, "a: [x,  'y', z] # c"),
        ("a: [x, y, z]", {"a": ["x", "z"]}, "a: [x, z]"),
        ("a: [x, y]", {"a": ["x"]}, "a: [x]"),
        ("a:\n- x # c\n- y\nb: 1", {"a": ["x", "y", "z"]}, "a:\n- x # c\n- y\n- z\nb: 1"),
        ("a:\n  - x\n  - y # c", {"a": ["y"]}, "a:\n  - y # c"),
        ("a:\n  - x\nb: 1", {"a": []}, "a: []\nb: 1"),
        ("a: [[x]]", {"a": ["[[x]]", "[[y]]"]}, 'a: ["[[x]]", "[[y]]"]'),
        ("a: {v1: x}", {"a": {"v1": "y", "1.10": "z"}}, 'a: {v1: "y", "1.10": z}'),
        ("a:\n  v1: x # c\nb: 1", {"a": {"v1": "z", "v2": "z"}}, "a:\n  v1: z # c\n  v2: z\nb: 1"),
        ("a: |\n  x\n\nb: 1", {"a": "z"}, "a: z\n\nb: 1"),
        ("a: &d x\nb: *d", {"b": "z"}, "a: &d x\nb: z"),
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_an_edit_changes_only_its_own_bytes(before, change, after, line_end):
    edited = Document(page(before).text.replace("\n", line_end)).with_values(change)
    assert edited.text == page(after).text.replace("\n", line_end)


def test_an_edit_that_would_break_an_anchor_is_refused():
    with pytest.raises(ConflictError, match="anchor"):
        page("a: &d x\nb: *d").with_values({"a": "z"})


def test_a_page_without_frontmatter_gets_it_after_the_bom():
    edited = Document("\ufeff# Title\n").with_values({"type": "note"})
    assert edited.text == "\ufeff---\ntype: note\n---\n\n# Title\n"


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252", "utf-8-sig"])
def test_an_edit_keeps_the_encoding(encoding):
    saved = Document.read("---\na: café\nb: 1\n---\n".encode(encoding), "a.md")
    assert saved.with_values({"b": "2"}).to_bytes() == "---\na: café\nb: 2\n---\n".encode(encoding)


TRICKY = st.sampled_from(["no", "1.10", "fix #12", "a: b", "[[x]]", "12:30", "- x", "null", "1e3"])
TEXT = TRICKY | st.text(st.sampled_from("ab1 .:#,[]{}'\"\\\n-?*&é中\u2028"), max_size=8).filter(
    lambda text: not text.isdigit()
)
VALUES = st.dictionaries(
    st.sampled_from("abcd"),
    TEXT | st.lists(TEXT, max_size=3) | st.dictionaries(TEXT.filter(bool), TEXT, max_size=3),
)


@given(VALUES, VALUES)
def test_whatever_is_written_reads_back_here_and_in_plain_yaml(first, second):
    edited = Document(render_block(first)).with_values(second)
    assert edited.values == first | second
    assert (yaml.safe_load(edited.text[4:-4]) or {}) == first | second


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("---\ntitle: é\nday: 12\n---\n", b"12"),
        ("\ufeff---\r\nday: '12'\r\n---\r\n", b"12"),
        ("---\nlast_day: 1\nnested:\n  day: 2\n---\nday: 3\n", None),
        ("# No frontmatter\n\nday: 3\n\n---\n", None),
    ],
)
def test_a_simple_value_is_found_only_in_the_frontmatter(text, expected):
    found = find_value(text.encode(), "day", rb"\d+")
    assert (found and found[1]) == expected
