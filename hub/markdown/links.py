"""Finds wikilinks and markdown links, and reads them as Obsidian does."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_WIKILINK = re.compile(r"\[\[(?<!\\\[\[)((?:[^\[\]\n]++|\[[^\[\]\n]*+\](?=[^\]]|\]\]))++)\]\]")
_EXTERNAL = re.compile(r"[A-Za-z][A-Za-z0-9+.-]*:|//")


class Link(NamedTuple):
    """One link. `target` is as written, and empty where the link stays on its own page."""

    target: str
    anchor: str
    kind: str  # wikilink, embed, markdown, or name: a frontmatter value without brackets
    line: int
    start: int
    end: int
    key: str = ""  # the frontmatter key that holds it
    in_view: bool = False


def wikilink(name: str) -> str:
    return f"[[{name}]]"


def is_wikilink(text: str) -> bool:
    return _WIKILINK.fullmatch(text) is not None


def target_of(value: str) -> str:
    """The page that a frontmatter value names, with or without brackets."""
    found = _WIKILINK.fullmatch(value.strip())
    return _split(found[1])[0] if found else value.strip()


def plain_link(name: str) -> Link:
    """A wikilink to `name`, which may be written with or without brackets."""
    return Link(target_of(name), "", "wikilink", 0, 0, 0)


def wikilinks_in(text: str, visible: str, start: int = 0, end: int = -1) -> Iterator[Link]:
    """The wikilinks of `text`. `visible` is the same text with code and comments blanked."""
    line, counted_to = 1, 0
    for found in _WIKILINK.finditer(visible, start, len(visible) if end < 0 else end):
        target, anchor = _split(text[found.start(1) : found.end(1)])
        if target or anchor:
            first = found.start()
            kind = "embed" if visible[first - 1 : first] == "!" else "wikilink"
            line += text.count("\n", counted_to, first)
            counted_to = first
            yield Link(target, anchor, kind, line, first, found.end())


def markdown_link(destination: str, start: int, end: int) -> Link | None:
    """The link, unless it leads to another site."""
    if not destination or _EXTERNAL.match(destination):
        return None
    path, _, anchor = destination.partition("#")
    path = path.partition("?")[0]
    if "%" in destination:
        from urllib.parse import unquote

        path, anchor = unquote(path), unquote(anchor)
    return Link(path, anchor, "markdown", 0, start, end)


def _split(inside: str) -> tuple[str, str]:
    address, pipe, _ = inside.partition("|")
    if pipe:
        # In a table the pipe is escaped.
        address = address.removesuffix("\\")
    target, _, anchor = address.partition("#")
    return target.strip(), anchor.strip()
