import re
from html import unescape
from html.parser import HTMLParser

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hub.site.html.from_markdown import Destination, to_html
from hub.site.html.jinja import with_code
from hub.site.page_text import excerpt


def render(markdown):
    def follow(link):
        if link.target == "export":
            return Destination(f"export.html#{link.anchor}", "CSV <export>", "wiki")
        return Destination("shot.png", kind="image") if link.target == "shot.png" else Destination()

    return str(to_html(markdown, follow))


@pytest.mark.parametrize(
    ("markdown", "html"),
    [
        ("[[export]]", '<a class="to-wiki" href="export.html#">CSV &lt;export&gt;</a>'),
        ("[[export#Why|that]]", 'href="export.html#Why">that</a>'),
        ("|a|\n|-|\n|[[export\\|that]]|", 'href="export.html#">that</a></td>'),
        ("`[[export]]` \\[[export]]", "<p><code>[[export]]</code> [[export]]</p>"),
        ("# Title\n# Next\n## Next", '<h2 id="s-next">Next</h2><h2 id="s-next-1">Next</h2>'),
        ("- [x] done", 'aria-label="Done" checked> done'),
        ("- a\r- b", "<li>a</li><li>b</li>"),
        ("3. a", '<ol start="3"><li>a</li></ol>'),
        ("a<!-- aside -->b<br>c", "<p>ab<br>c</p>"),
        ("<b>a</b>", "<p>&lt;b&gt;a&lt;/b&gt;</p>"),
        ("[a](javascript:go())", "<p>a</p>"),
        ("![a](//example.invalid/a.png)", "<p>a</p>"),
        ("![a](https://example.invalid/a.png)", 'a.png">Image: a</a>'),
        ('![a "b"](shot.png)', '<img src="shot.png" alt="a &quot;b&quot;">'),
        ("> [!WARNING]\n> Hot.", '"callout wary"><p class="eyebrow">Warning</p><p>Hot.</p>'),
        ("> [!info]- A title", '"callout busy"><p class="eyebrow">Info</p><p>A title</p>'),
        ("> [!tip]\n>\n> - a", "Tip</p><ul>"),
        ("```mermaid\npie\n```", "<code>pie\n</code>"),
    ],
)
def test_rendering(markdown, html):
    assert html in render(markdown)


@pytest.mark.parametrize(
    ("line", "words", "badges"),
    [
        ("[[export]] — CSV \\<export> (high, open)", ["CSV <export>"], ["high", "open"]),
        ("[[export]] — CSV… (open)", ["CSV <export>"], ["open"]),
        ("[[export]] — CSV \\<export>: As a file.", ["CSV <export>", "As a file."], []),
        ("[[export]] — Slow & \\<b>", ["CSV <export>", "Slow & <b>"], []),
        ("Status: in-progress", ["Status"], ["in progress"]),
        ("Locking (it fails offline)", ["Locking (it fails offline)"], []),
    ],
)
def test_a_views_line_is_a_row_that_says_nothing_twice(line, words, badges):
    row, _, rest = render(f"<!-- hub:view a -->\n\n- {line}").partition('"badges"')
    assert list(map(unescape, re.findall(r">([^<]+)<", row))) == words
    assert re.findall(r">([^<]+)<", rest) == badges


def test_the_title_and_comments_are_left_out():
    assert render("# Title\n\n<!-- private -->\n\nWords.") == "<p>Words.</p>"


def test_backticks_in_a_title_become_code():
    assert with_code("Use `<b>` & `") == "Use <code>&lt;b&gt;</code> &amp; `"


def test_an_excerpt_is_the_opening_prose():
    markdown = "## Why\n\n```\ncode\n```\n\n- **Fast** [[a|too]]\n- Small\n\nThat is all."
    assert excerpt(markdown, 80) == "Fast too · Small · That is all."


def test_deep_nesting_needs_no_recursion():
    assert render(">" * 5000 + " a").count("<blockquote>") == 5000


class Tags(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.found = []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.found.append((tag, dict(attrs)))


PIECES = [
    *("<script>", "</script>", "<img src=x onerror=y>", '" onclick="', "javascript:a", "data:a"),
    *("[", "](", ")", "![", "[[", "]]", "|", "<", ">", "<!--", "-->", "`", "*", "# ", "[^", "]: "),
    *("\n", "\n\n", "\n|-|\n", "```mermaid\ngraph TD\na[", "]\n```\n", "https://a.invalid/"),
    *("export", "shot.png", "&lt;", "&quot;", "<!-- hub:view a -->\n\n- ", " (open)"),
    *("[[export]] — ", ": open", "> [!TIP]\n"),
]


@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_no_text_becomes_a_script_a_handler_or_a_remote_image(markdown):
    for tag, attributes in Tags(render(markdown)).found:
        assert tag != "script"
        assert not any(name.startswith("on") for name in attributes)
        assert attributes.get("src", "shot.png") == "shot.png"
        assert attributes.get("href", "#").startswith(("#", "export.html", "https://", "mailto:"))
