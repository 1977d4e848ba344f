import pytest

from hub.text.html_text import html_to_text, is_html


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("<style>p{}</style><p>Save &amp; <b>quit</b>\nfails</p>", "Save & quit fails"),
        ("<div>One.&nbsp;Two</div><div>Three<br>Four</div>", "One. Two\n\nThree\nFour"),
        ("<p>It prints &lt;br&gt; in my_file *</p>", "It prints <br> in my_file *"),
        ("<h2>Steps</h2><ol><li>Open</li><li>Save</li></ol>", "## Steps\n\n1. Open\n2. Save"),
        ("<p>Yes</p><blockquote>Does it?</blockquote>", "Yes\n\n> Does it?"),
        ("<pre>if x:\n  y</pre>", "```\nif x:\n  y\n```"),
        ('<p><a href="https://example.com/a">The log</a></p>', "[The log](https://example.com/a)"),
        ('<p>See <img alt="the chart" src="data:image/png;base64,AAAA"></p>', "See the chart"),
        ("<table><tr><td>Hello</td></tr><tr><td>It fails</td></tr></table>", "Hello\n\nIt fails"),
        ("First line<div>Second line</div>", "First line\n\nSecond line"),
        ("<div>" * 3000 + "Deep" + "</div>" * 3000, "Deep"),
    ],
    ids=lambda value: value[:20],
)
def test_html_gives_what_a_reader_sees(html, text):
    assert is_html(html)
    assert html_to_text(html) == text


@pytest.mark.parametrize(
    "text",
    [
        "The export prints <br> and <p> tags",
        "<p> tags show in the export",
        "It shows &amp; instead of &",
        "The title is printed as <b>Total</b>",
        "<details>\n\n### Log\n\n<pre>boom</pre>",
        "<div> is dropped from `<div>x</div>` and from <div>y</div>",
    ],
)
def test_prose_about_tags_is_not_html(text):
    assert not is_html(text)
