import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hub.errors import ConflictError
from hub.markdown.document import Document
from hub.markdown.escape import literal, one_line, prose, quotation
from hub.markdown.view_markers import marked_view
from hub.schema.seals import decision_seal, raw_seal
from tests.public_data import public_data

PAGE = "# Export\n\nIntro.\n\n## Notes\n\nOld.\n\n### Detail\n\nx\n\n"
PAGE += f"## Bugs\n\n{marked_view('bugs', '- one')}\n"


def test_every_recorded_wikilink_case():
    cases = json.loads((public_data("wild") / "wikilink-cases.json").read_text("utf-8"))
    found = {
        case["name"]: [
            link.target
            for link in Document(case["markdown"]).links
            if link.target and link.kind != "markdown"
        ]
        for case in cases
    }
    assert found == {case["name"]: case["links"] for case in cases}


def test_links_know_their_line_anchor_and_place():
    text = (
        '---\nrel: "[[a]]"\n---\né `[[no]]` ![[b#Part|x]]\n\n'
        "| [[c\\|C]] | [d](d%20e.md#f) |\n|-|-|\n\n"
        f"[web](https://x.test) <!-- [[no]] -->\n\n{marked_view('v', '[[g]]')}\n"
    )
    assert [
        (k.target, k.anchor, k.kind, k.line, k.key, k.in_view) for k in Document(text).links
    ] == [
        ("a", "", "wikilink", 2, "rel", False),
        ("b", "Part", "embed", 4, "", False),
        ("c", "", "wikilink", 6, "", False),
        ("d e.md", "f", "markdown", 6, "", False),
        ("g", "", "wikilink", 13, "", True),
    ]


def test_a_section_runs_to_the_next_heading_of_its_level():
    assert Document(PAGE).section("notes") == "Old.\n\n### Detail\n\nx"
    assert Document(PAGE).section("Export") == "Intro."
    edited = Document(PAGE).with_section("Notes", "New.")
    assert edited.text == PAGE.replace("Old.\n\n### Detail\n\nx", "New.")


def test_editing_a_section_keeps_its_view_and_new_sections_go_above_the_views():
    edited = Document(PAGE).with_section("Bugs", "Mine.").with_section("Extra", "More.")
    assert edited.text == PAGE.replace("## Bugs\n", "## Extra\n\nMore.\n\n## Bugs\n\nMine.\n")


def test_a_view_is_replaced_between_its_markers_in_the_files_line_ends():
    edited = Document(PAGE.replace("\n", "\r\n")).with_view("bugs", "- two\n- three")
    assert edited.text == PAGE.replace("- one", "- two\n- three").replace("\n", "\r\n")


def test_a_reflowed_view_is_not_stale():
    table = Document(marked_view("v", "| a   | b   |\n| --- | --- |\n| _x_ | y   |"))
    assert table.with_view("v", "|a|b|\n|-|-|\n|*x*|y|") is table


@pytest.mark.parametrize(
    "text",
    [
        PAGE.replace("<!-- hub:end bugs -->", ""),
        PAGE.replace("<!-- hub:view bugs -->", ""),
        PAGE + "\n" + marked_view("bugs", "again"),
        "# Open fence\n\n```\n",
    ],
)
def test_damaged_markers_are_never_guessed_at(text):
    with pytest.raises(ConflictError, match="'bugs'"):
        Document(text).with_view("bugs", "- two")


MARKUP = ["[[a]]", "<!-- hub:end v -->", "<!--", "```", "~~~", "# ", "---", "===", "\n", "\n\n"]
MARKUP += ["<script>", "`", "*", "_", "$$", "%%", "\\", "1. ", "&amp;", " #", "[x](y)", "word", " "]
HOSTILE = st.lists(st.sampled_from([*MARKUP, "\x1b[31m"]), min_size=1, max_size=8).map("".join)


@given(HOSTILE.filter(one_line))
def test_a_literal_title_reads_back_as_it_was_given(text):
    document = Document(f"# {literal(text)}\n\n- {literal(text)}\n\n{quotation(text)}\n\n## Next\n")
    assert [heading.text for heading in document.structure.headings] == [one_line(text), "Next"]
    assert not document.links
    assert not document.structure.comments


@given(HOSTILE)
def test_prose_cannot_disturb_the_page_around_it(text):
    document = Document(f"# T\n\n## A\n\n{prose(text)}\n\n## B\n\n{marked_view('v', '[[z]]')}\n")
    assert [h.text for h in document.structure.headings if h.level < 3] == ["T", "A", "B"]
    assert document.view("v") == "[[z]]"
    assert document.links[-1].target == "z"


def seal_of(body):
    return decision_seal(Document(body), ["Redis"], ["[[old]]"])


def test_a_decisions_seal_survives_a_formatter_and_not_an_edit():
    sealed = seal_of("Title\n===\n\n* keep *p99* < 5 ms\n* see [a](b)\n")
    assert sealed == seal_of(
        f"# Title\n\n- keep _p99_ <\n  5 ms\n- see [a](b)\n\n{marked_view('v', 'x')}"
    )
    assert sealed != seal_of("# Title\n\n- keep _p99_ > 5 ms\n- see [a](b)\n")
    assert sealed != seal_of("# Title\n\n- keep _p99_ < 5 ms\n- see [a](c)\n")
    assert seal_of("x") != decision_seal(Document("x"), ["Postgres"], ["[[old]]"])
    assert seal_of("x") != decision_seal(Document("x"), ["Redis"], [])


def test_a_raw_seal_ignores_line_ends_only():
    assert raw_seal(b"a\r\nb") == raw_seal(b"a\nb") != raw_seal(b"a\nb ")


def test_the_body_is_read_without_parsing_the_frontmatter(monkeypatch):
    monkeypatch.delattr("yaml.compose")
    document = Document(f"---\ntype: feature\n---\n{PAGE}")
    assert (document.body, document.title, document.section("Detail")) == (PAGE, "Export", "x")


def test_a_footnote_is_no_link_but_may_hold_some():
    document = Document("A tag[^1] or two[^2].\n\n[^1]: Signed.\n[^2]: [[keys]], [how](how.md)\n")
    assert [link.target for link in document.links] == ["keys", "how.md"]
