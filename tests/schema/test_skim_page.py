from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from hub.resources import shipped
from hub.schema.parse_page import read_page
from hub.schema.parse_schema import read_schema
from hub.schema.skim_page import skim

SCHEMA = read_schema(Path(shipped("SCHEMA.md")).read_text("utf-8"))
PATH = "wiki/bugs/b.md"
REQUIRED = ["type: bug", "status: open", "last_updated: 2027-01-15"]
KEYS = ["tags", "features", "readiness", "severity", "date", "see", "superseded_by", "version"]
VALUES = [
    "high",
    "null",
    "a, b",
    "a: b",
    "[a, b]",
    '["[[a]]"]',
    '"[[a#b]]"',
    "[[a]]",
    "{v1: ready}",
]
VALUES += ["2", "x # y", "4 May 2026", "&x y", "*x", "|", '"open', 'shut"', "[a,", "é"]
PIECES = [
    "[[a]]",
    "![[b|c]]",
    "\\[[d]]",
    "[[",
    "]]",
    "\n",
    "\n\n",
    "\n# H",
    "\n===",
    "\n> ",
    "\n- ",
]
PIECES += [
    "[[a-é_1]]",
    "[",
    "]",
    "!",
    "\\",
    "word",
    " ",
    "`",
    "<!--",
    "[x](y)",
    "$",
    "é",
    "*",
    "_",
    "&amp;",
    " #",
    "\u2028",
]


def page(lines, title, body):
    return "\n".join(["---", *lines, "---", "", f"# {title}", body]).encode()


@given(
    st.lists(
        st.builds("{}: {}".format, st.sampled_from(KEYS), st.sampled_from(VALUES)), max_size=3
    ),
    st.lists(st.sampled_from(["word", " ", "é", "!", *PIECES[-5:]]), max_size=2).map("".join),
    st.lists(st.sampled_from(PIECES), max_size=6).map("".join),
)
def test_a_skim_is_the_full_reading_or_nothing(lines, title, body):
    data = page([*lines, *REQUIRED], f"T{title}", body)
    assert skim(PATH, data, SCHEMA) in (None, read_page(PATH, data, SCHEMA))


def test_an_ordinary_page_is_skimmed():
    data = page([*REQUIRED, 'see: "[[x]]"', 'features: ["[[a]]"]'], "It hangs", "\nSee [[b]].\n")
    assert skim(PATH, data, SCHEMA) == read_page(PATH, data, SCHEMA)


VIEW, END = "\n\n<!-- hub:view a -->\n", "\n\n<!-- hub:end a -->\n"
VIEW_PIECES = [VIEW, END, "[[a]]", "[[b `c` d]]", "`x`", "`", "\\", "\n", "\n- ", "\n> ", "|", " "]
VIEW_PIECES += ["\n\n|a|b|\n|-|-|\n", "<!-- hub:end a -->", "\n==="]


@settings(max_examples=1000)
@given(st.lists(st.sampled_from(VIEW_PIECES), max_size=10).map("".join))
def test_views_and_code_spans_are_skimmed_right_or_not_at_all(body):
    data = page(REQUIRED, "T", body)
    assert skim(PATH, data, SCHEMA) in (None, read_page(PATH, data, SCHEMA))


def test_a_page_with_a_view_is_skimmed():
    data = page(REQUIRED, "T", f"\n[[a]] `code`{VIEW}\n- [[b]]{END}")
    assert [link.in_view for link in skim(PATH, data, SCHEMA).links] == [False, True]
