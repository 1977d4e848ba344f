"""Reads rich text as markdown: the JSON trees of Jira and other editors, and Slack's markup."""

import re
import textwrap
from datetime import UTC, datetime
from typing import Any

Node = dict[str, Any]

_ROOTS = ("doc", "document", "root", "rich_text", "paragraph")
_CHILDREN = ("content", "children", "elements")
# Where a node has its words, best first, and how to show them.
_WORDS = {
    "text": "{}",
    "value": "{}",
    "shortName": "{}",
    "title": "{}",
    "alt": "{}",
    "url": "{}",
    "user_id": "@{}",
    "channel_id": "#{}",
    "range": "@{}",
    "name": ":{}:",
}
_BREAKS = ("hardbreak", "linebreak")
_WITHOUT_WORDS = ("rule", "horizontalrule", "media", "mediainline", "paragraph", "text")
_SLACK_SPAN = re.compile(r"<([^<>|\s]+)(?:\|([^<>]*))?>")


def is_rich_text(value: Node) -> bool:
    return _type(value) in _ROOTS and _children(value) is not None


def read_rich_text(node: Node, unread: list[Node]) -> str:
    """Return a tree's text. A node that hub cannot make text of is added to `unread`."""
    kind, children = _type(node).replace("_", ""), _children(node)
    if kind in _BREAKS:
        return "\n"
    if children is None:
        words = _linked(node, _own_words(node))
        if not words and kind not in _WITHOUT_WORDS:
            unread.append(node)
        return words
    parts = [read_rich_text(one, unread) if isinstance(one, dict) else str(one) for one in children]
    if kind.endswith("list"):
        is_numbered = "ordered" in (kind.removesuffix("list"), node.get("style"))
        marks = (f"{n}. " if is_numbered else "- " for n in range(1, len(parts) + 1))
        return "\n".join(map(_list_item, marks, parts))
    if kind == "tablerow":
        return " | ".join(" ".join(part.split()) for part in parts)
    is_of_blocks = all(isinstance(one, dict) and _children(one) is not None for one in children)
    joint = "\n\n" if is_of_blocks or kind in ("doc", "listitem", "panel", "expand") else ""
    text = "\n\n".join(filter(None, [_own_words(node), joint.join(filter(None, parts))]))
    if kind in ("codeblock", "richtextpreformatted"):
        return f"```\n{text}\n```"
    if kind.endswith("quote"):
        return textwrap.indent(text, "> ")
    return f"### {text}" if kind.startswith("heading") else text


def slack_text(text: str) -> str:
    """Write out the mentions and links of a Slack message, and undo its three escapes."""

    def shown(span: re.Match[str]) -> str:
        target, label = span[1], span[2]
        if target[0] in "@#!":
            return target[0].replace("!", "@") + (label or target[1:]).lstrip("@")
        return f"[{label}]({target})" if label and label != target else target

    text = _SLACK_SPAN.sub(shown, text)
    return text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")


def _type(node: Node) -> str:
    return str(node.get("type") or node.get("nodeType") or "").lower()


def _children(node: Node) -> list[Any] | None:
    return next((node[key] for key in _CHILDREN if isinstance(node.get(key), list)), None)


def _attributes(node: Node) -> Node:
    return node | node["attrs"] if isinstance(node.get("attrs"), dict) else node


def _own_words(node: Node) -> str:
    values = _attributes(node)
    # Jira's dates are in milliseconds.
    if re.fullmatch(r"[0-9]{12,13}", moment := str(values.get("timestamp"))):
        return str(datetime.fromtimestamp(int(moment) // 1000, UTC).date())
    given = (key for key in _WORDS if isinstance(values.get(key), str) and values[key])
    return next((_WORDS[key].format(values[key]) for key in given), "")


def _linked(node: Node, words: str) -> str:
    marks = node["marks"] if isinstance(node.get("marks"), list) else []
    target = node.get("url")
    for mark in (_attributes(mark) for mark in marks if isinstance(mark, dict)):
        target = mark.get("href") or target
        if mark.get("type") == "code":
            words = f"`{words}`"
    return f"[{words}]({target})" if target and target != words else words


def _list_item(mark: str, text: str) -> str:
    return mark + textwrap.indent(text.replace("\n\n", "\n"), " " * len(mark)).lstrip()
