"""Reads HTML as text, for e-mails and for the cells of exports."""

import re

_OPENS = re.compile(r"\s*<(?:!doctype |[a-z][a-z0-9]*(?:\s[^<>]*)?/?>)", re.IGNORECASE)
_CLOSES = re.compile(
    r"</(?:a|b|blockquote|body|div|em|font|h[1-6]|html|i|li|ol|p|pre|span|strong|table|u|ul)>"
    r"(?:\s|&nbsp;|<(?:br|hr|img)\b[^<>]*>)*+\Z",
    re.IGNORECASE,
)
_BLOCK_AFTER_TEXT = re.compile(r"\S<(?:div|p|ul|ol)[ >]", re.IGNORECASE)
_MARKDOWN = re.compile(r"^(?:#{1,6} |```)|`[^`\n]*<[^`\n]*`", re.MULTILINE)
_BLANK_LINES = re.compile(r"\n{3,}")
# Emphasis is dropped, since its marks would show in titles and quotations.
_EMPHASIS = ["b", "strong", "i", "em"]
_UNSEEN = ["title", "script", "style"]
_LAYOUT = ["table", "tr", "td"]
_ENDING = 2000


def is_html(text: str) -> bool:
    """Say whether a text is itself HTML. Prose or markdown that only mentions tags is not."""
    if not _CLOSES.search(text[-_ENDING:]) or _MARKDOWN.search(text):
        return False
    # Some editors leave the first line outside any element.
    return bool(_OPENS.match(text) or _BLOCK_AFTER_TEXT.search(text.partition("\n")[0]))


def html_to_text(html: str) -> str:
    """Return what a reader sees. Lists, quotations, headings, code and links become markdown."""
    import warnings

    from bs4 import BeautifulSoup
    from markdownify import MarkdownConverter

    # The parser warns about a text that resembles a URL or XML.
    with warnings.catch_warnings(action="ignore"):
        soup = BeautifulSoup(html, "html.parser")
    for element in soup(_UNSEEN):
        element.extract()
    for image in soup("img", src=re.compile("^(?:data|cid):")):
        image.replace_with(str(image.get("alt", "")))
    # A table without header cells only lays the text out, as in most e-mails.
    if not soup.find("th"):
        for element in soup(_LAYOUT):
            element.name = "div"
    converter = MarkdownConverter(
        strip=_EMPHASIS,
        heading_style="atx",
        bullets="-",
        escape_asterisks=False,
        escape_underscores=False,
        wrap=True,
        wrap_width=None,
    )
    try:
        text = converter.convert_soup(soup)
    except RecursionError:
        text = soup.get_text("\n")
    lines = (line.rstrip() for line in text.replace("\xa0", " ").split("\n"))
    return _BLANK_LINES.sub("\n\n", "\n".join(lines)).strip()
