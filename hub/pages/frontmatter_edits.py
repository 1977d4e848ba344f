"""Writing frontmatter: new values are spliced in, and every other byte stays."""

import json
import re
from collections.abc import Mapping

from hub.pages.dates import readings
from hub.pages.frontmatter import Node
from hub.pages.values import Value

Splice = tuple[int, int, str]

_PLAIN = re.compile(r"[^\W_](?:[\w ./()+'@-]|:(?=[^\s\"]))*(?<! )")
_IN_BLOCK_ONLY = re.compile(r"[,?;!]")
# What YAML 1.1 would take for other than text. A date, a count, true or false may be so taken.
_TYPED = re.compile(
    r"y|n|yes|no|on|off|null|0[\d_]+|0[xob][\da-f_]+|\d[\d_]*[.:e][\d_.:e+-]*"
    r"|\d+_[\d_]*|\d{4}-\d\d?-\d\d?[ t].*",
    re.IGNORECASE,
)
_DATE_SHAPED = re.compile(r"\d{4}-\d\d-\d\d")


def render_block(values: Mapping[str, Value]) -> str:
    lines = [f"{_text(key, True)}: {render(value)}\n" for key, value in values.items()]
    return "".join(["---\n", *lines, "---\n"])


def render(value: Value, inside: bool = False) -> str:
    """The value on one line, quoted wherever any YAML reader could mistake it."""
    if isinstance(value, str):
        return _text(value, inside)
    if isinstance(value, list):
        return f"[{', '.join(render(item, True) for item in value)}]"
    return f"{{{', '.join(_pair(key, item, True) for key, item in value.items())}}}"


def next_splice(text: str, node: Node, wanted: Value, key: Node | None = None) -> Splice:
    """One step that brings the node closer to the wanted value. Parse again after each."""
    old, flow = node.value, node.style == "flow"
    if isinstance(old, dict) and isinstance(wanted, dict) and (wanted or key is None):
        names = [str(name.value) for name in node.keys]
        for name, value in wanted.items():
            if name not in old:
                return _append(text, node, _pair(name, value, flow))
        for place, name in enumerate(names):
            if name not in wanted:
                return _remove(text, node, place)
        name = next(name for name in wanted if old[name] != wanted[name])
        # Of a repeated key, the last counts.
        place = len(names) - 1 - names[::-1].index(name)
        item = node.items[place]
        if flow and isinstance(wanted[name], str):
            return _replace(text, item, node.keys[place], render(wanted[name], True))
        return next_splice(text, item, wanted[name], node.keys[place])
    if isinstance(old, list) and isinstance(wanted, list) and old and wanted:
        place = next(n for n in range(len(old) + 1) if old[n : n + 1] != wanted[n : n + 1])
        if place == len(old):
            return _append(text, node, render(wanted[place], flow))
        if place == len(wanted) or (len(old) > len(wanted) and old[place] not in wanted[place:]):
            return _remove(text, node, place)
        return node.items[place].start, _end(text, node.items[place]), render(wanted[place], flow)
    assert key is not None
    if isinstance(wanted, str) and node.style == "'" and wanted.isprintable():
        return _replace(text, node, key, "'" + wanted.replace("'", "''") + "'")
    keep_quotes = isinstance(wanted, str) and node.style == '"'
    return _replace(text, node, key, _quoted(str(wanted)) if keep_quotes else render(wanted))


def _replace(text: str, node: Node, key: Node, source: str) -> Splice:
    if node.start < key.end:
        # An alias: its node stands where the anchor is.
        return key.end, _line_end(text, key.end), f": {source}"
    if node.start == node.end or "\n" in text[key.end : node.start]:
        return key.end, _end(text, node), f": {source}"
    return node.start, _end(text, node), source


def _append(text: str, node: Node, source: str) -> Splice:
    if node.style == "flow":
        at = _end(text, node.items[-1]) if node.items else node.start + 1
        return at, at, f", {source}" if node.items else source
    if not node.items:
        return node.start, node.start, f"{source}\n"
    first = (node.keys or node.items)[0].start
    lead = text[text.rfind("\n", 0, first) + 1 : first]
    at = _line_end(text, _entry_end(text, node, len(node.items) - 1))
    return at, at, f"\n{' ' * len(lead) if node.keys else lead}{source}"


def _remove(text: str, node: Node, place: int) -> Splice:
    starts = [item.start for item in node.keys or node.items]
    end = _entry_end(text, node, place)
    if node.style != "flow":
        return text.rfind("\n", 0, starts[place]) + 1, text.index("\n", end) + 1, ""
    if place + 1 < len(starts):
        return starts[place], starts[place + 1], ""
    return _end(text, node.items[place - 1]) if place else starts[place], end, ""


def _entry_end(text: str, node: Node, place: int) -> int:
    end = _end(text, node.items[place])
    return max(end, node.keys[place].end) if node.keys else end


def _end(text: str, node: Node) -> int:
    """Where the value's own characters stop: the parser counts blank lines and comments in."""
    if node.style == "block":
        return _entry_end(text, node, len(node.items) - 1)
    return node.start + len(text[node.start : node.end].rstrip())


def _line_end(text: str, offset: int) -> int:
    end = text.index("\n", offset)
    return end - 1 if text[end - 1] == "\r" else end


def _pair(key: str, value: Value, inside: bool) -> str:
    name = _quoted(key) if key.isdigit() or _DATE_SHAPED.fullmatch(key) else _text(key, True)
    return f"{name}: {render(value, inside)}"


def _text(text: str, inside: bool) -> str:
    probe = text if inside else _IN_BLOCK_ONLY.sub(".", text)
    typed = _TYPED.fullmatch(text) or (_DATE_SHAPED.fullmatch(text) and not readings(text))
    return text if _PLAIN.fullmatch(probe) and not typed else _quoted(text)


def _quoted(text: str) -> str:
    quoted = json.dumps(text, ensure_ascii=False)
    return re.sub(
        r"[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]", lambda c: f"\\u{ord(c[0]):04x}", quoted
    )
