"""Parses frontmatter. Every scalar is read as text, and every value has its offsets.

People write things that YAML refuses or misreads: unquoted [[links]], a colon in a sentence,
`fix #12`. Those characters are swapped for stand-ins of the same length while YAML parses, so
its offsets hold for the real text, and an edit can replace exactly one value.
"""

import re
from dataclasses import dataclass, field

import yaml

from hub.markdown.frontmatter_bounds import frontmatter_bounds
from hub.markdown.values import Value

MAX_BYTES = 256 * 1024
MAX_DEPTH = 32

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)

_SPECIAL = "[]{},:#?&*!|>'\"%@`\x85\u2028\u2029"
_STAND_INS = "".join(chr(0xFDD0 + n) for n in range(len(_SPECIAL)))
_HIDE = str.maketrans(_SPECIAL, _STAND_INS)
_REVEAL = str.maketrans(_STAND_INS, _SPECIAL)

_QUOTED = r""""(?:[^"\\]|\\.)*+"|'(?:[^']|'')*+'"""
_LINE = re.compile(
    r"(?P<head>[ \t]*+(?P<item>(?:- ++)*+)(?P<key>[^\s\[\]{}\"'#:][^:\[\"]*+:[ \t]++)?)"
    r"(?P<value>.*)"
)
_WHOLLY_QUOTED = re.compile(rf"(?:{_QUOTED})(?:\s++#.*|\s*+[:,\]]?\s*|:\s.*)")
_LINK_OR_QUOTED = re.compile(
    rf"(?<!\w)(?:{_QUOTED})|(?P<hide>\[\[[^\[\]]++\]\]|(?<=\S)\?|(?<= )#(?=\d))"
)
_FLOW = re.compile(r"(?:\[(?!\[[^\[])|\{)(?:[^\]}]*+|.*[\]},]\s*+(?:#.*)?)")
_COMMENT = re.compile(r"(?:^|(?<=\s))#(?!\d)")
_BLOCK_SCALAR = re.compile(r"[|>][-+\d]{0,2}\s*(?:#.*)?")
_ANCHOR_OR_TAG = re.compile(r"[&*][\w-]+\s*$|&[\w-]+ |!!\w+ ")


@dataclass(slots=True)
class Node:
    """A value and its span. A list has `items`; so has a mapping, with a key for each."""

    value: Value
    start: int
    end: int
    style: str = ""  # a quote, | or > for text; "flow" or "block" for a list or a mapping
    items: list["Node"] = field(default_factory=list)
    keys: list["Node"] = field(default_factory=list)


@dataclass(slots=True)
class Frontmatter:
    root: Node = field(default_factory=lambda: Node({}, 0, 0, "block"))
    error: tuple[int, str] | None = None  # line and message


class _UnreadableError(Exception):
    pass


def read_frontmatter(text: str) -> Frontmatter:
    bounds = frontmatter_bounds(text)
    if not bounds.are_present:
        return Frontmatter(error=(1, bounds.problem) if bounds.problem else None)
    try:
        return Frontmatter(_parse(text[bounds.start : bounds.end], bounds.start))
    except yaml.MarkedYAMLError as error:
        mark = error.context_mark or error.problem_mark
        return Frontmatter(error=(mark.line + 2 if mark else 1, f"invalid YAML: {error.problem}"))
    except (yaml.YAMLError, RecursionError):
        return Frontmatter(error=(1, "the frontmatter is not valid YAML"))
    except _UnreadableError as error:
        return Frontmatter(error=(1, str(error)))


def _parse(block: str, shift: int) -> Node:
    if len(block.encode()) > MAX_BYTES:
        raise _UnreadableError("the frontmatter is larger than the limit of 256 KB")
    tree = yaml.compose(_disguise(block), _LOADER)
    if tree is None:
        return Node({}, shift, shift, "block")
    if not isinstance(tree, yaml.MappingNode):
        raise _UnreadableError("the frontmatter is not made of `key: value` lines")
    room = MAX_BYTES

    def convert(node: yaml.Node, depth: int, is_key: bool = False) -> Node:
        nonlocal room
        room -= 1 + (len(node.value) if isinstance(node, yaml.ScalarNode) else 0)
        if depth > MAX_DEPTH:
            raise _UnreadableError("the frontmatter is nested deeper than the limit of 32")
        if room < 0:
            raise _UnreadableError("the frontmatter's aliases expand past the limit of 256 KB")
        span = node.start_mark.index + shift, node.end_mark.index + shift
        if isinstance(node, yaml.ScalarNode):
            text = node.value if node.value.isascii() else node.value.translate(_REVEAL)
            is_null = not (is_key or node.style) and text in ("~", "null")
            return Node("" if is_null else text, *span, node.style or "")
        style = "flow" if isinstance(node, yaml.CollectionNode) and node.flow_style else "block"
        if isinstance(node, yaml.SequenceNode):
            items = [convert(item, depth + 1) for item in node.value]
            return Node([item.value for item in items], *span, style, items)
        keys = [convert(key, depth + 1, is_key=True) for key, _ in node.value]
        items = [convert(item, depth + 1) for _, item in node.value]
        pairs = {str(key.value): item.value for key, item in zip(keys, items, strict=True)}
        return Node(pairs, *span, style, items, keys)

    return convert(tree, 0)


def _disguise(block: str) -> str:
    """The block with stand-ins for the characters that YAML would misread."""
    lines = block.split("\n")
    literal_below: int | None = None  # the indent of the key whose `|` or `>` text is being read
    in_flow = False  # between brackets that span lines
    for number, line in enumerate(lines):
        indent = len(line) - len(line.lstrip())
        if literal_below is not None and (indent > literal_below or not line.strip()):
            continue
        parts = _LINE.match(line)
        assert parts
        head, value = parts["head"], parts["value"]
        literal_below = indent if _BLOCK_SCALAR.fullmatch(value) else None
        if in_flow or _FLOW.fullmatch(value):
            lines[number] = _LINK_OR_QUOTED.sub(_hide_unquoted, line)
            bare = re.sub(_QUOTED, "", lines[number]).partition(" #")[0]
            opened = sum(map(bare.count, "[{")) - sum(map(bare.count, "]}"))
            in_flow = opened > 0 or (in_flow and opened == 0)
        elif literal_below is None and (parts["key"] or parts["item"]) and _is_bare(value):
            words = _COMMENT.split(value, maxsplit=1)[0].rstrip()
            if not parts["key"]:
                words = words.removesuffix(":")  # `- name:` opens a mapping inside a list.
            lines[number] = head + words.translate(_HIDE) + value[len(words) :]
    return "\n".join(lines)


def _is_bare(value: str) -> bool:
    if value[:1] in ("'", '"'):
        # A quote that is still open goes on in the next line.
        return bool(re.match(_QUOTED, value)) and not _WHOLLY_QUOTED.fullmatch(value)
    return not _ANCHOR_OR_TAG.match(value)


def _hide_unquoted(found: re.Match[str]) -> str:
    return found[0].translate(_HIDE) if found["hide"] else found[0]
