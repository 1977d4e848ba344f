"""Markdown to HTML. Only hub's own tags come out: HTML written in a page is shown as text."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import lru_cache
from html import escape
from typing import Any, NamedTuple

import pyromark
from markupsafe import Markup

from hub.common.decode import fold_line_ends
from hub.common.names import slug
from hub.markdown.escape import printable
from hub.markdown.links import Link, markdown_link
from hub.markdown.structure import unpack
from hub.site.charts.flowchart import lay_out
from hub.site.charts.mermaid import read_flowchart
from hub.site.html import link_tags
from hub.site.html.jinja import STATES, cached_macro, direction, macro, with_code
from hub.site.page_text import beyond, plain_text

_VIEW_STATES = re.compile(r" \(([a-z, -]{1,80})\)$")
_OPTIONS = (
    pyromark.Options.ENABLE_TABLES
    | pyromark.Options.ENABLE_WIKILINKS
    | pyromark.Options.ENABLE_STRIKETHROUGH
    | pyromark.Options.ENABLE_TASKLISTS
    | pyromark.Options.ENABLE_FOOTNOTES
)
_TAGS = {
    "Paragraph": "p",
    "Item": "li",
    "Emphasis": "em",
    "Strong": "strong",
    "Strikethrough": "del",
    "TableRow": "tr",
}
_BLOCKS = ("Paragraph", "Heading", "List", "Item", "BlockQuote", "Table", "TableCell")
# GitHub has five kinds of callout. In Obsidian the kind may be any word, and a title may follow.
_CALLOUT = re.compile(r"<p>\[!([\w-]++)\][+-]? *+")
_CALLOUT_TONES = {"tip": "good", "warning": "wary", "caution": "bad", "danger": "bad"}
_MARKS = {"SoftBreak": "\n", "HardBreak": "<br>", "Rule": "<hr>"}
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_VIEW_MARKER = re.compile(r"<!--\s*+hub:(view|list|end)\b")
_BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)


class Destination(NamedTuple):
    """Where a link leads. A link with no `href` is shown as plain text."""

    href: str = ""
    title: str = ""
    kind: str = ""  # wiki, brain, wanted, file or image


def to_html(markdown: str, follow: Callable[[Link], Destination]) -> Markup:
    """Render the text without its title. `follow` gives the destination of each link."""
    return Markup(_Writer(markdown, follow).html())


@lru_cache(maxsize=1 << 10)
def heading_id(text: str) -> str:
    # The prefix keeps a page's headings from taking an id that the site uses.
    return f"s-{slug(text)}"


class _Writer:
    def __init__(self, markdown: str, follow: Callable[[Link], Destination]) -> None:
        text = printable(fold_line_ends(markdown))
        self._events = map(unpack, pyromark.events(text, options=_OPTIONS))
        self._follow = follow
        self._headings: Counter[str] = Counter()
        self._titled = self._in_view = False
        self._columns: tuple[str, ...] = ()
        self._cells = 0

    def html(self) -> str:
        # Each open element has its own list of parts. Recursion would fail on deep nesting.
        stack: list[tuple[str, Any, list[str]]] = [("", None, [])]
        for kind, value in self._events:
            if kind == "Text":
                stack[-1][2].append(escape(value))
            elif kind == "Start":
                tag, detail = unpack(value)
                if tag in ("CodeBlock", "HtmlBlock"):
                    stack[-1][2].append(self._verbatim(tag, detail))
                    continue
                if tag == "Table":
                    self._columns, self._cells = detail, 0
                stack.append((tag, detail, []))
            elif kind == "End":
                tag, detail, parts = stack.pop()
                html = self._element(tag, detail, "".join(parts))
                is_prose = tag in _BLOCKS and not self._in_view
                stack[-1][2].append(_directed(html) if is_prose else html)
            else:
                stack[-1][2].append(self._leaf(kind, value))
        return "".join(stack[0][2])

    def _leaf(self, kind: str, value: Any) -> str:
        match kind:
            case "Code":
                return f"<code>{escape(value)}</code>"
            case "InlineHtml":
                return "<br>" if _BREAK.fullmatch(value) else escape(_COMMENT.sub("", value))
            case "TaskListMarker":
                state = 'aria-label="Done" checked' if value else 'aria-label="To do"'
                return f'<input type="checkbox" disabled {state}> '
            case "FootnoteReference":
                return f'<sup><a href="#note-{slug(value)}">{escape(value)}</a></sup>'
        return _MARKS[kind]

    def _element(self, tag: str, detail: Any, inside: str) -> str:
        match tag:
            case "Item" if self._in_view:
                return _view_row(inside)
            case "Paragraph" if self._in_view:
                return f'<p class="aside">{inside}</p>'
            case "Link" | "Image":
                return self._link(detail, inside, embedded=tag == "Image")
            case "Heading":
                return self._heading(int(detail["level"][1]), inside)
            case "List" if detail is not None:
                return f'<ol start="{detail}">{inside}</ol>'
            case "List":
                return f'<ul class="view">{inside}</ul>' if self._in_view else f"<ul>{inside}</ul>"
            case "BlockQuote":
                return _block_quote(inside)
            case "Table":
                return f'<div class="scroll" tabindex="0"><table>{inside}</table></div>'
            case "TableHead":
                return f"<thead><tr>{inside}</tr></thead>"
            case "TableCell":
                return self._cell(inside)
            case "FootnoteDefinition":
                label = f"<sup>{escape(detail)}</sup>"
                return f'<div class="footnote" id="note-{slug(detail)}">{label}{inside}</div>'
        return f"<{_TAGS[tag]}>{inside}</{_TAGS[tag]}>"

    def _heading(self, level: int, inside: str) -> str:
        if level == 1 and not self._titled:
            self._titled = True
            return ""
        id = heading_id(plain_text(inside))
        repeat = f"-{self._headings[id]}" if self._headings[id] else ""
        self._headings[id] += 1
        return f'<h{max(level, 2)} id="{id}{repeat}">{inside}</h{max(level, 2)}>'

    def _cell(self, inside: str) -> str:
        line, column = divmod(self._cells, len(self._columns))
        self._cells += 1
        tag = "td" if line else "th"
        if self._in_view and inside in STATES:
            inside = cached_macro("badge", inside)
        return f'<{tag} class="align-{self._columns[column].lower()}">{inside}</{tag}>'

    def _link(self, detail: dict[str, Any], words: str, *, embedded: bool) -> str:
        style, options = unpack(detail["link_type"])
        address = ("mailto:" if style == "Email" else "") + detail["dest_url"]
        if style != "WikiLink" and link_tags.is_external(address):
            label = f"Image: {words or escape(address)}" if embedded else words
            return link_tags.external_link(address, label)
        link = _wikilink(address) if style == "WikiLink" else markdown_link(address, 0, 0)
        destination = self._follow(link) if link else Destination()
        if style == "WikiLink" and not options["has_pothole"] and destination.title:
            words = with_code(destination.title)
        if destination.kind == "image":
            return f'<img src="{escape(destination.href)}" alt="{escape(plain_text(words))}">'
        return link_tags.internal_link(destination.href, destination.kind, words)

    def _verbatim(self, tag: str, detail: Any) -> str:
        text = "".join(self._until_end())
        if tag == "HtmlBlock":
            if marker := _VIEW_MARKER.match(text):
                self._in_view = marker[1] != "end"
            text = _COMMENT.sub("", text).strip()
        elif detail == {"Fenced": "mermaid"} and (chart := read_flowchart(text)):
            return macro("diagram")(chart, lay_out(chart))
        return f'<pre tabindex="0"><code>{escape(text)}</code></pre>' if text else ""

    def _until_end(self) -> Iterator[str]:
        for kind, value in self._events:
            if kind == "End":
                return
            yield value


def _directed(html: str) -> str:
    """The element, laid out from the right if its text is written that way."""
    return html if html.isascii() else html.replace(">", f"{direction(plain_text(html))}>", 1)


def _view_row(html: str) -> str:
    """A list item of a generated view, as a row with a link, a remark under it, and badges.

    It reads `LINK — description (high, open)` and `Label: state`. Other lines keep their text.
    """
    link, dash, rest = html.partition("</a> — ")
    if dash and "<" not in rest:
        details = _VIEW_STATES.search(rest)
        description = plain_text(_VIEW_STATES.sub("", rest)).replace("`", "")
        remark = beyond(plain_text(link), description)
        under = Markup('<p class="under">{}</p>').format(remark) if remark else ""
        return _row_html(f"{link}</a>{under}", details[1].split(", ") if details else [])
    label, _, state = html.rpartition(": ")
    return _row_html(label, [state]) if label and state in STATES else _row_html(html, [])


def _row_html(html: str, states: list[str]) -> str:
    badges = "".join(cached_macro("badge", state) for state in states)
    return f'<li><div>{html}</div><span class="badges">{badges}</span></li>'


def _block_quote(inside: str) -> str:
    callout = _CALLOUT.match(inside)
    if not callout:
        return f"<blockquote>{inside}</blockquote>"
    label = f'<p class="eyebrow">{callout[1].capitalize()}</p>'
    words = f"<p>{inside[callout.end() :].lstrip()}".removeprefix("<p></p>")
    tone = _CALLOUT_TONES.get(callout[1].lower(), "busy")
    return f'<div class="callout {tone}">{label}{words}</div>'


def _wikilink(address: str) -> Link:
    # In a table the pipe before a label is escaped, and the parser leaves the backslash.
    target, _, anchor = address.removesuffix("\\").partition("#")
    return Link(target.strip(), anchor.strip(), "wikilink", 0, 0, 0)
