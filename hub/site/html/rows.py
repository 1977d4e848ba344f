"""The lines of a generated view, set as rows: a link, a remark under it, and badges."""

import re

from markupsafe import escape

from hub.site.html.jinja import STATES, piece
from hub.site.model.excerpts import beyond, plain_text

_DETAILS = re.compile(r" \(([a-z, -]{1,80})\)$")


def row(html: str) -> str:
    """From `LINK — description (high, open)` or `Label: state`. Any other line stays as it is."""
    link, dash, rest = html.partition("</a> — ")
    if dash and "<" not in rest:
        details = _DETAILS.search(rest)
        description = plain_text(_DETAILS.sub("", rest)).replace("`", "")
        remark = beyond(plain_text(link), description)
        under = f'<p class="under">{escape(remark)}</p>' if remark else ""
        return _item(f"{link}</a>{under}", details[1].split(", ") if details else [])
    label, _, state = html.rpartition(": ")
    return _item(label, [state]) if label and state in STATES else _item(html, [])


def _item(html: str, states: list[str]) -> str:
    badges = "".join(piece("badge", state) for state in states)
    return f'<li><div>{html}</div><span class="badges">{badges}</span></li>'
