"""Writes frontmatter. New values are spliced in, and every other byte stays."""

import json
import re
from collections.abc import Mapping
from itertools import zip_longest

from hub.common.dates import readings
from hub.markdown.frontmatter import Node
from hub.markdown.values import Value

Splice = tuple[int, int, str]

_PLAIN = re.compile(r"[^\W_](?:[\w ./()+'@-]|:(?=[^\s\"]))*(?<! )")
_IN_BLOCK_ONLY = re.compile(r"[,?;!]")
# Text that YAML 1.1 would read as another type. Dates, counts, true and false need no quotes.
_TYPED = re.compile(
    r"y|n|yes|no|on|off|null|0[\d_]+|0[xob][\da-f_]+|\d[\d_]*[.:e][\d_.:e+-]*"
    r"|\d+_[\d_]*|\d{4}-\d\d?-\d\d?[ t].*",
    re.IGNORECASE,
)
_UNFIT_FOR_YAML = re.compile(r"[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")
_DATE_SHAPED = re.compile(r"\d{4}-\d\d-\d\d")


def render_block(values: Mapping[str, Value]) -> str:
    lines = [f"{_text(key, in_flow=True)}: {render(value)}\n" for key, value in values.items()]
    return "".join(["---\n", *lines, "---\n"])


def render(value: Value, in_flow: bool = False) -> str:
    """The value on one line, quoted wherever any YAML reader could mistake it.

    `in_flow` says that it will stand between brackets or braces, where commas separate.
    """
    if isinstance(value, str):
        return _text(value, in_flow)
    if isinstance(value, list):
        return f"[{', '.join(render(item, in_flow=True) for item in value)}]"
    return f"{{{', '.join(_pair(key, item, in_flow=True) for key, item in value.items())}}}"


def next_splice(text: str, node: Node, wanted: Value, key: Node | None = None) -> Splice:
    """One step that brings the node closer to the wanted value. Parse again after each."""
    old = node.value
    if isinstance(old, dict) and isinstance(wanted, dict) and (wanted or key is None):
        return _in_mapping(text, node, old, wanted)
    if isinstance(old, list) and isinstance(wanted, list) and old and wanted:
        return _in_list(text, node, old, wanted)
    assert key is not None
    return _replace(text, node, key, _in_the_same_quotes(node, wanted))


def _in_mapping(text: str, node: Node, old: dict[str, Value], wanted: dict[str, Value]) -> Splice:
    in_flow = node.style == "flow"
    names = [str(key.value) for key in node.keys]
    for name, value in wanted.items():
        if name not in old:
            return _append(text, node, _pair(name, value, in_flow))
    for place, name in enumerate(names):
        if name not in wanted:
            return _remove(text, node, place)
    name = next(name for name in wanted if old[name] != wanted[name])
    # Of a repeated key, the last counts.
    place = max(place for place, other in enumerate(names) if other == name)
    key, item = node.keys[place], node.items[place]
    if in_flow and isinstance(wanted[name], str):
        return _replace(text, item, key, render(wanted[name], in_flow))
    return next_splice(text, item, wanted[name], key)


def _in_list(text: str, node: Node, old: list[Value], wanted: list[Value]) -> Splice:
    in_flow = node.style == "flow"
    place = next(n for n, (a, b) in enumerate(zip_longest(old, wanted)) if a != b)
    if place == len(old):
        # All at once, since each step costs a parse.
        added = [_append(text, node, render(item, in_flow)) for item in wanted[place:]]
        return added[0][0], added[0][1], "".join(source for _, _, source in added)
    if place == len(wanted) or (len(old) > len(wanted) and old[place] not in wanted[place:]):
        return _remove(text, node, place)
    item = node.items[place]
    return item.start, _end(text, item), render(wanted[place], in_flow)


def _in_the_same_quotes(node: Node, wanted: Value) -> str:
    if isinstance(wanted, str) and node.style == "'" and wanted.isprintable():
        return "'" + wanted.replace("'", "''") + "'"
    return _quoted(wanted) if isinstance(wanted, str) and node.style == '"' else render(wanted)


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


def _pair(key: str, value: Value, in_flow: bool) -> str:
    is_typed = key.isdigit() or _DATE_SHAPED.fullmatch(key)
    name = _quoted(key) if is_typed else _text(key, in_flow=True)
    return f"{name}: {render(value, in_flow)}"


def _text(text: str, in_flow: bool) -> str:
    probe = text if in_flow else _IN_BLOCK_ONLY.sub(".", text)
    typed = _TYPED.fullmatch(text) or (_DATE_SHAPED.fullmatch(text) and not readings(text))
    return text if _PLAIN.fullmatch(probe) and not typed else _quoted(text)


def _quoted(text: str) -> str:
    quoted = json.dumps(text, ensure_ascii=False)
    return _UNFIT_FOR_YAML.sub(lambda found: f"\\u{ord(found[0]):04x}", quoted)
